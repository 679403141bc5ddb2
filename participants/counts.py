"""How many live participants a study has, and how its cells stand against their targets."""

from dataclasses import dataclass

from django.db.models import Count, Q

from participants.assignment import holding, sequence_of
from participants.models import Assignment, Participant, Version

UNFINISHED = (Participant.WAITING, Participant.ACTIVE)


@dataclass(frozen=True)
class CellCount:
    cell: str
    target: int | None
    completed: int = 0
    under_way: int = 0
    idle: int = 0
    """Not seen for so long that their place can be given away."""
    left: int = 0


def cell_counts(version: Version) -> list[CellCount]:
    """Counted as assignment counts them: over every version that shares this one's design."""
    active, holds = Q(participant__status=Participant.ACTIVE), holding(version, "participant__")
    rows = (
        Assignment.objects.filter(sequence=sequence_of(version, ""))
        .values("cell")
        .annotate(
            completed=Count("pk", filter=Q(participant__status="completed")),
            under_way=Count("pk", filter=active & holds),
            idle=Count("pk", filter=active & ~holds),
            left=Count("pk", filter=~active & ~holds),
        )
    )
    counts = {row["cell"]: (row["completed"], row["under_way"], row["idle"], row["left"]) for row in rows}
    per_cell = version.protocol.file.recruitment.per_cell
    return [
        CellCount(name, per_cell and per_cell * cell.weight, *counts.get(name, ()))
        for name, cell in version.protocol.design.cells.items()
    ]


def in_other_designs(version: Version) -> int:
    """Those who were assigned under a version with other factors or strata, and so count toward no present cell."""
    assigned = version.study.participants.live().filter(assignment__isnull=False)
    return assigned.exclude(assignment__sequence=sequence_of(version, "")).count()


def status_counts(prefix: str = "") -> dict[str, Count]:
    """Aggregates over live participants, who are reached through `prefix`."""

    def count(*statuses: str) -> Count:
        among = {f"{prefix}status__in": statuses} if statuses else {}
        return Count(f"{prefix}pk", filter=Q(**{f"{prefix}mode": Participant.Mode.LIVE}, **among))

    return {"arrived": count(), "unfinished": count(*UNFINISHED), "completed": count("completed")}
