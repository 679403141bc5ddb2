"""Gives each participant a place: an abandoned one if there is one, otherwise the next of the seeded sequence."""

import hashlib
import itertools
import json
from collections import Counter
from datetime import timedelta
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from participants.models import Assignment, Participant, Study, Version
from participants.protocol.design import Orders


def sequence_of(version: Version, batch: str) -> str:
    return hashlib.sha256(f"{version.study.seed}/{batch}/{version.protocol.design_hash}".encode()).hexdigest()[:32]


def holding(version: Version, prefix: str = "") -> Q:
    """Participants who hold a place: those who completed, and those still under way who were seen lately."""
    cutoff = timezone.now() - timedelta(minutes=version.protocol.file.recruitment.abandon_minutes)
    under_way = Q(**{f"{prefix}status": Participant.ACTIVE, f"{prefix}seen_at__gte": cutoff})
    return under_way | Q(**{f"{prefix}status": "completed"})


def open_cells(version: Version, batch: str) -> set[str]:
    """The cells that are short of their target."""
    cells, target = version.protocol.design.cells, version.protocol.file.recruitment.per_cell
    if target is None:
        return set(cells)
    places = _places(version, batch).filter(holding(version, "participant__"))
    held = Counter(dict(places.values_list("cell").annotate(Count("pk"))))
    return {name for name, cell in cells.items() if held[name] < target * cell.weight}


def assign(participant: Participant, answers: dict[str, Any]) -> Assignment | None:
    """None when every cell is full. Call it with the participant locked."""
    version, protocol = participant.version, participant.protocol
    Study.objects.select_for_update(no_key=True).values_list("pk").get(pk=participant.study_id)
    if not (cells := open_cells(version, participant.batch)):
        return None
    stratum = json.dumps([answers.get(name) for name in protocol.file.stratify]) if protocol.file.stratify else ""
    places = _places(version, participant.batch).filter(stratum=stratum)
    # By number, since someone who was replaced may have come back to hold their place again.
    held = places.filter(holding(version, "participant__")).values("number")
    abandoned = places.filter(refill=None, cell__in=cells).exclude(number__in=held)
    if place := abandoned.order_by("number").first():
        return _give(participant, place.cell, place.orders, stratum=stratum, number=place.number, replaces=place)
    seed = f"{participant.study.seed}/{participant.batch}/{stratum}"
    drawn = set(places.values_list("number", flat=True))
    for number in itertools.filterfalse(drawn.__contains__, itertools.count()):
        cell, orders = protocol.design.draw(seed, number)
        if cell.name in cells:
            return _give(participant, cell.name, orders, stratum=stratum, number=number)
    raise AssertionError


def assign_for_preview(participant: Participant, cell: str, orders: Orders) -> Assignment:
    return _give(participant, cell, orders, stratum=participant.uid, number=0)


def forget_stratum(place: Assignment) -> None:
    """A stratum is made of answers, so it goes when they do. The draw's number is free to be given again."""
    if place.stratum:
        place.stratum, place.number, place.replaces = place.participant.uid, 0, None
        place.save(update_fields=["stratum", "number", "replaces"])


def _places(version: Version, batch: str) -> QuerySet[Assignment]:
    return Assignment.objects.filter(sequence=sequence_of(version, batch))


def _give(participant: Participant, cell: str, orders: Orders, **draw: Any) -> Assignment:
    sequence = sequence_of(participant.version, participant.batch)
    participant.exposed = True
    return Assignment.objects.create(participant=participant, sequence=sequence, cell=cell, orders=orders, **draw)
