"""A table as plain rows, which every format is written from."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

lazy import pandas as pd

from participants.protocol.columns import Column

Row = Sequence[Any]


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[Column]
    rows: list[Row]
    """None is a missing value. Others are numbers, times in UTC, or text, as the column's kind says."""

    def frame(self, only: Collection[str] | None = None) -> pd.DataFrame:
        """Categories come in the study file's order."""
        data: dict[str, Any] = {}
        for place, column in enumerate(self.columns):
            if only is not None and column.name not in only:
                continue
            values = [row[place] for row in self.rows]
            if column.kind == "category" and column.values:
                levels = dict.fromkeys([*column.values, *filter(None, values)])
                data[column.name] = pd.Categorical(values, list(levels))
            else:
                data[column.name] = pd.Series(values, dtype=float if column.kind == "number" else object)
        return pd.DataFrame(data)
