"""What each participant did, read in a fixed number of queries and without the long texts.

Records are append-only and people are read first, so whoever had completed by then is complete here. Rows of people
and visits that came later are passed over, which spares a transaction that would lock SQLite for everyone.
"""

import json
import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet
from django.db.models.fields.json import KT
from django.utils import timezone

from participants.models import Answer, Check, Conversation, Event, Participant, Prompt, Reading, Steer, Turn, Version
from participants.models import Visit as VisitRow
from participants.protocol.design import Levels, Orders
from participants.protocol.items import Question, Traits
from participants.protocol.outline import Stage
from participants.protocol.protocol import Protocol
from participants.quality import Signals, browser_total, signals

FETCHED_AT_ONCE = 5000


class Route:
    """The steps of one cell in one order, ready for look-up."""

    def __init__(self, protocol: Protocol, cell: str | None, orders: Orders | None) -> None:
        stages = protocol.route(cell, orders) if cell and orders is not None else protocol.opening
        self.levels: Levels = protocol.design.cells[cell].levels if cell else {}
        self.orders = orders or {}
        self.stages = {stage.key: stage for stage in stages}
        self.questions: dict[str, Question] = {}
        self.rated: dict[str, Stage] = {}
        """For a trait rating's column, the step that it is about."""
        self.ratings: dict[str, list[str]] = defaultdict(list)
        """The columns of each `traits` item."""
        for stage in stages:
            for question in stage.questions:
                column, item = stage.column(question), question.item
                self.questions[column] = question
                if isinstance(item, Traits) and (rated := protocol.rated_stage(stages, stage, item)):
                    self.rated[column] = rated
                    self.ratings[item.name + stage.suffix].append(column)


class Given(NamedTuple):
    value: Any
    other: str
    passed: bool | None
    prompt: int | None


class Read(NamedTuple):
    """One turn's readings, in the order of the pack's traits, attributes and classes."""

    step: str
    turn: int
    prompt: int
    scores: Sequence[float] = ()
    guesses: tuple[str, ...] = ()
    probabilities: Sequence[float] = ()


@dataclass(slots=True)
class Stay:
    """A participant's time on one step, over all their tries at it."""

    seconds: float | None = 0
    messages: int = 0
    display_seconds: float = 0
    prompt: int | None = None
    """The one in force when the step ended."""
    scores: list[Sequence[float]] = field(default_factory=list)
    """Of each turn."""


@dataclass(slots=True)
class Person:
    pk: int
    version: Version
    route: Route
    facts: dict[str, Any]
    signals: Signals = field(default_factory=Signals)
    counts: Counter[str] = field(default_factory=Counter)
    answers: dict[str, Given] = field(default_factory=dict)
    """By column. Of two tries at a page, the later."""
    stays: dict[str, Stay] = field(default_factory=dict)
    prompts: dict[int, int] = field(default_factory=dict)
    """Each prompt's primary key to its number."""
    prompt_scores: dict[int, Sequence[float]] = field(default_factory=dict)
    readings: list[Read] = field(default_factory=list)


def fetched(rows: QuerySet[Any], *fields: str) -> Iterator[Any]:
    return rows.values_list(*fields).iterator(FETCHED_AT_ONCE)


def flattened(protocol: Protocol, read: Read, kind: str, values: Any) -> Read:
    """`read` with one more stored reading. Arrays take a fraction of the memory that the JSON does."""
    if kind == "persona":
        scores = array("d", [values[trait.name] for trait in protocol.traits])
        return Read(read.step, read.turn, read.prompt, scores, read.guesses, read.probabilities)
    guesses = tuple([sys.intern(values["shown"][one.name]) for one in protocol.attributes])
    probabilities = array(
        "d", [values["readings"][one.name][name] for one in protocol.attributes for name in one.classes]
    )
    return Read(read.step, read.turn, read.prompt, read.scores, guesses, probabilities)


class Records:
    def __init__(self, participants: QuerySet[Participant], versions: dict[int, Version]) -> None:
        self.participants = participants
        self.people = dict(self._people(versions))
        self.visits: dict[int, tuple[Person, str]] = {}
        """Each visit's participant, and its step's key."""
        self._visits()
        self._prompts()

    @cached_property
    def in_full(self) -> list[Person]:
        """With their answers, counts and readings, which most long tables can do without."""
        for pk, found in signals(self.participants).items():
            if pk in self.people:
                self.people[pk].signals = found
        self._answers()
        self._counts()
        self._readings()
        return list(self.people.values())

    def on_visits(self, rows: QuerySet[Any], *fields: str, visit: str = "visit") -> Iterator[tuple[Person, str, Any]]:
        """The rows that belong to these participants' visits, each after its participant and step."""
        theirs = rows.filter(**{f"{visit}__participant__in": self.participants})
        for pk, *values in fetched(theirs, visit, *fields):
            if found := self.visits.get(pk):
                yield found[0], found[1], values

    def _people(self, versions: dict[int, Version]) -> Iterator[tuple[int, Person]]:
        routes: dict[str, Route] = {}
        names = {"participant": "uid", "status": "status", "last_step": "step", "device_type": "device"}
        names |= {"chosen_avatar": "avatar", "cell": "assignment__cell"}
        names |= {name: name for name in ("arrived_at", "consented_at", "ended_at")}
        rows = fetched(
            self.participants.order_by("pk"), "pk", "version", "assignment__orders", "seen_at", *names.values()
        )
        now = timezone.now()
        for pk, version_id, orders, seen_at, *values in rows:
            if not (version := versions.get(version_id)):
                continue
            facts: dict[str, Any] = {name: value or None for name, value in zip(names, values, strict=True)}
            facts |= {"study_version": version.number, "pack": version.pack_id}
            facts["status"] = _status(facts["status"], seen_at, now, version.protocol)
            if (key := json.dumps([version_id, facts["cell"], orders])) not in routes:
                routes[key] = Route(version.protocol, facts["cell"], orders)
            yield pk, Person(pk, version, routes[key], facts)

    def _visits(self) -> None:
        visits = VisitRow.objects.filter(participant__in=self.participants).order_by("pk")
        for pk, owner, key, started, ended, credited in fetched(
            visits, "pk", "participant", "key", "started_at", "ended_at", "credited_seconds"
        ):
            # Someone who was assigned a moment ago has steps that their route here lacks.
            if (person := self.people.get(owner)) and (stage := person.route.stages.get(key)):
                self.visits[pk] = person, sys.intern(stage.key)
                stay = person.stays.setdefault(key, Stay())
                stay.seconds = (stay.seconds or 0) + (ended - started).total_seconds() if started and ended else None
                person.counts["seconds_credited"] += credited

    def _prompts(self) -> None:
        texts: dict[int, set[int]] = defaultdict(set)
        for person, step, (pk, given, text) in self.on_visits(Prompt.objects.order_by("pk"), "pk", "given", "text"):
            person.prompts[pk] = len(person.prompts) + 1
            if not given:
                person.stays[step].prompt = pk
                texts[person.pk].add(hash(text))
                person.counts["distinct_prompts"] = len(texts[person.pk])
        for person in self.people.values():
            written = None
            for stay in person.stays.values():
                written = stay.prompt = stay.prompt or written
        for person, step, (prompt,) in self.on_visits(Conversation.objects.order_by("pk"), "prompt"):
            person.stays[step].prompt = prompt

    def _answers(self) -> None:
        for person, _, (column, *given) in self.on_visits(Answer.objects.order_by("pk"), "column", *Given._fields):
            person.answers[sys.intern(column)] = Given(*given)

    def _counts(self) -> None:
        def counted(model: Any, *by: str) -> Iterator[tuple[Person, str, Any]]:
            return self.on_visits(model.objects.values("visit", *by).annotate(count=Count("pk")), *by, "count")

        for name, model in ("scores_requested", Check), ("controls_moved", Steer):
            for person, _, (count,) in counted(model):
                person.counts[name] += count
        for person, step, (kind, version, status, count) in counted(Turn, "kind", "version", "status"):
            person.counts["failed_turns"] += count * (status == Turn.FAILED)
            if kind == Turn.REPLY:
                person.counts["messages_sent" if version == 1 else "regenerations"] += count
                person.stays[step].messages += count * (version == 1)
        views = Event.objects.filter(kind="display_view").values("visit", display=KT("data__display"))
        for person, step, (seconds,) in self.on_visits(views.annotate(seconds=browser_total("seconds")), "seconds"):
            person.stays[step].display_seconds = max(person.stays[step].display_seconds, round(seconds, 1))

    def _readings(self) -> None:
        readings, last = Reading.objects.filter(kind__in=("persona", "user")).order_by("turn", "kind"), None
        fields = "turn", "turn__number", "turn__prompt", "kind", "values"
        for person, step, (turn, number, prompt, kind, values) in self.on_visits(
            readings, *fields, visit="turn__visit"
        ):
            read = person.readings.pop() if turn == last else Read(step, number, prompt)
            read, last = flattened(person.version.protocol, read, kind, values), turn
            person.readings.append(read)
            if kind == "persona" and number:
                person.stays[step].scores.append(read.scores)
            elif kind == "persona":
                person.prompt_scores[prompt] = read.scores


def _status(status: str, seen_at: datetime, now: datetime, protocol: Protocol) -> str:
    if status not in (Participant.WAITING, Participant.ACTIVE):
        return status
    if now - seen_at > timedelta(minutes=protocol.file.recruitment.abandon_minutes):
        return "abandoned"
    return "in_progress" if status == Participant.ACTIVE else status
