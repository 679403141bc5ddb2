"""Everything that is stored about one participant, arranged by step, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from participants.models import (
    Answer,
    Attempt,
    Check,
    Conversation,
    Participant,
    Prompt,
    Reading,
    Shown,
    Steer,
    Turn,
    Visit,
)
from participants.position import route_of
from participants.protocol.items import Question
from participants.protocol.outline import Stage


@dataclass(frozen=True)
class Readings:
    """One turn's readings by kind: those computed, and those that one step sent to the browser."""

    computed: dict[str, Any]
    shown: dict[str, Shown]

    @property
    def sham(self) -> bool:
        return any(one.sham for one in self.shown.values())


@dataclass(frozen=True)
class PromptEntry:
    at: datetime
    prompt: Prompt
    is_new: bool
    """Written or given on this step, not carried over from an earlier one."""
    conversation: Conversation | None
    checks: int
    score: Turn | None
    readings: Readings
    kind = "prompt"


@dataclass(frozen=True)
class ReplyEntry:
    """One version of a reply. The first comes with its message and readings."""

    at: datetime
    turn: Turn
    failed_attempts: list[Attempt]
    readings: Readings
    kind = "reply"


@dataclass(frozen=True)
class SteerEntry:
    at: datetime
    steer: Steer
    kind = "steer"


@dataclass(frozen=True)
class Stop:
    """One visit to a step."""

    visit: Visit
    stage: Stage
    answers: list[tuple[Question, Answer]]
    entries: list[PromptEntry | ReplyEntry | SteerEntry]
    events: list[dict[str, Any]] = field(default_factory=list)

    @property
    def time(self) -> timedelta | None:
        return self.visit.ended_at - self.visit.started_at if self.visit.ended_at and self.visit.started_at else None


def _grouped[T](rows: Iterable[T], key: Callable[[T], Any]) -> defaultdict[Any, list[T]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


class Timeline:
    def __init__(self, participant: Participant) -> None:
        def by_visit(rows: Any) -> defaultdict[int, list[Any]]:
            return _grouped(rows.order_by("pk"), lambda row: row.visit_id)

        visits = list(participant.visits.order_by("pk"))
        turns = list(participant.turns.order_by("pk"))
        self._prompts = {prompt.pk: prompt for prompt in participant.prompts.order_by("pk")}
        self._scores = {turn.prompt_id: turn for turn in turns if turn.kind == Turn.SCORE}
        self._replies = _grouped((turn for turn in turns if turn.kind == Turn.REPLY), lambda turn: turn.visit_id)
        self._answers = by_visit(participant.answers)
        self._checks = by_visit(Check.objects.filter(visit__participant=participant))
        self._conversations = by_visit(Conversation.objects.filter(visit__participant=participant))
        self._steers = by_visit(Steer.objects.filter(visit__participant=participant))
        self._computed = _grouped(Reading.objects.filter(turn__participant=participant), lambda row: row.turn_id)
        shown = Shown.objects.filter(visit__participant=participant)
        self._shown = _grouped(shown, lambda row: (row.visit_id, row.turn_id))
        failed = Attempt.objects.filter(turn__participant=participant).exclude(outcome__in=["", "done"])
        self._failed = _grouped(failed.order_by("number"), lambda attempt: attempt.turn_id)
        events = participant.events.order_by("pk").values("visit", "kind", "data", "at")
        self._events: Any = _grouped(events, lambda event: event["visit"])

        stages = {stage.key: stage for stage in route_of(participant)}
        self.stops = [self._stop(visit, stages[visit.key]) for visit in visits]
        self.other_events = self._events[None]
        """Those outside any step, such as being turned away."""

    def _stop(self, visit: Visit, stage: Stage) -> Stop:
        questions = {question.name: question for question in stage.questions}
        answers = sorted(self._answers[visit.pk], key=lambda answer: answer.position)
        entries: list[PromptEntry | ReplyEntry | SteerEntry] = [
            *self._prompt_entries(visit),
            *(ReplyEntry(t.at, t, self._failed[t.pk], self._readings(visit, t)) for t in self._replies[visit.pk]),
            *(SteerEntry(steer.at, steer) for steer in self._steers[visit.pk]),
        ]
        entries.sort(key=lambda entry: entry.at)
        return Stop(visit, stage, [(questions[one.item], one) for one in answers], entries, self._events[visit.pk])

    def _prompt_entries(self, visit: Visit) -> list[PromptEntry]:
        conversations = {conversation.prompt_id: conversation for conversation in self._conversations[visit.pk]}
        checks = _grouped(self._checks[visit.pk], lambda check: check.prompt_id)
        entries = []
        for pk, prompt in self._prompts.items():
            is_new, conversation, score = prompt.visit_id == visit.pk, conversations.get(pk), self._scores.get(pk)
            uses = [row for row in (prompt if is_new else None, conversation, *checks[pk]) if row]
            if uses:
                readings = self._readings(visit, score)
                entries.append(PromptEntry(uses[0].at, prompt, is_new, conversation, len(checks[pk]), score, readings))
        return entries

    def _readings(self, visit: Visit, turn: Turn | None) -> Readings:
        pk = turn and turn.pk
        computed = {reading.kind: reading.values for reading in self._computed[pk]}
        return Readings(computed, {shown.kind: shown for shown in self._shown[visit.pk, pk]})
