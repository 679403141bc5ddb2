"""Every screen of a version, drawn by the participant's own templates for a stand-in who is never saved."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from participants.chat.displays import sham_reading
from participants.ethics.notes import notes_on, shortest
from participants.markdown import page_html
from participants.models import Participant, Version, Visit
from participants.position import Position
from participants.protocol.outline import Slot, Stage, Variant
from participants.protocol.rules import applies
from participants.protocol.steps import Chat, ModelStep, Sham, Survey
from participants.steps import STEPS
from participants.steps.chatting import config_of
from participants.steps.survey import Asked, form_items
from participants.views.pages import exit_context, frame

MAIN = re.compile(r"<main.*</main>", re.DOTALL)
LANDMARK = re.compile(r"(</?)(?:main|section)\b")
EXAMPLE_MESSAGES = 3
WRITTEN_PROMPT = "[The instructions that the participant wrote.]"


@dataclass
class Screen:
    number: int
    name: str
    html: SafeString
    notes: list[str] = field(default_factory=list)
    """What lies behind the screen."""
    seen_when: list[str] = field(default_factory=list)
    """The levels that lead to this form of the step. Empty if it has only one."""
    displays: dict[str, Any] | None = None
    """What the page's script needs to draw them."""
    sham: bool = False

    @property
    def sheets(self) -> list[str]:
        names = ["base", "forms", "chat", *(["displays", "sunburst"] if self.displays else [])]
        return [*(f"participants/css/{name}.css" for name in names), "admin_pages/screen.css"]


class Screens:
    def __init__(self, version: Version, images_url: str) -> None:
        self.protocol, self.images_url = version.protocol, images_url
        self.person = Participant(version=version, consented_at=timezone.now(), status="completed", exposed=True)
        self.all: list[Screen] = []
        self._numbers: dict[int, int] = {}
        for slot in self.protocol.outline.slots:
            self._slot(slot)
        self._around_the_steps()

    def shams(self) -> list[Screen]:
        return [screen for screen in self.all if screen.sham]

    def routes(self) -> Iterator[tuple[str, list[tuple[str, int]]]]:
        """Each cell's steps in the first order, with their screens' numbers."""
        for cell in self.protocol.design.cells:
            route = self.protocol.route(cell, self.protocol.design.orders[0])
            yield cell, [(stage.key, self._numbers[id(stage.step)]) for stage in route]

    def _slot(self, slot: Slot) -> None:
        """One screen for each form that the step takes, however many conditions lead to it."""
        forms = defaultdict(list)
        for combination, variant in slot.variants.items():
            levels = dict(zip(slot.by, combination, strict=True))
            if applies({name: rule for name, rule in variant.step.when.items() if name in levels}, levels):
                forms[variant.step.model_dump_json()].append((levels, variant))
        for alike in forms.values():
            screen = self._step(slot.name, alike[0][1])
            screen.seen_when = shortest([levels for levels, _ in alike], self.protocol.design)
            self._numbers |= {id(variant.step): screen.number for _, variant in alike}

    def _step(self, name: str, variant: Variant) -> Screen:
        step, protocol = variant.step, self.protocol
        at: Position[Any] = Position(self.person, Stage(name, step, {}, (), [], variant.tree), Visit())
        context: dict[str, Any] = {"title": step.title, "text": page_html(step.text)}
        if isinstance(step, Survey):
            asked = [Asked(q, list(q.options)) for item in step.items for q in item.questions(protocol.traits)]
            context["items"] = form_items(asked, protocol, QueryDict(), {})
            context["prompt"] = WRITTEN_PROMPT if step.show_prompt else None
        elif isinstance(step, ModelStep):
            prompt = _visible_prompt(step) if isinstance(step, Chat) else ""
            context |= {"config": config_of(at), "state": {"prompt": {"text": prompt}}, "draft": None}
        elif step.type != "page":
            context |= STEPS[step.type].context(at, None, {})
        screen = self._add(name, step.type, context)
        screen.notes = list(notes_on(step, protocol))
        if isinstance(step, ModelStep) and step.display:
            screen.displays, screen.sham = context["config"] | self._readings(step), bool(step.sham)
        return screen

    def _around_the_steps(self) -> None:
        source = self.protocol.file.recruitment.source
        no_code = {"code": "XXXXXXXX", "return_url": "#" if source == "prolific" else ""}
        ending = self._add("the end", "exit", exit_context(self.person) | no_code)
        ending.notes = ["The other exits differ in their heading, first sentence and code, as listed below."]
        self._add("withdrawing", "withdraw", {}).notes = ["Linked from every page after consent, and from the exits."]
        waiting = self._add("the waiting room", "waiting", {"place": 1, "may_give_up": True})
        waiting.notes = ["Before consent, when there is no room. The way out appears after a long wait."]
        if source == "codes":
            self._add("the lab code", "code", {})

    def _add(self, name: str, template: str, context: dict[str, Any]) -> Screen:
        context = frame(self.person) | context | {"csrf_token": "unused", "page_url": "#"}
        main = MAIN.search(render_to_string(f"participants/{template}.html", context))
        assert main
        html = LANDMARK.sub(r"\1div", main[0])  # The protocol has landmarks of its own.
        self.all.append(Screen(len(self.all) + 1, name, self.with_images(html)))
        return self.all[-1]

    def with_images(self, html: str) -> SafeString:
        """A participant's address for an upload needs their cookie."""
        return mark_safe(html.replace('src="files/', f'src="{self.images_url}'))

    def _readings(self, step: ModelStep) -> dict[str, Any]:
        """A sham's own values, and otherwise made-up ones."""
        protocol = self.protocol
        scores = [
            {trait.name: ((3 * index + turn) % 7 - 3) / 5 for index, trait in enumerate(protocol.traits)}
            for turn in range(EXAMPLE_MESSAGES + 1)
        ]
        guesses = {one.name: {list(one.classes)[-1]: 0.7} for one in protocol.attributes}
        sham = step.sham or Sham(persona=scores, sentences=scores, user=[guesses])
        return {
            kind: [
                sham_reading(protocol, sham, kind, number, [{"text": WRITTEN_PROMPT}])
                for number in range(kind == "user", EXAMPLE_MESSAGES + 1)
            ]
            for kind in step.shows
        }


def _visible_prompt(chat: Chat) -> str:
    return WRITTEN_PROMPT if not chat.system_prompt else chat.system_prompt if chat.show_prompt else ""
