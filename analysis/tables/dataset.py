"""A study's data as tables. Previews never appear, and simulated participants only by naming their batch."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import Any

from django.db.models import Q

from analysis import demographics
from analysis.tables import long, measures
from analysis.tables.catalogue import TABLES
from analysis.tables.records import Person, Records
from analysis.tables.table import Row, Table
from participants.models import Participant, Study, Version
from participants.protocol.columns import (
    Column,
    category,
    merged,
    participant_columns,
    place_columns,
    reading_columns,
    value_columns,
)

CODEBOOK = [
    category("table", "Table"),
    Column("column", "Column", "text"),
    category("type", "Type", ("number", "category", "text", "time")),
    Column("label", "Wording, or what it holds", "text"),
    Column("values", "Values and their labels", "text"),
    Column("detail", "More about it", "text"),
]


class Dataset:
    """Reads the database when a table is first asked for. The columns alone need no participant's rows."""

    def __init__(self, study: Study, batch: str = "") -> None:
        self.study, self.batch = study, batch
        self.participants = study.participants.filter(batch=batch).exclude(mode=Participant.Mode.PREVIEW)
        self._places = cache(self._place)

    @cached_property
    def versions(self) -> dict[int, Version]:
        """Those that anyone took, and for live data the one that arrivals get."""
        wanted = Q(pk__in=self.participants.values("version")) | Q(
            pk=None if self.batch else self.study.live_version_id
        )
        found = list(self.study.versions.filter(wanted).order_by("number")) or [self.study.latest_version]
        return {version.pk: version for version in found}

    @cached_property
    def records(self) -> Records:
        return Records(self.participants, self.versions)

    @property
    def people(self) -> list[Person]:
        return self.records.in_full

    @cached_property
    def own_columns(self) -> dict[int, dict[str, Column]]:
        """Each version's columns in the table of participants."""
        return {pk: merged(participant_columns(version.protocol)) for pk, version in self.versions.items()}

    @cached_property
    def imported(self) -> demographics.Imported:
        return demographics.imported(self.participants)

    @cached_property
    def place_columns(self) -> list[Column]:
        return self._merged(place_columns)

    def columns(self, name: str) -> list[Column]:
        if name == "codebook":
            return CODEBOOK
        if name == "participants":
            own = merged(column for columns in self.own_columns.values() for column in columns.values())
            return [*own.values(), *self.imported.columns]
        if name == "readings":
            return list(merged([*self.place_columns, *self._merged(reading_columns)]).values())
        if name == "shown":
            return [*self.place_columns, *long.shown_columns(self._merged(value_columns))]
        return [*self.place_columns, *getattr(long, name.upper())]

    def table(self, name: str) -> Table:
        """One of `TABLES`."""
        if name == "participants":
            return self.wide
        return Table(
            name, self.columns(name), list(self._codebook() if name == "codebook" else getattr(long, name)(self))
        )

    @cached_property
    def wide(self) -> Table:
        columns = self.columns("participants")
        fillers = {pk: _fillers(own) for pk, own in self.own_columns.items()}
        own = [
            (column.name.lower(), column.kind == "text")
            for column in columns[: len(columns) - len(self.imported.columns)]
        ]
        rows: list[Row] = []
        for person in self.people:
            erased = person.facts["status"] == "withdrawn"
            row: dict[str, Any] = {}
            for name, kind, fill, arguments in fillers[person.version.pk]:
                if kind == "change" and not erased:
                    row[name] = fill(person, row, *(column.lower() for column in arguments))
                elif not erased or kind in measures.KEPT_ON_WITHDRAWAL:
                    row[name] = fill(person, *arguments)
            # A name that one version gives to a number and another to a text is a column of text.
            values = [str(value) if (value := row.get(name)) is not None and text else value for name, text in own]
            rows.append((*values, *self.imported.row(None if erased else person.pk)))
        return Table("participants", columns, rows)

    def place(self, person: Person, step: str | None) -> Row:
        """What begins a row of a long table."""
        return person.facts["participant"], *self._places(person.route, step)

    def arranger(self, table: str, names: Callable[[Version], list[str]]) -> Callable[[Person, Row], Row]:
        """Puts values that come in the order of a version's `names` under the table's columns, after its place."""
        wanted = [column.name for column in self.columns(table)[len(self.place_columns) :]]
        own = {pk: names(version) for pk, version in self.versions.items()}
        if all(order == wanted for order in own.values()):
            return lambda person, values: values
        return lambda person, values: list(map(dict(zip(own[person.version.pk], values, strict=True)).get, wanted))

    def _place(self, route: Any, step: str | None) -> Row:
        stage = route.stages.get(step)
        within = [column.name.removeprefix("within_") for column in self.place_columns[2:]]
        return stage and stage.name, *(stage and stage.levels.get(name) for name in within)

    def _merged(self, columns_of: Callable[[Any], Iterable[Column]]) -> list[Column]:
        return list(merged(c for version in self.versions.values() for c in columns_of(version.protocol)).values())

    def _codebook(self) -> Iterator[Row]:
        for table in TABLES:
            for column in self.columns(table) if table != "codebook" else ():
                values = "; ".join(key if key == label else f"{key} = {label}" for key, label in column.values.items())
                yield table, column.name, column.kind, column.label, values or None, column.detail or None


def _fillers(columns: dict[str, Column]) -> list[tuple[str, str, Callable[..., Any], tuple[Any, ...]]]:
    return [(c.name.lower(), c.measure[0], getattr(measures, c.measure[0]), c.measure[1:]) for c in columns.values()]
