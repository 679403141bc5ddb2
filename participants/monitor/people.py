"""Who is at which step, and where each arm has lost people."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Case, Count, F, Value, When
from django.utils import timezone

from participants.intake import PRESENT, STILL_WAITING
from participants.models import Participant, Version

WAITING, HERE, AWAY, COMPLETED, IDLE = "waiting", "here", "away", "completed", "idle"
"""The states of a participant, besides the other kinds of exit."""


class Group(NamedTuple):
    cell: str | None
    step: str
    state: str
    people: int


class Row(NamedTuple):
    name: str
    counts: list[int]


@dataclass(frozen=True)
class Dropout:
    cells: list[str | None]
    """None stands for those who were not assigned."""
    by_step: list[Row]
    by_reason: list[Row]
    shares: list[tuple[int, int]]
    """For each cell, how many were lost, and of how many."""


class Census:
    def __init__(self, version: Version) -> None:
        self.protocol, now = version.protocol, timezone.now()
        given_up = now - timedelta(minutes=self.protocol.file.recruitment.abandon_minutes)
        state = Case(
            When(status=Participant.WAITING, seen_at__gte=now - STILL_WAITING, then=Value(WAITING)),
            When(status=Participant.ACTIVE, seen_at__gte=now - PRESENT, then=Value(HERE)),
            When(status=Participant.ACTIVE, seen_at__gte=given_up, then=Value(AWAY)),
            When(status__in=(Participant.WAITING, Participant.ACTIVE), then=Value(IDLE)),
            default=F("status"),
        )
        people = version.study.participants.live().annotate(state=state)
        rows = people.values_list("assignment__cell", "step", "state").annotate(Count("pk"))
        self.groups = [Group(*row) for row in rows]
        self.lost = [group for group in self.groups if group.state not in (WAITING, HERE, AWAY, COMPLETED)]
        routes = self.protocol.sample_routes
        places = {stage.key: index / len(route) for route in routes for index, stage in enumerate(route)}
        self.steps = _then_others(sorted(places, key=places.__getitem__), (g.step for g in self.groups if g.step))
        """The version's own, then those that only other versions have."""

    def totals(self) -> dict[str, int]:
        states = _tally(self.groups, "state")
        lost = sum(group.people for group in self.lost)
        return {state: states[state,] for state in (WAITING, HERE, AWAY, COMPLETED)} | {"lost": lost}

    def whereabouts(self) -> list[Row]:
        """For each step, those who are here and those who are away."""
        counts = _tally(self.groups, "step", "state")
        return [Row(step, [counts[step, HERE], counts[step, AWAY]]) for step in self.steps]

    def dropout(self) -> Dropout:
        everyone, lost = _tally(self.groups, "cell"), _tally(self.lost, "cell")
        named = _then_others(self.protocol.design.cells, (group.cell for group in self.groups if group.cell))
        cells = [*named, *([None] if lost[None,] else [])]

        def rows(field: str, names: Iterable[str]) -> list[Row]:
            counts = _tally(self.lost, field, "cell")
            every = (Row(name, [counts[name, cell] for cell in cells]) for name in names)
            return [row for row in every if any(row.counts)]

        reasons = sorted({group.state for group in self.lost})
        shares = [(lost[cell,], everyone[cell,]) for cell in cells]
        return Dropout(cells, rows("step", ["", *self.steps]), rows("state", reasons), shares)


def _tally(groups: list[Group], *fields: str) -> Counter[tuple[str | None, ...]]:
    tally: Counter[tuple[str | None, ...]] = Counter()
    for group in groups:
        tally[tuple(getattr(group, field) for field in fields)] += group.people
    return tally


def _then_others(first: Iterable[str], others: Iterable[str]) -> list[str]:
    return list(dict.fromkeys([*first, *sorted(others)]))
