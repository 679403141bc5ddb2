"""Writes CSV that a spreadsheet opens as UTF-8 and in which it runs no formula."""

import csv
import io
import re
from collections.abc import Iterable
from typing import IO

# Apostrophes before the sign count too, so that removing one always gives the text back.
FORMULA = re.compile(r"(?![-+][0-9]+(\.[0-9]+)?\Z)'*[-=+@\t\r]")
GUARDED = re.compile(r"^'(?='*[-=+@\t\r])")
"""The apostrophe to remove on reading."""


def write_csv(rows: Iterable[Iterable[object]], file: IO[bytes]) -> None:
    """Text that would run as a formula gets an apostrophe in front. None is an empty cell."""
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    runs = FORMULA.match
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and runs(cell) else cell for cell in row] for row in rows
    )
    text.detach()


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    file = io.BytesIO()
    write_csv(rows, file)
    return file.getvalue()
