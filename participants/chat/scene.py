"""How a design or chat step stands, and what the participant may do next. The API and the page ask the same rules."""

import math
from functools import cached_property

from modelserver.contracts import Pin, Steering
from participants import clocks
from participants.chat.prompts import editable, written_prompt
from participants.models import Conversation, Prompt, Steer, Turn
from participants.position import Position, Refusal
from participants.protocol.steps import Chat, ModelStep

MAX_DESIGN_CHECKS = 50
STEERED_BY = {Steer.PIN: "dashboard_controls", Steer.PUSH: "sliders"}


class Scene:
    def __init__(self, at: Position[ModelStep]) -> None:
        self.at, self.step = at, at.step
        self.chat = at.step if isinstance(at.step, Chat) else None
        self.conversation: Conversation | None = None
        self.replies: list[Turn] = []
        """Every version of every reply on this step, oldest first."""
        self.prompt: Prompt | None
        if self.chat:
            self.conversation = at.visit.conversations.select_related("prompt").latest("number")
            self.replies = list(at.visit.turns.filter(kind=Turn.REPLY).order_by("pk"))
            self.prompt = self.conversation.prompt
        else:
            self.prompt = written_prompt(at.participant)

    @cached_property
    def score(self) -> Turn | None:
        if self.prompt is None or "persona" not in self.at.protocol.readings:
            return None
        return self.prompt.turns.filter(kind=Turn.SCORE).first()

    @cached_property
    def checked(self) -> bool:
        """A design step shows a prompt's score only once it has been asked for there."""
        return self.chat is not None or self.at.visit.checks.filter(prompt=self.prompt).exists()

    @property
    def transcript(self) -> list[Turn]:
        return [turn for turn in self.replies if self.conversation and turn.conversation_id == self.conversation.pk]

    @property
    def shows_score(self) -> bool:
        return self.checked and bool(self.step.shows - {"user"})

    @property
    def awaited(self) -> list[Turn]:
        """The turns that the participant must wait for. After a check, every arm waits for the score alike."""
        asked_for = self.checked and editable(self.step)
        score = [self.score] if self.score and (asked_for or self.shows_score) else []
        return [turn for turn in score + self.replies[-1:] if turn.status == Turn.PENDING]

    @property
    def failed(self) -> Turn | None:
        """A score that nobody sees may stay missing, and holds nobody up."""
        if self.shows_score and self.score and self.score.status == Turn.FAILED:
            return self.score
        return next((turn for turn in self.transcript[-1:] if turn.status == Turn.FAILED), None)

    @property
    def may_leave(self) -> bool:
        return self.failed is not None

    @property
    def time_up(self) -> bool:
        return clocks.seconds_left(self.at.visit) == 0

    @property
    def answered(self) -> int:
        return len({turn.number for turn in self.replies if turn.status == Turn.DONE})

    @property
    def turns_needed(self) -> int:
        return max(0, self.chat.min_turns - self.answered) if self.chat and not self.time_up else 0

    @property
    def turns_left(self) -> int:
        """A message that got no answer does not use one up, within reason."""
        if not self.chat:
            return 0
        sent = self.replies[-1].number if self.replies else 0
        used = self.answered + sum(turn.status == Turn.PENDING and turn.version == 1 for turn in self.replies)
        return max(0, min(self.chat.max_turns - used, 2 * self.chat.max_turns + 10 - sent))

    @cached_property
    def steering(self) -> Steering:
        """An attribute has one pin at a time."""
        pins, traits = {}, {}
        if set(STEERED_BY.values()) & set(self.step.display):
            for steer in self.at.visit.steers.order_by("pk"):
                if steer.kind == Steer.PUSH:
                    traits[steer.name] = steer.value
                else:
                    pins[steer.name] = steer
        return Steering(
            pins=[
                Pin(attribute=name, label=pin.label, to=100 if pin.value else 0)
                for name, pin in sorted(pins.items())
                if pin.value is not None
            ],
            traits={name: value for name, value in sorted(traits.items()) if value},
        )

    def refusal_to_go_on(self) -> Refusal | None:
        if self.awaited:
            return Refusal("error_busy")
        if not self.chat:
            unseen = not self.checked or self.failed
            return Refusal("error_check_needed") if self.step.needs_check and unseen else None
        if self.time_up:
            return None
        if wait := clocks.seconds_to_wait(self.at):
            return Refusal("error_wait", seconds=math.ceil(wait))
        return Refusal("error_turns_needed", count=self.turns_needed) if self.turns_needed and self.turns_left else None

    def refusal_to_send(self) -> Refusal | None:
        if not self.chat:
            return Refusal("error_not_here")
        if self.score and self.failed == self.score:
            return Refusal("error_check_needed")
        return self._refusal_to_ask(self.turns_left)

    def refusal_to_regenerate(self) -> Refusal | None:
        last = [turn for turn in self.transcript if turn.number == self.transcript[-1].number]
        steerable = set(STEERED_BY.values()) & set(self.step.display)
        if not (self.chat and steerable and last and last[0].status == Turn.DONE):
            return Refusal("error_not_here")
        return self._refusal_to_ask(self.chat.max_turns - sum(turn.version > 1 for turn in self.replies))

    def refusal_to_check(self) -> Refusal | None:
        if not editable(self.step):
            return Refusal("error_not_here")
        limit = self.chat.max_turns if self.chat else MAX_DESIGN_CHECKS
        return self._refusal_to_ask(limit - self.at.visit.prompts.count())

    def _refusal_to_ask(self, remaining: int) -> Refusal | None:
        if self.time_up:
            return Refusal("error_time_up")
        if self.awaited:
            return Refusal("error_busy")
        return Refusal("error_limit") if remaining <= 0 else None
