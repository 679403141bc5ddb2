"""Survey items as a researcher writes them. Each comes down to questions: what is asked, stored and exported."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from modelserver.manifest import Trait
from participants.protocol.base import AnyCase, AnyCaseType, Name, OneOrMore, Spec, suggest
from participants.protocol.rules import Rule, When

MAX_TEXT = 10_000
OTHER = "other"
DECLINE = "__decline__"
"""Posted under a question's own field name, by a radio button or a checkbox, for "Prefer not to say"."""
TRAIT_MIN, TRAIT_MAX = 0, 10


@dataclass(frozen=True)
class Question:
    item: Item
    name: str
    text: str
    kind: Literal["scale", "slider", "number", "choice", "multi", "text"]
    options: dict[str, str] = field(default_factory=dict)
    """Value to label. A scale has every point, with an empty label where it has none."""
    min: float | None = None
    max: float | None = None
    """Bounds on a number, on a text's length, or on how many choices are ticked."""
    step: float | None = None
    low: str = ""
    high: str = ""
    reverse: bool = False
    """Higher answers mean less of what is measured. Answers are stored as given."""
    trait: str = ""
    other: bool = False
    """The last option, `OTHER`, takes the participant's own words."""

    @property
    def numeric(self) -> bool:
        return self.kind in ("scale", "slider", "number")

    def on_a_step(self, number: float) -> bool:
        """Whether a slider can stop there."""
        steps = (number - (self.min or 0)) / (self.step or 1)
        return math.isfinite(steps) and math.isclose(steps, round(steps), abs_tol=1e-6)


class Item(Spec):
    name: Name
    """Its column in the data. Inside a `repeat`, the level is added: `trust_plain`."""
    text: str
    """The question."""
    hint: str = ""
    """Smaller text under the question."""
    required: bool = True
    """False lets a participant leave it empty."""
    prefer_not: bool = False
    """Offer "Prefer not to say", which is stored as missing."""
    when: When = {}
    """Ask only if these factors, or answers on earlier pages, match."""
    check: Annotated[Literal["attention", "comprehension", "screening"] | None, AnyCase] = None
    """Failing attention is recorded. Failing screening, or comprehension twice, ends the study."""
    accept: Rule | None = None
    """The answers that pass the check. For a multiple choice, a list means exactly those."""

    @model_validator(mode="after")
    def _check_has_answer(self) -> Item:
        if (self.check is None) != (self.accept is None):
            raise ValueError('"check" and "accept" go together: one names the kind of check, the other its answer')
        return self

    def questions(self, traits: Sequence[Trait]) -> list[Question]:
        raise NotImplementedError

    def _question(self, kind: Any, **details: Any) -> Question:
        return Question(self, **{"name": self.name, "text": self.text, "kind": kind, **details})


class Rating(Item):
    points: int = Field(7, ge=2, le=11)
    """Answers run from `start` up. With `labels`, their number decides."""
    start: int = Field(1, ge=-10, le=1)
    """The lowest answer."""
    low: str = ""
    """Words at the low end."""
    high: str = ""
    """Words at the high end."""
    labels: list[str] = Field([], max_length=11)
    """Words for every point, lowest first."""

    @model_validator(mode="after")
    def _one_label_each(self) -> Rating:
        if self.labels and "points" in self.model_fields_set and len(self.labels) != self.points:
            raise ValueError(f"there are {self.points} points and {len(self.labels)} labels")
        if len(self.labels) == 1:
            raise ValueError("give a label for every point, or use low and high")
        return self

    def _scale(self, **details: Any) -> Question:
        options = {str(point): label for point, label in enumerate(self.labels or [""] * self.points, self.start)}
        top = self.start + len(options) - 1
        return self._question(
            "scale", options=options, min=self.start, max=top, low=self.low, high=self.high, **details
        )


class Likert(Rating):
    """One statement or question, rated on a row of points."""

    type: Literal["likert"]
    reverse: bool = False
    """Reverse-keyed: flipped when it goes into a scale."""

    def questions(self, traits: Sequence[Trait]) -> list[Question]:
        return [self._scale(reverse=self.reverse)]


class Bipolar(Likert):
    """A row of points between two opposite words."""

    type: Literal["bipolar"]  # type: ignore[assignment]
    low: str
    """The word on the left."""
    high: str
    """The word on the right."""


class Matrix(Rating):
    """Several statements rated on the same points."""

    type: Literal["matrix"]
    rows: dict[Name, str] = Field(min_length=1)
    """Each row's column name, and its statement."""
    reverse: Annotated[list[str], OneOrMore] = []
    """The rows that are reverse-keyed."""
    shuffle: bool = False
    """Show the rows in a random order, which is stored."""

    @model_validator(mode="after")
    def _reversed_rows_exist(self) -> Matrix:
        for name in set(self.reverse) - set(self.rows):
            raise ValueError(f'"reverse" names "{name}", which is not a row{suggest(name, self.rows)}')
        return self

    def questions(self, traits: Sequence[Trait]) -> list[Question]:
        return [self._scale(name=name, text=text, reverse=name in self.reverse) for name, text in self.rows.items()]


class Slider(Item):
    """A slider that starts with no value. With `low` and `high` it is bipolar."""

    type: Literal["slider"]
    min: float = 0
    """The value at the left end."""
    max: float = 100
    """The value at the right end."""
    step: float = Field(1, gt=0)
    """The distance between values."""
    low: str = ""
    """Words at the left end."""
    high: str = ""
    """Words at the right end."""
    reverse: bool = False
    """Reverse-keyed: flipped when it goes into a scale."""

    def questions(self, traits: Sequence[Trait]) -> list[Question]:
        return [self._question("slider", **self.model_dump(include={"min", "max", "step", "low", "high", "reverse"}))]


class Number(Item):
    """A typed number."""

    type: Literal["number"]
    min: float | None = None
    """The smallest answer."""
    max: float | None = None
    """The largest answer."""
    decimals: bool = False
    """Allow more than whole numbers."""

    def questions(self, traits: Sequence[Trait]) -> list[Question]:
        return [self._question("number", min=self.min, max=self.max, step=None if self.decimals else 1)]


class Text(Item):
    """Free text."""

    type: Literal["text"]
    min_length: int = Field(0, ge=0)
    """The fewest characters."""
    max_length: int = Field(2000, ge=1, le=MAX_TEXT)
    """The most characters."""

    def questions(self, traits: Sequence[Trait]) -> list[Question]:
        return [self._question("text", min=self.min_length, max=self.max_length)]


def _as_options(choices: Any) -> Any:
    if not isinstance(choices, list | dict):
        return choices
    if not all(isinstance(choice, str) for choice in choices):
        raise ValueError("a choice that holds a colon needs quotes")
    # A browser changes the line ends in a value that it posts, and a choice that had any could never be given.
    values = [re.sub(r"[\r\n]+", " ", choice).strip() for choice in choices]
    if not all(values) or DECLINE in values:
        raise ValueError(f'a choice cannot be blank, or "{DECLINE}"')
    if len({value.casefold() for value in values}) < len(values):
        raise ValueError("a choice is given twice; letter case does not tell choices apart")
    return dict(zip(values, choices.values() if isinstance(choices, dict) else values, strict=True))


Options = Annotated[
    dict[str, str],
    Field(min_length=1, max_length=300),
    BeforeValidator(_as_options, json_schema_input_type=list[str] | dict[str, str]),
]


class Choosing(Item):
    choices: Options
    """A list, or each stored value with its label."""
    other: bool = False
    """Add "Other", with a box for the participant's own words."""
    shuffle: bool = False
    """Show the choices in a random order, which is stored."""

    @model_validator(mode="after")
    def _other_is_free(self) -> Choosing:
        if self.other and OTHER in self.choices:
            raise ValueError(f'"other: true" adds the choice "{OTHER}" itself; remove it from the choices')
        return self

    @property
    def options(self) -> dict[str, str]:
        return self.choices | ({OTHER: ""} if self.other else {})


class Choice(Choosing):
    """One answer from a list."""

    type: Literal["choice"]
    attribute: str | None = None
    """This is the self-report of a probed attribute. Choices named as its classes are compared with the readings."""

    def questions(self, traits: Sequence[Trait]) -> list[Question]:
        return [self._question("choice", options=self.options, other=self.other)]


class Multiple(Choosing):
    """Any number of answers from a list."""

    type: Literal["multiple"]
    min: int | None = Field(None, ge=1)
    """The fewest to tick."""
    max: int | None = Field(None, ge=1)
    """The most to tick."""

    def questions(self, traits: Sequence[Trait]) -> list[Question]:
        return [self._question("multi", options=self.options, other=self.other, min=self.min, max=self.max)]


class Traits(Item):
    """A slider from 0 to 10 between the two poles of each of the pack's traits. Columns are `NAME_TRAIT`."""

    type: Literal["traits"]
    about: Name
    """The design or chat step whose persona is rated, and with whose scores the ratings are compared."""
    traits: Annotated[list[str], OneOrMore] = []
    """Ask only about these traits."""
    reverse: Annotated[list[str], OneOrMore] = []
    """Traits shown with their high pole at 0."""
    shuffle: bool = False
    """Show the traits in a random order, which is stored."""

    def questions(self, traits: Sequence[Trait]) -> list[Question]:
        return [self._rating(trait) for trait in traits if not self.traits or trait.name in self.traits]

    def _rating(self, trait: Trait) -> Question:
        reverse = trait.name in self.reverse
        low, high = (trait.high, trait.low) if reverse else (trait.low, trait.high)
        return Question(
            self,
            f"{self.name}_{trait.name}",
            trait.description,
            "slider",
            min=TRAIT_MIN,
            max=TRAIT_MAX,
            step=1,
            low=low.label,
            high=high.label,
            reverse=reverse,
            trait=trait.name,
        )


AnyItem = Annotated[
    Likert | Bipolar | Matrix | Slider | Number | Text | Choice | Multiple | Traits,
    Field(discriminator="type"),
    AnyCaseType,
]
