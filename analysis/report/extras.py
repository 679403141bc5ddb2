"""What a study knows beyond its table of participants, for the report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd


@dataclass(frozen=True)
class Arm:
    name: str
    completed: int
    left: Mapping[str, int] = field(default_factory=dict)
    """How many were assigned and did not finish, for each reason."""
    in_progress: int = 0


@dataclass(frozen=True)
class Reliability:
    scale: str
    items: int
    n: int
    alpha: float | None
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Extras:
    flow: Sequence[Arm] = ()
    arm_column: str = "cell"
    """The column of the table that holds each participant's `Arm.name`."""
    unassigned: Mapping[str, int] = field(default_factory=dict)
    """How many arrived and were never assigned, for each reason."""
    who: Sequence[str] = ()
    """Columns of the table that describe the participants, such as their age."""
    reliabilities: Sequence[Reliability] = ()
    turns: pd.DataFrame | None = None
    """`participant`, `turn`, a column for each measure, and any others that figures choose turns by."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """What figures call a column."""
    notes: Sequence[str] = ()
