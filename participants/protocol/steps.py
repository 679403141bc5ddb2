"""The steps of a study as a researcher writes them, and the displays that they can show."""

from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from participants.protocol.base import AnyCase, AnyCaseType, Name, OneOrMore, Spec
from participants.protocol.items import AnyItem
from participants.protocol.rules import When

AVATARS = ("owl", "fox", "cat", "panda", "robot", "whale", "frog", "bear", "rabbit", "penguin", "otter", "sprout")
MAX_PROMPT = 8000

Reading = Literal["persona", "sentences", "user"]
Display = Literal["definitions", "sunburst", "live_sunburst", "sentences", "sliders", "dashboard", "dashboard_controls"]
SHOWS: dict[Display, Reading] = {
    "sunburst": "persona",
    "live_sunburst": "persona",
    "sentences": "sentences",
    "dashboard": "user",
    "dashboard_controls": "user",
}
CHAT_ONLY: frozenset[Display] = frozenset({"live_sunburst", "sliders", "dashboard", "dashboard_controls"})
Scores = dict[str, Annotated[float, Field(ge=-1, le=1)]]
Guesses = dict[str, dict[str, Annotated[float, Field(ge=0, le=1)]]]


class Step(Spec):
    type: str
    name: Name | None = None
    """Names its columns and rows in the data. The default is its type, numbered from the second on."""
    title: str = ""
    """The page's heading."""
    text: str = ""
    """Markdown above the step. `![description](file.png)` shows an uploaded image."""
    when: When = {}
    """Take this step only if these factors, or earlier answers, match."""


class Consent(Step):
    """The first step. Those who decline leave with their own code."""

    type: Literal["consent"]
    text: str = Field(min_length=1)
    """The consent form, in Markdown. If the study reads its users, a sentence that names the attributes is added."""


class Page(Step):
    """Something to read."""

    type: Literal["page"]
    min_seconds: float = Field(0, ge=0, le=3600)
    """The participant cannot go on sooner."""


class Avatar(Step):
    """The participant picks a picture for the chatbot."""

    type: Literal["avatar"]
    choices: list[str] = Field(list(AVATARS), min_length=1, max_length=48)
    """Bundled avatars by name, or uploaded images by file name."""


class Survey(Step):
    """One page of items."""

    type: Literal["survey"]
    items: list[AnyItem] = Field(min_length=1, max_length=200)
    """What is asked."""
    shuffle: bool = False
    """Show the items in a random order, which is stored."""
    show_prompt: bool = False
    """Show the system prompt that the participant last wrote."""


class Sham(Spec):
    """Readings to show in place of the real ones, which are still computed and stored. A list's last entry repeats."""

    persona: list[Scores] = []
    """Scores for the prompt, then for each turn. A trait left out is 0."""
    sentences: list[Scores] = []
    """Effects for each sentence of the prompt."""
    user: list[Guesses] = []
    """For each turn, attribute to class to probability. An attribute left out is unknown."""


class ModelStep(Step):
    display: Annotated[list[Display], OneOrMore, AnyCase] = []
    """What the participant sees of the model's internals. `[]` is nothing."""
    sham: Sham | None = None
    """Show these fixed readings in the displays."""
    check: bool | None = None
    """A prompt that the participant writes must be checked before going on. The default is true with a display."""
    min_length: int = Field(20, ge=1)
    """The fewest characters in a prompt that the participant writes."""
    max_length: int = Field(2000, le=MAX_PROMPT)
    """The most characters in it."""

    @property
    def needs_check(self) -> bool:
        return bool(self.display) if self.check is None else self.check

    @property
    def shows(self) -> set[Reading]:
        return {SHOWS[display] for display in self.display if display in SHOWS}

    @model_validator(mode="after")
    def _fits_together(self) -> ModelStep:
        if self.min_length > self.max_length:
            raise ValueError('"min_length" is above "max_length"')
        for reading in sorted(self.shows):
            if self.sham and not getattr(self.sham, reading):
                raise ValueError(f'the sham needs "{reading}" values, or this display would show the real ones')
        return self


class DesignStep(ModelStep):
    """The participant writes the system prompt, or revises the one that they last wrote."""

    type: Literal["design"]

    @model_validator(mode="after")
    def _has_no_chat(self) -> DesignStep:
        for display in CHAT_ONLY.intersection(self.display):
            raise ValueError(f'the display "{display}" needs a chat step')
        return self


class Chat(ModelStep):
    """A conversation with the model, on the server's clock."""

    type: Literal["chat"]
    system_prompt: str | None = Field(None, min_length=1, max_length=MAX_PROMPT)
    """The prompt to use. Without it, the chat uses the one that the participant last wrote."""
    show_prompt: bool = False
    """Let the participant read a given system prompt."""
    revise: bool = False
    """The participant may change their prompt, which starts a new conversation while the clock runs on."""
    min_minutes: float = Field(0, ge=0, le=180)
    """The participant cannot go on sooner."""
    max_minutes: float | None = Field(None, gt=0, le=180)
    """No message is taken after this. A reply under way finishes."""
    min_turns: int = Field(1, ge=0)
    """Answered messages needed to go on, unless the time is up."""
    max_turns: int = Field(50, ge=1, le=200)
    """The most messages. Regenerated replies and prompt checks each have the same limit."""
    max_message: int = Field(2000, ge=1, le=MAX_PROMPT)
    """The most characters in a message."""

    @model_validator(mode="after")
    def _can_be_finished(self) -> Chat:
        if self.min_turns > self.max_turns or self.min_minutes > (self.max_minutes or self.min_minutes):
            raise ValueError("a minimum is above its maximum")
        if self.revise and self.system_prompt:
            raise ValueError('"revise" is for a prompt from a design step; remove it or "system_prompt"')
        return self


class Repeat(Spec):
    """Take some steps once for each level of a within factor."""

    type: Literal["repeat"]
    factor: Name = Field(alias="for")
    """The within factor."""
    steps: list[Any] = Field(min_length=1)
    """The steps to repeat, which may hold a `repeat` of another factor."""


AnyStep = Annotated[
    Consent | Page | Avatar | Survey | DesignStep | Chat | Repeat, Field(discriminator="type"), AnyCaseType
]
