"""Signs of how carefully each participant worked. They go to review lists and exports, and never reject anyone."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import median

from django.db.models import Count, F, FloatField, Max, Min, Q, QuerySet, Sum, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from participants.models import Answer, Event, Participant, Version, Visit

LEAST_FOR_STRAIGHT_LINE = 4
LEAST_FOR_MEDIAN = 5


@dataclass(slots=True)
class Signals:
    seconds_total: float | None = None
    """From admission to exit."""
    time_ratio: float | None = None
    """A completer's time over the median of the completers in their cell, once there are five."""
    attention_failed: int = 0
    pastes: int = 0
    pasted_characters: int = 0
    large_inserts: int = 0
    """Text that arrived at once without a paste, as dictation does."""
    tab_aways: int = 0
    seconds_away: float = 0
    straight_lined_pages: int = 0
    """Pages of four or more ratings that all got the same answer. Checks are not counted as ratings."""


def signals(people: QuerySet[Participant]) -> dict[int, Signals]:
    """By primary key, in five queries. Pass a study's whole batch, since times are compared within `people`."""
    found: dict[int, Signals] = {}
    completers = defaultdict(list)
    versions = set()
    rows = people.values_list("pk", "version", "status", "assignment__cell", "admitted_at", "ended_at")
    for pk, version, status, cell, admitted, ended in rows:
        found[pk] = Signals((ended - admitted).total_seconds() if admitted and ended else None)
        versions.add(version)
        if status == "completed" and admitted and ended:
            completers[cell].append((found[pk], (ended - admitted).total_seconds()))
    for timed in completers.values():
        if len(timed) >= LEAST_FOR_MEDIAN and (usual := median(seconds for _, seconds in timed)):
            for one, seconds in timed:
                one.time_ratio = seconds / usual
    # Someone who arrives between two of the queries is not in `found`.
    counts = defaultdict(Signals, found)
    _count_events(counts, people)
    _count_answers(counts, people, versions)
    return found


def browser_total(key: str) -> Sum:
    """The sum of a number in events' data. Browsers send it, so whatever is not a number is passed over."""
    number = Q(**{f"data__{key}__gte": 0, f"data__{key}__lte": 1e9})
    return Sum(Cast(KT(f"data__{key}"), FloatField()), filter=number, default=0.0)


def _count_events(counts: dict[int, Signals], people: QuerySet[Participant]) -> None:
    events = Event.objects.filter(participant__in=people, kind__in=("paste", "insert", "tab_away"))
    totals = events.values_list("participant", "kind").annotate(
        count=Count("pk"), length=browser_total("length"), seconds=browser_total("seconds")
    )
    for pk, kind, count, length, seconds in totals:
        if kind == "paste":
            counts[pk].pastes, counts[pk].pasted_characters = count, round(length)
        elif kind == "insert":
            counts[pk].large_inserts = count
        else:
            counts[pk].tab_aways, counts[pk].seconds_away = count, round(seconds, 1)


def _count_answers(counts: dict[int, Signals], people: QuerySet[Participant], versions: set[int]) -> None:
    ratings, checks = Q(pk=None), Q(pk=None)
    for version in Version.objects.filter(pk__in=versions):
        rated, checked = set(), set()
        for stage in (stage for route in version.protocol.sample_routes for stage in route):
            page = [q for q in stage.questions if q.kind in ("scale", "slider") and not q.item.check]
            if len(page) >= LEAST_FOR_STRAIGHT_LINE:
                rated |= set(map(stage.column, page))
            checked |= {stage.column(q) for q in stage.questions if q.item.check == "attention"}
        ratings |= Q(participant__version=version, column__in=rated)
        checks |= Q(participant__version=version, column__in=checked)
    answers = Answer.objects.filter(participant__in=people)
    tries = answers.filter(checks).order_by("pk").values_list("participant", "column", "passed")
    for (pk, _), passed in {(pk, column): passed for pk, column, passed in tries}.items():
        counts[pk].attention_failed += passed is False
    written = Cast("value", TextField())
    pages = answers.filter(ratings, missing="").values("visit")
    alike = pages.annotate(count=Count("pk"), least=Min(written), most=Max(written)).filter(
        count__gte=LEAST_FOR_STRAIGHT_LINE, least=F("most")
    )
    for pk, _ in set(Visit.objects.filter(pk__in=alike.values("visit")).values_list("participant", "key")):
        counts[pk].straight_lined_pages += 1
