"""The two steps that meet the model. Their pages work through the JSON API; only going on is a form."""

from itertools import chain
from typing import Any, get_args

from django.http import QueryDict

from participants.chat import prompts
from participants.chat.scene import STEERED_BY, Scene
from participants.chat.state import state_of
from participants.position import Position, Refusal, clean_text
from participants.protocol.steps import Chat, DesignStep, Display, ModelStep
from participants.protocol.words import Words
from participants.steps.handler import Handler, Outcome
from participants.steps.simple import avatar_url

DEFAULT_AVATAR = "robot"
SERVER_WORDS = ("trait.", "attribute.", "exit_", "notice_", "consent_", "avatar")
ABOUT_TRAITS = {"definitions", "sunburst", "live_sunburst", "sentences", "sliders"}
DISPLAY_WORDS: dict[tuple[str, ...], set[str]] = {
    ("definitions_",): {"definitions"},
    ("sunburst_",): {"sunburst", "live_sunburst"},
    ("live_",): {"live_sunburst"},
    ("drift_",): {"live_sunburst"},
    ("sentences_",): {"sentences"},
    ("sliders_",): {"sliders"},
    ("dashboard_",): {"dashboard", "dashboard_controls"},
    ("dashboard_pin", "dashboard_unpin", "dashboard_controls"): {"dashboard_controls"},
    ("reply_regenerate", "reply_changed", "reply_earlier", "reply_current", "reply_older"): set(STEERED_BY.values()),
    ("history_",): {"live_sunburst", "dashboard", "dashboard_controls"},
    ("category_", "score_", "trait_poles", "show_table", "column_"): ABOUT_TRAITS,
    ("chat_displays", "chat_news"): set(get_args(Display)),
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
    about_traits = ABOUT_TRAITS.intersection(step.display)
    return {
        "visit": at.visit.pk,
        "displays": step.display,
        "traits": [trait.model_dump(exclude={"validity"}) for trait in protocol.traits if about_traits],
        "attributes": [one.model_dump(exclude={"validity"}) for one in protocol.attributes if "user" in step.shows],
        "avatar": avatar_url(at.participant.avatar or DEFAULT_AVATAR),
        "words": _words_for(step, protocol.words),
        "editable": prompts.editable(step),
        "check": step.needs_check or isinstance(step, Chat),
        "may_check": step.needs_check or bool(step.shows),
        "min_length": step.min_length,
        "max_length": step.max_length,
        "max_message": step.max_message if isinstance(step, Chat) else 0,
    }


def _words_for(step: ModelStep, words: Words) -> dict[str, str]:
    """Words about a display that this arm lacks would tell of the other arms."""
    unseen = (prefixes for prefixes, displays in DISPLAY_WORDS.items() if displays.isdisjoint(step.display))
    held_back = (*SERVER_WORDS, *chain.from_iterable(unseen))
    return {key: text for key, text in words.items() if not key.startswith(held_back)}
