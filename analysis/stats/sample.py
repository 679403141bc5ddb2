"""The table of participants, and the rows and columns of it that one test or figure uses."""

import re
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from analysis.stats.result import NotTestable
from participants.protocol.plan import Exclusion
from participants.protocol.plan_entry import Entry, value_key
from participants.protocol.plan_tests import Contrast

MAX_LEVELS = 50


def _natural(key: str) -> list[tuple[int, float, str]]:
    """Sorts 2 before 10, and day 2 before day 10."""
    parts = re.split(r"(^-?[0-9]+(?:\.[0-9]+)?|[0-9]+)", key)
    return [(0, float(part), "") if place % 2 else (1, 0, part) for place, part in enumerate(parts) if part]


class Sample:
    """Converts each column once, however many tests use it."""

    def __init__(self, table: pd.DataFrame) -> None:
        self.table = table
        self._numbers: dict[str, np.ndarray] = {}
        self._categories: dict[str, pd.Categorical] = {}

    def column(self, name: str) -> pd.Series:
        if name not in self.table:
            raise NotTestable(f"there is no column named {name}")
        return self.table[name]

    def numbers(self, name: str) -> np.ndarray:
        if name not in self._numbers:
            try:
                values = pd.to_numeric(self.column(name).astype(object)).to_numpy(dtype=float, na_value=np.nan)
            except ValueError, TypeError:
                raise NotTestable(f"{name} holds text, and numbers are needed") from None
            if (np.abs(values) > 1e100).any():
                raise NotTestable(f"{name} holds a number that is too large")
            self._numbers[name] = values
        return self._numbers[name]

    def categories(self, name: str) -> pd.Categorical:
        """The column's groups, each under its first spelling: in a Categorical's order, or else sorted."""
        if name not in self._categories:
            column = self.column(name)
            ordered = isinstance(column.dtype, pd.CategoricalDtype)
            codes, values = (column.cat.codes, column.cat.categories) if ordered else pd.factorize(column)
            keys = [value_key(value) for value in values]
            spellings: dict[str, str] = {}
            for key, value in zip(keys, values, strict=True):
                spellings.setdefault(key, key if isinstance(value, float) else str(value).strip())
            spellings.pop("", None)
            places = {key: place for place, key in enumerate(spellings if ordered else sorted(spellings, key=_natural))}
            recoded = np.array([*(places.get(key, -1) for key in keys), -1])[codes]
            self._categories[name] = pd.Categorical.from_codes(recoded, [spellings[key] for key in places])
        return self._categories[name]

    def has_value(self, name: str, values: Iterable[str]) -> np.ndarray:
        keys, column = {value_key(value) for value in values}, self.categories(name)
        return np.isin(column.codes, [code for code, level in enumerate(column.categories) if value_key(level) in keys])

    def matching(self, where: Mapping[str, Iterable[str]]) -> np.ndarray:
        rows = np.ones(len(self.table), dtype=bool)
        for name, values in where.items():
            rows &= self.has_value(name, values)
        return rows

    def breaking(self, rule: Exclusion) -> np.ndarray:
        rows = self.has_value(rule.column, rule.equals)
        if rule.missing:
            rows |= self.categories(rule.column).isna()
        if rule.below is not None:
            rows |= self.numbers(rule.column) < rule.below
        if rule.above is not None:
            rows |= self.numbers(rule.column) > rule.above
        return rows

    def select(self, entry: Entry, rows: np.ndarray, complete: bool = True) -> tuple[pd.DataFrame, int]:
        """The entry's columns for those of `rows` that it applies to, and how many were dropped for a missing value.

        The index is each participant's place in the table. Groups are in the entry's order and spelling.
        """
        rows = rows & self.matching(entry.where)
        columns: dict[str, np.ndarray | pd.Categorical] = {}
        named = list(entry.measured_columns())
        for column in named:
            if column.numeric:
                columns[column.column] = self.numbers(column.column)
                continue
            groups = self.categories(column.column)
            spelled = {value_key(level): level for level in column.values}
            groups = groups.rename_categories([spelled.get(value_key(level), level) for level in groups.categories])
            # A group that a contrast gives no weight still adds to its error term.
            if column.values and not isinstance(entry, Contrast):
                rows = rows & (groups.isna() | groups.isin(column.values))
            others = [level for level in groups.categories if level not in column.values]
            columns[column.column] = groups.set_categories([*column.values, *others])
        everyone = pd.DataFrame(columns, index=range(len(rows)))[rows]
        data = everyone.dropna() if complete else everyone
        for column in (column for column in named if not column.numeric):
            present = set(data[column.column].dropna().unique()) | set(column.values)
            if len(present) > MAX_LEVELS:
                raise NotTestable(f"{column.column} has {len(present)} different values, too many to be groups")
            kept = [level for level in data[column.column].cat.categories if level in present]
            data[column.column] = data[column.column].cat.set_categories(kept)
        return data, len(everyone) - len(data)
