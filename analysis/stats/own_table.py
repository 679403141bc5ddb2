"""Reads a researcher's own plan and table, and refuses a table that does not fit the plan."""

import re

import pandas as pd
from pydantic import BaseModel

from analysis.stats.run import id_columns
from analysis.stats.sample import Sample
from modelserver.tables import MISSING, TableError, read_numbers, read_table
from participants.protocol.base import StudyFileError, suggest
from participants.protocol.loader import parse, read_text, read_tree
from participants.protocol.plan import Plan
from participants.protocol.plan_entry import value_key
from participants.spreadsheet import GUARDED

MISSING_CATEGORY = MISSING - {"none", "missing"}
DECORATION = re.compile(r"</?[a-z]+ ?/?>|[\s.,;:!*_\"'`]")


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
    columns, ids = {}, id_columns(cells.columns, plan)
    for title in cells.columns:
        uses = [column for column in named if column.column == title]
        if any(column.numeric for column in uses):
            columns[title] = read_numbers(cells, title)
        elif uses or title in ids:
            words = [value for column in uses for value in column.values]
            words += [value for rule in plan.exclusions if rule.column == title for value in rule.equals]
            columns[title] = _categories(cells, title, words)
    table = pd.DataFrame(columns, index=cells.index)
    table.attrs = cells.attrs
    _refuse_unnamed_totals(cells, table, ids)
    sample = Sample(table)
    for column in named:
        for value in column.values:
            if not sample.has_value(column.column, [value]).any():
                hint = suggest(value, sample.categories(column.column).categories)
                raise TableError(f'no row of {name} has "{value}" in the column "{column.column}"{hint}')
    for title in dict.fromkeys(column.column for column in named if not column.numeric):
        _refuse_misspellings(table[title], name)
    return table


def passed_over(table: pd.DataFrame, plan: Plan) -> list[str]:
    """Notes on the rows taken for totals, and on groups that the plan's levels leave out: a typing error looks so."""
    sample, notes = Sample(table), []
    if totals := table.attrs["totals"]:
        rows = ", ".join(map(str, totals[:20])) + ", …" * (len(totals) > 20)
        notes.append(f"These rows of {table.attrs['name']} were passed over as totals or notes: {rows}.")
    named = [column for column in plan.named_columns() if column.values]
    for title in dict.fromkeys(column.column for column in named if column.path[-1] == "by"):
        levels = [value for column in named if column.column == title for value in column.values]
        others = sample.categories(title)[~sample.has_value(title, levels)].value_counts()
        if listed := [f'"{level}" ({count})' for level, count in others.items() if count][:10]:
            notes.append(f"Tests that name levels of {title} leave out the participants in {', '.join(listed)}.")
    return notes


def _refuse_unnamed_totals(cells: pd.DataFrame, table: pd.DataFrame, ids: list[str]) -> None:
    """A line of means without a label would be one more participant in a paired test."""
    numeric = table.select_dtypes(float)
    if not (numbered := numeric.index[numeric.notna().any(axis=1)]).size:
        return
    last, first = numbered[-1], cells.columns[0]
    for title in ids or [first]:
        given = cells[title][cells[title] != ""]
        if title in numeric or last in given.index or given.nunique() < max(0.8 * len(numbered), 2):
            return
    if table.drop(columns=numeric.columns).loc[last].isna().all():
        raise TableError(
            f'{table.attrs["name"]} row {last} has numbers, but no "{(ids or [first])[0]}" and no group. Delete it if '
            "it is a line of totals, or else fill in its id."
        )


def _refuse_misspellings(column: pd.Series, name: str) -> None:
    """A group's name with a stray full stop would silently be a group of its own."""
    spellings: dict[str, str] = {}
    for row, value in column.dropna().drop_duplicates().items():
        letters = DECORATION.sub("", value_key(value))
        first = spellings.setdefault(letters, value)
        if letters.isalpha() and value_key(first) != value_key(value):
            raise TableError(
                f'{name} row {row}, column "{column.name}": is "{value}" the same as "{first}"? Spell them alike.'
            )


def _categories(cells: pd.DataFrame, title: str, words: list[str]) -> pd.Series:
    """A mark such as NA is a missing value, unless the plan names it as a group. A group 0,5 is the plan's 0.5."""
    missing = MISSING_CATEGORY - {value_key(word) for word in words}
    column = cells[title].str.normalize("NFKC").mask(cells[title].str.lower().isin(missing))
    column = column.str.replace(GUARDED, "", regex=True)
    return column.str.replace(r"^(-?[0-9]+),([0-9]{1,2})$", r"\1.\2", regex=True)
