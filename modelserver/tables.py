"""Reads a table from CSV or Excel, as people really save it.

`read_table` gives every cell as text, so that an id such as 007 or an answer such as NA stays as it was typed.
`read_numbers` turns one of its columns into numbers.
"""

import codecs
import csv
import io
import itertools
import math
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Collection, Iterable
from datetime import datetime, time

import pandas as pd
from bs4.dammit import UnicodeDammit
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from modelserver.table_rows import Row, records

MAX_BYTES = 50 * 2**20
MAX_CELLS = 10_000_000
HEADER_SEARCH_ROWS = 50
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MISSING = frozenset(
    {"", ".", "-", "–", "—", "na", "n/a", "n.a.", "<na>", "#n/a", "#null!", "nan", "null", "none", "missing"}
    | {"#div/0!", "#value!", "#num!", "#ref!", "#name?", "undefined", "consent_revoked", "data_expired"}
)
CHOICES = re.compile(r"([1-9][0-9]?),([1-9][0-9]?)")
FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})([0-9]{1,7})"[^<>/]*>')
FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
EITHER_MARK = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
NUMBER_FORMS = {
    mark: re.compile(
        rf"[+-]?(([0-9]+|[1-9][0-9]{{0,2}}(?P<gap>[{group} '’])[0-9]{{3}}((?P=gap)[0-9]{{3}})*)"
        rf"([{mark}][0-9]*)?|[{mark}][0-9]+)(e[+-]?[0-9]+)?"
    )
    for mark, group in (".,", ",.")
}

# A transcript can pass the reader's own limit for one cell.
csv.field_size_limit(2 * MAX_BYTES)


class TableError(ValueError):
    """The file cannot be read. The message says where, and what to do."""


def column_key(name: str) -> str:
    """The form in which column names are compared: "Post trust " is post_trust."""
    return re.sub(r"[\s_]+", "_", name.translate(FULL_WIDTH).strip()).casefold()


def read_table(data: bytes, name: str, expect: Collection[str] = ()) -> pd.DataFrame:
    """The table in a file's bytes, as trimmed text with "" for an empty cell, indexed by row number in the file.

    `name` is for messages. `expect` lists the columns that the caller looks for: they help to find the header and
    the sheet, and come back spelled as given. Whether they are all there is for the caller to check.
    `attrs["totals"]` has the numbers of the rows that were passed over as totals or notes.
    """
    if len(data) > MAX_BYTES:
        raise TableError(f"{name} is larger than {MAX_BYTES // 2**20} MB; remove the columns that are not needed")
    if not data.removeprefix(codecs.BOM_UTF8):
        raise TableError(f"{name} is empty")
    wanted = {column_key(column): column for column in expect}
    read = _workbook_rows if data.startswith(WORKBOOK_SIGNATURES) else _text_rows
    rows = read(data, name, wanted)
    if not rows:
        raise TableError(f"{name} has only empty rows")
    start = _find_header(rows, wanted)[1]
    header = rows[start][1]
    body, totals = records(header, rows[start + 1 :])
    if len(header) * len(body) > MAX_CELLS:
        raise TableError(f"{name} has more than {MAX_CELLS:,} cells; remove the columns that are not needed")
    for number, cells in body:
        if read is _text_rows and any(cells[len(header) :]):
            raise TableError(
                f"{name} row {number} has {len(cells)} cells, but the header in row {rows[start][0]} has "
                f"{len(header)}; put quotes around values that contain the separator"
            )
    table = pd.DataFrame(
        [(cells + [""] * len(header))[: len(header)] for _, cells in body],
        index=pd.Index([number for number, _ in body], name="row"),
        columns=_column_names(header, wanted, name),
        dtype=object,
    )
    table = table.loc[:, [bool(title) or any(table[column]) for title, column in zip(header, table, strict=True)]]
    table.attrs |= {"name": name, "totals": totals}
    return table


def read_numbers(table: pd.DataFrame, column: str) -> pd.Series:
    """A column of `read_table` as floats, with NaN for an empty cell or a mark such as NA."""
    cells = table[column]
    spellings = {cell: _plain(cell) for cell in cells.unique()}
    marks: set[str] = set()
    if any(EITHER_MARK.fullmatch(text.removesuffix("%").strip()) for text in spellings.values()):
        marks = _decimal_marks(spellings) or _marks_elsewhere(table) or {"none"}
    percentages = any(text.endswith("%") for text in spellings.values())
    values = {}
    for cell, text in spellings.items():
        try:
            values[cell] = _number(text, marks)
            if percentages and not text.endswith("%") and abs(values[cell]) > 0:
                raise ValueError("has no % sign, as other cells of the column do; write them all one way")
        except ValueError as error:
            place = f'{table.attrs.get("name", "the table")} row {(cells == cell).idxmax()}, column "{column}"'
            raise TableError(f'{place}: "{cell[:60]}" {error}') from None
    return cells.map(values).astype(float)


def _plain(cell: str) -> str:
    return " ".join(cell.split()).translate(FULL_WIDTH).lower().replace("−", "-").removeprefix("'")


def _decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that these cells use beyond doubt: 0,5 shows a decimal comma, and 1,234 shows nothing."""
    marks = set()
    for text in map(_plain, cells):
        fitting = [mark for mark, form in NUMBER_FORMS.items() if form.fullmatch(text)]
        if len(fitting) == 1:
            marks.add(fitting[0])
    return marks


def _marks_elsewhere(table: pd.DataFrame) -> set[str]:
    """The marks that the table's columns of numbers show."""
    marks: set[str] = set()
    for title in table:
        cells = table[title].unique()
        given = (text for text in map(_plain, cells) if text not in MISSING)
        if all(any(form.fullmatch(text) for form in NUMBER_FORMS.values()) for text in given):
            marks |= set() if _ticked_choices(cells) else _decimal_marks(cells)
    return marks


def _ticked_choices(cells: Iterable[str]) -> bool:
    """Survey tools write choices 1 and 3 as "1,3", always rising. A column of halves is not that."""
    pairs = [CHOICES.fullmatch(cell) for cell in cells if "," in cell]
    return all(pair and int(pair[1]) < int(pair[2]) for pair in pairs) and any(p and p[2] != "5" for p in pairs)


def _number(text: str, marks: set[str]) -> float:
    if text in MISSING:
        return math.nan
    if text in ("true", "false"):
        return float(text == "true")
    if text.endswith("%") and text.rstrip("% "):
        return _number(text.rstrip("% "), marks) / 100
    fitting = [mark for mark, form in NUMBER_FORMS.items() if form.fullmatch(text)]
    if EITHER_MARK.fullmatch(text):
        fitting = ["."] if marks == {"none"} and "." in text else [mark for mark in fitting if marks == {mark}]
        if not fitting:
            raise ValueError("could have a decimal mark or a thousands separator; save numbers as 1234 or 1.2340")
    if not fitting:
        raise ValueError("is not a number; correct it, or empty the cell if the value is missing")
    value = float(re.sub(rf"[^0-9e+{fitting[0]}-]", "", text).replace(",", "."))
    if not math.isfinite(value):
        raise ValueError("is too large a number")
    return value


def _text_rows(data: bytes, name: str, wanted: Collection[str]) -> list[Row]:
    # By byte-order mark, else UTF-8, else what Excel writes on Windows. Statistical guessers misread short UTF-8.
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise TableError(f'{name} is neither text nor a workbook; save it as "CSV UTF-8" or as .xlsx')
    separator = max(",;\t|", key=lambda mark: _find_header(_split(text, mark, name, whole=False), wanted)[0])
    return _split(text, separator, name, whole=True)


def _split(text: str, separator: str, name: str, whole: bool) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    rows, number = [], 1
    for cells in reader if whole else itertools.islice(reader, 2 * HEADER_SEARCH_ROWS):
        rows.append((number, [_trimmed(cell) for cell in cells]))
        number = reader.line_num + 1
    if whole and rows and _ends_inside_quotes(text, separator, rows[-1][0]):
        raise TableError(f"{name} row {rows[-1][0]} opens a quote that is never closed")
    return [row for row in rows if any(row[1])]


def _ends_inside_quotes(text: str, separator: str, last_row: int) -> bool:
    """An open quote swallows the rest of the file, and so would swallow one more line too."""
    rest = itertools.chain(itertools.islice(io.StringIO(text, newline=""), last_row - 1, None), ["end"])
    return len(list(csv.reader(rest, delimiter=separator, skipinitialspace=True))) == 1


def _trimmed(cell: str) -> str:
    return cell.strip().strip("\ufeff\u200b").strip()


def _workbook_rows(data: bytes, name: str, wanted: Collection[str]) -> list[Row]:
    sheets = {}
    try:
        if data.startswith(b"PK"):
            _check_workbook_size(zipfile.ZipFile(io.BytesIO(data)), name)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                # The reader has no merged cells for OpenDocument, whose archive begins with this part.
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=b"mimetype" not in data[:40])
                sheets[about.name] = _sheet_rows(sheet)
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise TableError(f"{name} cannot be opened as a workbook ({error}); save it as .xlsx or CSV") from None
    found = {title: _find_header(rows, wanted)[0][0] for title, rows in sheets.items() if rows}
    best = [title for title in found if found[title] == max(found.values())]
    if len(best) > 1 and found[best[0]] and sheets[best[0]] != sheets[best[1]]:
        raise TableError(f'{name} has the same columns on sheets "{best[0]}" and "{best[1]}"; keep only one of them')
    return sheets[best[0]] if best else []


def _check_workbook_size(archive: zipfile.ZipFile, name: str) -> None:
    """The reader sets aside memory for the whole rectangle, so one stray cell in a far corner would exhaust it."""
    if sum(part.file_size for part in archive.filelist) > 4 * MAX_BYTES:
        raise TableError(f"{name} unpacks to more than {4 * MAX_BYTES // 2**20} MB; save the one sheet as CSV")
    for part in (part for part in archive.namelist() if "worksheets/" in part):
        height = width = 0
        for cell in FILLED_CELL.finditer(archive.read(part)):
            height = max(height, int(cell[2]))
            width = max(width, sum((letter - 64) * 26**power for power, letter in enumerate(reversed(cell[1]))))
            if height * width > MAX_CELLS:
                place = (cell[1] + cell[2]).decode()
                raise TableError(f"{name} spans more than {MAX_CELLS:,} cells, up to {place}; delete stray cells")


def _sheet_rows(sheet: CalamineSheet) -> list[Row]:
    grid = [[_cell_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    # A value in cells that are merged downwards, such as a group's name, belongs to each of their rows.
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in grid[top + 1 : bottom + 1]:
            if any(row) and column < len(row):
                row[column] = grid[top][column]
    return [row for row in enumerate(grid, 1) if any(row[1])]


def _cell_text(cell: object) -> str:
    if isinstance(cell, float):
        text = str(int(cell)) if cell.is_integer() else repr(cell)
        # A stored number is beyond doubt, so it must not look like 1.234 with a thousands separator.
        return text + "0" if EITHER_MARK.fullmatch(text) else text
    if isinstance(cell, datetime | time):
        return cell.isoformat()
    return _trimmed(str(cell))


def _find_header(rows: list[Row], wanted: Collection[str]) -> tuple[tuple[int, int], int]:
    """How well the rows read as a table, and the header's place: titles and notes above it fill fewer cells."""
    top = [cells for _, cells in rows[:HEADER_SEARCH_ROWS]]
    if not top:
        return (0, 0), 0
    hits = [len({column_key(cell) for cell in cells}.intersection(wanted)) for cells in top]
    filled = [sum(map(bool, cells)) for cells in top]
    usual = Counter(reversed(filled)).most_common(1)[0][0]
    if max(hits):
        start = max(range(len(top)), key=lambda index: (hits[index], filled[index] >= usual * 0.6))
    else:
        start = next(index for index, count in enumerate(filled) if count >= usual * 0.6)
    width = len(top[start])
    return (max(hits), sum(len(cells) == width for cells in top[start:]) * (width - 1)), start


def _column_names(header: list[str], wanted: dict[str, str], name: str) -> list[str]:
    exact = set(wanted.values()).intersection(header)
    names: dict[str, None] = {}
    for place, title in enumerate(header, 1):
        spelled = wanted.get(column_key(title), title)
        column = title if spelled in exact else spelled
        if column in names and column in wanted.values():
            raise TableError(f'{name} has two columns named "{column}"; rename one of them')
        names[column if column and column not in names else f"{column} (column {place})".strip()] = None
    return list(names)
