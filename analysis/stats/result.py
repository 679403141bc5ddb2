"""What a test gives back."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

ALPHA = 0.05
Interval = tuple[float, float]


class NotTestable(Exception):
    """The data do not allow the test. The message is the reason that the report gives."""


@dataclass(frozen=True)
class Summary:
    """The descriptive statistics of a group or a column."""

    name: str
    n: int
    mean: float
    sd: float | None
    median: float

    @classmethod
    def of(cls, name: str, values: ArrayLike) -> Summary:
        array = np.asarray(values, dtype=float)
        sd = float(array.std(ddof=1)) if len(array) > 1 else None
        return cls(name, len(array), float(array.mean()), sd, float(np.median(array)))


@dataclass(frozen=True)
class Estimate:
    """An effect size or a difference, with its 95% interval."""

    name: str
    value: float
    interval: Interval | None


@dataclass(frozen=True)
class Check:
    """A check of an assumption. It informs the reader and never changes the test."""

    assumption: str
    method: str
    statistic: float
    p: float | None
    doubtful: bool


@dataclass(frozen=True)
class Finding:
    """One hypothesis's numbers. A test with several terms or pairs gives several findings."""

    method: str
    n: int
    term: str = ""
    symbol: str = ""
    statistic: float | None = None
    df: tuple[float, ...] = ()
    p: float | None = None
    effect: Estimate | None = None
    estimate: Estimate | None = None
    """In the outcome's own units."""
    direction: str = ""
    """What a positive sign means, as in "sunburst − control"."""
    descriptives: tuple[Summary, ...] = ()
    counts: dict[str, dict[str, int]] | None = None
    checks: tuple[Check, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Result(Finding):
    """A finding in its place in the plan."""

    name: str
    test: str
    label: str
    note: str
    where: str
    planned: bool
    alternative: str
    missing: int
    """Participants whom the test applies to but who lack one of its values."""
    reason: str = ""
    """Why the test could not be run. Its numbers are then missing."""
    family: str | None = None
    family_size: int | None = None
    p_holm: float | None = None

    @property
    def title(self) -> str:
        return f"{self.label}: {self.term}" if self.term else self.label

    @property
    def deciding_p(self) -> float | None:
        return self.p if self.p_holm is None else self.p_holm

    def to_json(self) -> dict[str, Any]:
        whole = [int(df) if float(df).is_integer() else float(df) for df in self.df]
        record: dict[str, Any] = {
            "name": self.name,
            "term": self.term or None,
            "statistic": self.statistic,
            "statistic_name": self.symbol or None,
            "df": whole[0] if len(whole) == 1 else whole or None,
            "p": self.p,
            "p_holm": self.p_holm,
        }
        for key, estimate in ("effect_size", self.effect), ("estimate", self.estimate):
            record[key] = estimate and estimate.value
            record[f"{key}_name"] = estimate and estimate.name
            record[f"{key}_ci"] = list(estimate.interval) if estimate and estimate.interval else None
        rest = {key: value for key, value in asdict(self).items() if key not in {*record, "symbol", "effect"}}
        return record | {key: None if value == "" else value for key, value in rest.items()}
