"""The two steps that meet the model. Their pages work through the JSON API; only going on is a form."""

from typing import Any

from django.http import QueryDict

from participants.chat import prompts
from participants.chat.scene import Scene
from participants.chat.state import state_of
from participants.position import Position, Refusal, clean_text
from participants.protocol.steps import Chat, DesignStep, ModelStep
from participants.protocol.words import Words
from participants.steps.handler import Handler, Outcome
from participants.steps.simple import avatar_url

DEFAULT_AVATAR = "robot"
SERVER_WORDS = ("trait.", "attribute.", "exit_", "notice_", "consent_")
DISPLAY_WORDS = {
    "definitions_": {"definitions"},
    "sunburst_": {"sunburst", "live_sunburst"},
    "live_": {"live_sunburst"},
    "drift_": {"live_sunburst"},
    "sentences_": {"sentences"},
    "sliders_": {"sliders"},
    "dashboard_": {"dashboard", "dashboard_controls"},
}


class ModelHandler(Handler):
    def context(self, at: Position[ModelStep], form: QueryDict | None, errors: dict[str, Refusal]) -> dict[str, Any]:
        return {"config": config_of(at), "state": state_of(at), "draft": form.get("text") if form else None}

    def submit(self, at: Position[Any], form: QueryDict) -> Outcome:
        if form.get("action") == "leave":
            if not Scene(at).may_leave:
                raise Refusal("error_not_here")
            return "technical"
        self.finish(at, form)
        return None

    def finish(self, at: Position[Any], form: QueryDict) -> None:
        if refusal := Scene(at).refusal_to_go_on():
            raise refusal


class DesignHandler(ModelHandler):
    def finish(self, at: Position[DesignStep], form: QueryDict) -> None:
        text = clean_text(str(form.get("text", "")), at.step.min_length, at.step.max_length)
        prompt = prompts.written_prompt(at.participant)
        if prompt is None or prompt.text != text:
            if at.step.needs_check:
                raise Refusal("error_check_needed")
            prompts.add_prompt(at, text)
        super().finish(at, form)


class ChatHandler(ModelHandler):
    def begin(self, at: Position[Chat]) -> None:
        prompts.begin_chat(at)


def config_of(at: Position[ModelStep]) -> dict[str, Any]:
    step, protocol = at.step, at.protocol
    about_traits = set(step.display) - {"dashboard", "dashboard_controls"}
    return {
        "visit": at.visit.pk,
        "displays": step.display,
        "traits": [trait.model_dump(exclude={"validity"}) for trait in protocol.traits if about_traits],
        "attributes": [one.model_dump(exclude={"validity"}) for one in protocol.attributes if "user" in step.shows],
        "avatar": avatar_url(at.participant.avatar or DEFAULT_AVATAR),
        "words": _words_for(step, protocol.words),
        "editable": prompts.editable(step),
        "check": step.needs_check or isinstance(step, Chat),
        "min_length": step.min_length,
        "max_length": step.max_length,
        "max_message": step.max_message if isinstance(step, Chat) else 0,
    }


def _words_for(step: ModelStep, words: Words) -> dict[str, str]:
    """Words about a display that this arm lacks would tell of the other arms."""
    unseen = (prefix for prefix, displays in DISPLAY_WORDS.items() if displays.isdisjoint(step.display))
    held_back = (*SERVER_WORDS, *unseen)
    return {key: text for key, text in words.items() if not key.startswith(held_back)}
