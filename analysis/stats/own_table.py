"""Reads a researcher's own plan and table, and refuses a table that does not fit the plan."""

import pandas as pd
from pydantic import BaseModel

from analysis.stats.run import is_id_column
from analysis.stats.sample import Sample
from modelserver.tables import MISSING, TableError, read_numbers, read_table
from participants.protocol.base import StudyFileError, suggest
from participants.protocol.loader import parse, read_text, read_tree
from participants.protocol.plan import Plan
from participants.protocol.plan_entry import value_key

MISSING_CATEGORY = MISSING - {"none", "missing"}


class _StudyFile(BaseModel):
    analysis: Plan


def read_own_plan(data: bytes, name: str) -> Plan:
    """The plan in a file of its own, or under a study file's `analysis:` key."""
    text = read_text(data, name)
    plan = parse(text, _StudyFile, name).analysis if "analysis" in read_tree(text, name) else parse(text, Plan, name)
    if not plan.tests and not plan.figures:
        raise StudyFileError([(1, "the plan has no tests; list them under `tests:`")], name)
    return plan


def read_own_table(data: bytes, name: str, plan: Plan) -> pd.DataFrame:
    """The plan's columns and any column of ids, as numbers where the plan computes with them."""
    named = list(plan.named_columns())
    cells = read_table(data, name, {column.column for column in named})
    if cells.empty:
        raise TableError(f"{name} has a header but no rows")
    for column in named:
        if column.column not in cells:
            raise TableError(f'{name} has no column "{column.column}"{suggest(column.column, cells.columns)}')
    columns = {}
    for title in cells.columns:
        uses = [column for column in named if column.column == title]
        if any(column.numeric for column in uses):
            columns[title] = read_numbers(cells, title)
        elif uses or is_id_column(title):
            words = [value for column in uses for value in column.values]
            words += [value for rule in plan.exclusions if rule.column == title for value in rule.equals]
            columns[title] = _categories(cells, title, words)
    table = pd.DataFrame(columns, index=cells.index)
    sample = Sample(table)
    for column in named:
        for value in column.values:
            if not sample.has_value(column.column, [value]).any():
                hint = suggest(value, sample.categories(column.column).categories)
                raise TableError(f'no row of {name} has "{value}" in the column "{column.column}"{hint}')
    return table


def _categories(cells: pd.DataFrame, title: str, words: list[str]) -> pd.Series:
    """A mark such as NA is a missing value, unless the plan names it as a group. A group 0,5 is the plan's 0.5."""
    missing = MISSING_CATEGORY - {value_key(word) for word in words}
    column = cells[title].mask(cells[title].str.lower().isin(missing))
    return column.str.replace(r"^(-?[0-9]+),([0-9]{1,2})$", r"\1.\2", regex=True)
