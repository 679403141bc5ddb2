"""Holds a study's names and its plan against the columns that its data will have."""

from collections.abc import Iterable, Iterator

from participants.protocol.base import MAX_NAME, check_name, suggest
from participants.protocol.columns import IMPORTED, Column, merged, participant_columns, reading_columns
from participants.protocol.loader import line_of
from participants.protocol.plan import Plan
from participants.protocol.plan_entry import NamedColumn, value_key
from participants.protocol.plan_tests import TwoGroups
lazy from participants.protocol.protocol import Protocol

MAX_COLUMNS = 16_000
"""Excel takes 16,384, and the demographic file adds some."""
CHOSEN = ("answer", "level", "scale")
"""The measures whose columns the researcher names."""
PlanProblems = Iterator[tuple[tuple[str | int, ...], str]]


def column_problems(protocol: Protocol) -> Iterator[tuple[int, str]]:
    forms = list(participant_columns(protocol))
    first_of_each_line = dict(reversed(list(_name_problems(forms))))
    yield from first_of_each_line.items()
    for name in (name for name in protocol.file.within if len(f"within_{name}") > MAX_NAME):
        yield line_of(protocol.tree, "within", name), f'shorten "{name}", since a column is made from it'
    columns = merged(forms)
    if len(columns) > MAX_COLUMNS:
        yield (
            line_of(protocol.tree, "steps"),
            f"the data would have {len(columns):,} columns; the limit is {MAX_COLUMNS:,}",
        )
    for path, problem in plan_problems(protocol.file.analysis or Plan(), columns, merged(reading_columns(protocol))):
        yield line_of(protocol.tree, "analysis", *path), problem


def plan_problems(
    plan: Plan, columns: dict[str, Column], turn_columns: dict[str, Column], imported: bool = False
) -> PlanProblems:
    """Each problem with its path in the plan. A plan is frozen at launch, so a slip must be caught before.

    Prolific's columns are taken on trust until they are `imported`.
    """
    rules = [
        NamedColumn(("exclusions", index, "equals"), rule.column, values=rule.equals)
        for index, rule in enumerate(plan.exclusions)
        if rule.column in columns
    ]
    known = (named for named in plan.named_columns() if imported or not named.column.startswith(IMPORTED))
    yield from _unknown([*known, *rules], columns, "this study's data")
    yield from _unknown(plan.named_turn_columns(), turn_columns, "the table of readings")
    for index, entry in enumerate(plan.tests):
        for test in entry.expanded():
            if isinstance(test, TwoGroups) and not test.levels and test.by not in test.where:
                groups = columns.get(test.by)
                if groups and groups.kind == "category" and len(groups.values) > 2:
                    yield ("tests", index, "by"), f'"{test.by}" has {len(groups.values)} levels; name two in "levels"'


def _unknown(wanted: Iterable[NamedColumn], columns: dict[str, Column], table: str) -> PlanProblems:
    for path, name, numeric, values in wanted:
        if (column := columns.get(name)) is None:
            yield path, f'"{name}" is not a column of {table}{suggest(name, columns)}'
        elif numeric and not holds_numbers(column):
            yield path, f'"{name}" does not hold numbers, which are needed here'
        elif column.kind == "category" and column.values:
            levels = set(map(value_key, column.values))
            for value in (value for value in values if value_key(value) not in levels):
                yield path, f'"{value}" is not a level of "{name}"{suggest(value, column.values)}'


def holds_numbers(column: Column) -> bool:
    """Choices may be named by numbers."""
    digits = [value.lstrip("+-").replace(".", "", 1).isdecimal() for value in column.values]
    return column.kind == "number" or (column.kind == "category" and bool(digits) and all(digits))


def _name_problems(forms: list[Column]) -> Iterator[tuple[int, str]]:
    seen: dict[str, Column] = {}
    for column in forms:
        first = seen.setdefault(column.name.lower(), column)
        if (first.name, first.measure) != (column.name, column.measure):
            yield _collision(first, column)
        elif first.kind != column.kind:
            yield column.line, f'"{column.name}" is a different kind of question in another cell; give it its own name'
        if column.name.lower().startswith(IMPORTED):
            yield (
                column.line,
                f'names that begin with "{IMPORTED}" are kept for Prolific\'s file; ids come with the link',
            )
        try:
            check_name(column.name)
        except ValueError as error:
            derived = "" if column.measure[0] in CHOSEN else "shorten this name, since a column is made from it: "
            source = (one.line for one in forms if one.name == column.measure[-1])
            yield column.line or next(source, 1), f"{derived}{error}"


def _collision(first: Column, second: Column) -> tuple[int, str]:
    def blame(column: Column) -> tuple[bool, bool, bool]:
        return column.measure[0] == "answer", column.measure[0] in CHOSEN, bool(column.line)

    kept, blamed = sorted((first, second), key=blame)
    if kept.measure[0] in CHOSEN:
        return blamed.line, f'the name "{blamed.name}" is already used; letter case does not tell names apart'
    return blamed.line, f'the data already have a column "{kept.name}" ({kept.label}); choose another name'
