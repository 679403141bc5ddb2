"""Writes a table as CSV, JSON Lines, Excel or SPSS."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import Any

lazy import pandas as pd
lazy import pyreadstat
lazy import xlsxwriter

from analysis.tables.table import Row, Table
from participants.protocol.base import MAX_NAME
from participants.protocol.columns import Column
from participants.spreadsheet import write_csv

LONGEST_CELL = 32_767
"""In bytes for SPSS, and in UTF-16 units for Excel."""
PIECE = re.compile(r".{0,7999}[^ ]|.{1,8000}", re.DOTALL)
"""It fits a cell in any script, and does not end in a space, which SPSS would drop."""
SHEET_ROWS = 1_048_575
EXCEL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
SPSS_LABEL_BYTES, SPSS_VALUE_LABEL_BYTES = 255, 120


def _with_times_as_text(table: Table) -> Iterator[Row]:
    places = [place for place, column in enumerate(table.columns) if column.kind == "time"]
    for row in map(list, table.rows):
        for place in places:
            row[place] = row[place] and row[place].isoformat(timespec="milliseconds").replace("+00:00", "Z")
        yield row


def csv(table: Table, path: Path) -> None:
    with path.open("wb") as file:
        write_csv(chain([[column.name for column in table.columns]], _with_times_as_text(table)), file)


def jsonl(table: Table, path: Path) -> None:
    """In ASCII, so that no reader takes a Unicode line separator for the end of a record."""
    names, encode = [column.name for column in table.columns], json.JSONEncoder(allow_nan=False).encode
    with path.open("w", encoding="ascii", newline="") as file:
        file.writelines(encode(dict(zip(names, row, strict=True))) + "\n" for row in _with_times_as_text(table))


def _fitted(table: Table) -> Table:
    """A text that is too long for a cell goes on in further columns, so that none is cut."""
    taken = {column.name.lower() for column in table.columns}
    for place, column in reversed(list(enumerate(table.columns))):
        if column.kind in ("number", "time"):
            continue
        long = (text for row in table.rows if (text := row[place]) and len(text) > LONGEST_CELL // 4)
        if not any(len(text.encode()) > LONGEST_CELL for text in long):
            continue
        split, pieces = [PIECE.findall(row[place] or "") for row in table.rows], [column]
        for number in range(2, max(map(len, split)) + 1):
            free = (f"{column.name[: MAX_NAME - 12]}_part{n}" for n in range(number, 100_000))
            taken.add((name := next(name for name in free if name.lower() not in taken)).lower())
            pieces.append(replace(column, name=name, label=f"Continues {column.name}"))
        rows: list[Row] = [
            (*row[:place], *texts, *[None] * (len(pieces) - len(texts)), *row[place + 1 :])
            for row, texts in zip(table.rows, split, strict=True)
        ]
        table = Table(table.name, [*table.columns[:place], *pieces, *table.columns[place + 1 :]], rows)
    return table


class Workbook:
    """An Excel file with a sheet for each table. Every cell is written by its type, so no text becomes a formula."""

    def __init__(self, path: Path, sheets: Iterable[str]) -> None:
        self.book = xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True})
        self.heading = self.book.add_format({"bold": True, "bottom": 1})
        self.time = self.book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        self.sheets = {name: self.book.add_worksheet(name) for name in sheets}

    def add(self, table: Table) -> None:
        table = _fitted(table)
        for number, start in enumerate(range(0, len(table.rows) or 1, SHEET_ROWS), 1):
            sheet = self.sheets[table.name] if number == 1 else self.book.add_worksheet(f"{table.name} {number}")
            sheet.freeze_panes(1, 1)
            for place, column in enumerate(table.columns):
                sheet.set_column(place, place, max(len(column.name) + 2, 19 if column.kind != "number" else 8))
                sheet.write_string(0, place, column.name, self.heading)
            self._fill(sheet, table.columns, table.rows[start : start + SHEET_ROWS])

    def _fill(self, sheet: Any, columns: list[Column], rows: Iterable[Row]) -> None:
        def text(row: int, place: int, value: str) -> None:
            # XlsxWriter would take such a text for rich-text XML of its own, and write it unescaped.
            if value.startswith("<r>") and value.endswith("</r>"):
                sheet.write_rich_string(row, place, value[0], value[1], value[2:])
            else:
                sheet.write_string(row, place, value)

        def time(row: int, place: int, value: datetime) -> None:
            sheet.write_number(row, place, (value - EXCEL_EPOCH).total_seconds() / 86_400, self.time)

        writers = [{"number": sheet.write_number, "time": time}.get(column.kind, text) for column in columns]
        for number, row in enumerate(rows, 1):
            for place, value in enumerate(row):
                if value is not None:
                    writers[place](number, place, value)

    def close(self) -> None:
        self.book.close()


def xlsx(table: Table, path: Path) -> None:
    workbook = Workbook(path, [table.name])
    workbook.add(table)
    workbook.close()


def sav(table: Table, path: Path) -> None:
    """Categories that the study file lists are numbered from 1 and labelled, since SPSS's tests want numbers."""
    table = _fitted(table)
    data, measures, formats = {}, {}, {}
    labels: dict[str, dict[float, str]] = {}
    for place, column in enumerate(table.columns):
        values = [row[place] for row in table.rows]
        measures[column.name] = "nominal"
        if column.kind == "category" and column.values:
            codes = _codes(list(dict.fromkeys([*column.values, *filter(None, values)])))
            data[column.name] = pd.Series([codes.get(value) for value in values], dtype=float)
            labels[column.name] = {code: column.values.get(level, level) for level, code in codes.items()}
            formats[column.name] = "F8.0"
        elif column.kind == "number":
            data[column.name] = numbers = pd.Series(values, dtype=float)
            labels[column.name] = {float(point): label for point, label in column.values.items()}
            formats[column.name] = "F12.3" if (numbers % 1 > 0).any() else "F8.0"
            measures[column.name] = "scale"
        elif column.kind == "time":
            data[column.name] = pd.to_datetime(pd.Series(values, dtype=object), utc=True).dt.tz_localize(None)
            measures[column.name] = "scale"
        else:
            data[column.name] = pd.Series([value or "" for value in values], dtype=object)
    pyreadstat.write_sav(
        pd.DataFrame(data),
        path,
        column_labels={column.name: _cut(column.label, SPSS_LABEL_BYTES) for column in table.columns},
        variable_value_labels={
            name: {code: _cut(label, SPSS_VALUE_LABEL_BYTES) for code, label in labelled.items()}
            for name, labelled in labels.items()
            if labelled
        },
        variable_measure=measures,
        variable_format=formats,
        row_compress=True,
    )


def _codes(levels: list[str]) -> dict[str, int]:
    """Levels that are whole numbers keep them."""
    whole = all(level.isascii() and level.removeprefix("-").isdigit() and str(int(level)) == level for level in levels)
    return {level: int(level) if whole and max(map(len, levels)) < 9 else n for n, level in enumerate(levels, 1)}


def _cut(label: str, size: int) -> str:
    """The codebook has the whole of it."""
    label = " ".join(label.split())
    while len(label.encode()) > size:
        label = label[: min(size, len(label)) - 2] + "…"
    return label


WRITERS: dict[str, Callable[[Table, Path], None]] = {"csv": csv, "xlsx": xlsx, "sav": sav, "jsonl": jsonl}
