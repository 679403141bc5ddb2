import io
import json
import re
import subprocess
import zipfile
from datetime import UTC, datetime

import pandas as pd
import pyreadstat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from analysis.exports import formats
from analysis.tables.table import Table
from participants.protocol.columns import Column
from participants.spreadsheet import csv_bytes
from tests.plugin import PROGRAMS, need

TEXTS = [
    "😀 family 👨‍👩‍👧",
    "你好，世界",
    'She said "no", twice',
    "one\n\ntwo\u2028three",
    "NA",
    "007",
    "=1+1",
    "+SUM(A1)",
    "- a list",
    "@home",
    "'=quoted",
    "-5",
    "<r>&</r>",
    "_x0041_",
    "https://example.org",
]
WHEN = datetime(2026, 3, 4, 5, 6, 7, tzinfo=UTC)
COLUMNS = [
    Column("said", "Was würden Sie sagen? " * 20, "text"),
    Column("score", "Score", values={"-3": "Worst"}),
    Column("arm", "Arm", "category", {"b": "Second", "a": "First"}),
    Column("at", "Time", "time"),
]
TABLE = Table("t", COLUMNS, [*((text, -0.25, "a", WHEN) for text in TEXTS), (None, None, "b", None)])


def unguarded(text):
    return re.sub(r"^'(?='*[-=+@\t\r])", "", text)


def sheets(path):
    book = CalamineWorkbook.from_path(path)
    return {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}


@pytest.fixture
def write(tmp_path):
    def written(format, table=TABLE):
        formats.WRITERS[format](table, path := tmp_path / f"table.{format}")
        return path

    return written


def test_csv_runs_no_formula_and_keeps_negative_numbers(write):
    path = write("csv")
    table = pd.read_csv(path, keep_default_na=False, na_values="")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert [text for text in table["said"][:-1] if text[0] in "=+-@"] == ["-5"]
    assert list(map(unguarded, table["said"][:-1])) == TEXTS
    assert (table["score"][0], table["at"][0]) == (-0.25, "2026-03-04T05:06:07.000Z")
    assert table.iloc[-1].isna().tolist() == [True, True, False, True]


@settings(max_examples=60)
@given(st.text("'=+-@\t\r\n\",1 a", min_size=1, max_size=6))
def test_removing_one_apostrophe_always_gives_the_text_back(text):
    table = pd.read_csv(io.BytesIO(csv_bytes([["a", "b"], [text, 1]])), dtype=str, keep_default_na=False)
    assert unguarded(table["a"][0]) == text


def test_r_reads_the_csv(write):
    need("R")
    script = (
        f't <- read.csv("{write("csv")}", na.strings = "", fileEncoding = "UTF-8-BOM"); cat(t$score[1], "\\n");'
        'for (text in head(t$said, -1)) cat(utf8ToInt(text), "\\n")'
    )
    output = subprocess.check_output([PROGRAMS["R"], "-e", script], env={"LC_ALL": "C.UTF-8", "PATH": "/usr/bin:/bin"})
    score, *lines = output.decode().splitlines()
    assert float(score) == -0.25
    assert [unguarded("".join(chr(int(code)) for code in line.split())) for line in lines] == TEXTS


def test_json_lines_hold_every_text_exactly(write):
    records = [json.loads(line) for line in write("jsonl").read_text().splitlines()]
    assert [record["said"] for record in records] == [*TEXTS, None]
    assert records[0] | {"said": ""} == {"said": "", "score": -0.25, "arm": "a", "at": "2026-03-04T05:06:07.000Z"}


def test_excel_holds_every_text_exactly_and_no_formula(write):
    path = write("xlsx")
    _, *rows = sheets(path)["t"]
    assert [row[0] for row in rows] == [*TEXTS, ""]
    assert rows[0][1:] == [-0.25, "a", WHEN.replace(tzinfo=None)]
    sheet = zipfile.ZipFile(path).read("xl/worksheets/sheet1.xml")
    assert b"<f>" not in sheet and b"hyperlink" not in sheet


def test_spss_has_labels_and_every_text(write):
    table, about = pyreadstat.read_sav(write("sav"))
    assert table["said"].tolist() == [*TEXTS, ""]
    assert table.iloc[0, 1:].tolist() == [-0.25, 2, pd.Timestamp("2026-03-04 05:06:07")]
    assert about.variable_value_labels == {"score": {-3: "Worst"}, "arm": {1: "Second", 2: "First"}}
    assert about.column_labels[0].startswith("Was würden") and about.column_labels[0].endswith("…")
    assert pd.isna(table["score"].iloc[-1]) and pd.isna(table["at"].iloc[-1])


@pytest.mark.parametrize("long", ["語a" * 1000, "😀 a" * 7000])
def test_no_long_text_is_cut(write, long):
    table = Table("t", COLUMNS[:2], [(long, 1), ("short", 2)])
    _, excel, _ = sheets(write("xlsx", table))["t"]
    spss = pyreadstat.read_sav(write("sav", table))[0].iloc[0].tolist()
    assert ("".join(excel[:-1]), excel[-1]) == ("".join(spss[:-1]), spss[-1]) == (long, 1)


def test_rows_beyond_a_sheet_go_on_the_next(write, monkeypatch):
    monkeypatch.setattr(formats, "SHEET_ROWS", 10)
    assert {name: len(rows) for name, rows in sheets(write("xlsx")).items()} == {"t": 11, "t 2": 7}


def test_a_table_without_rows_keeps_its_headings(write):
    empty = Table("t", COLUMNS, [])
    assert list(pd.read_csv(write("csv", empty))) == list(pyreadstat.read_sav(write("sav", empty))[0])
