import csv
import io
import math

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from modelserver import tables
from modelserver.tables import TableError, read_numbers, read_table

CLEAN = "id,group,score\n007,café,1.5\n008,NA,-2\n009,b,\n"


def workbook(*sheets, merge=None):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            if merge:
                sheet.merge_range(merge, "")
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(number, 0, row)
    return buffer.getvalue()


def numbers(*cells, other=""):
    text = "x;y\n" + "".join(f"{cell};{other or 1}\n" for cell in cells)
    return read_numbers(read_table(text.encode(), "t.csv"), "x").tolist()


ROWS = [["id", "group", "score"], ["007", "café", 1.5], ["008", "NA", -2], ["009", "b"]]
SEMICOLONS = CLEAN.replace(",", ";").replace("1.5", "1,5")


@pytest.mark.parametrize("expect", [(), ("score", "group")])
@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", " , ").encode(),
        CLEAN.replace("\n", ",,\n").encode(),
        f"sep=;\n{SEMICOLONS}".encode(),
        f"Trust study, wave 2;;\n;;\n{SEMICOLONS};;\nTotal;;-0,5\nNote: made up\n".encode(),
        CLEAN.replace("008", "\nid,group,score\n008").encode(),
        CLEAN.replace("007", 'Your id,Your group,Your score\n"{""ImportId"":""1""}",x,y\n007').encode(),
        f"{CLEAN}N,,2\nMean,,-0.25\nSD,,2.47\nMax,,1.5\n".encode(),
        f"{CLEAN}count,,2\nmean,,-0.25\nstd,,2.47\nmin,,-2\n25%,,-1.1\n50%,,-0.25\n".encode(),
        CLEAN.replace("007", "All participants,,-0.25\n007").replace("009", "Mean of NA,,-2\n009").encode(),
        (CLEAN.replace("008", ",Mean,1.5\n008") + ",Mean,-2\n,Pooled,-0.25\n").encode(),
        workbook([["Trust study"], [], *ROWS, [], ["Mean", None, -0.25]]),
        workbook([], [[None, *row] for row in ROWS]),
    ],
    ids=range(16),
)
def test_a_table_reads_the_same_however_it_was_saved(data, expect):
    table = read_table(data, "t", expect)
    assert list(table.columns) == ["id", "group", "score"]
    assert table[["id", "group"]].to_numpy().tolist() == [["007", "café"], ["008", "NA"], ["009", "b"]]
    assert read_numbers(table, "score").tolist() == pytest.approx([1.5, -2, math.nan], nan_ok=True)


def test_expected_columns_find_the_sheet_and_keep_the_callers_spelling():
    data = workbook([["About"], ["A study"]], [["ID", "Post Trust "], [1, 5]])
    assert read_table(data, "t.xlsx", ["post_trust"]).to_dict("index") == {2: {"ID": "1", "post_trust": "5"}}


def test_merged_cells_belong_to_each_row():
    data = workbook([["group", "score"], ["a", 1.234], [None, 2], ["b", 3]], merge="A2:A3")
    table = read_table(data, "t.xlsx")
    assert table["group"].tolist() == ["a", "a", "b"]
    assert read_numbers(table, "score").tolist() == [1.234, 2, 3]


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("skill,score\nhigh,3\naverage,1\naverage,2", []),
        ("id,skill,score\n1,high,3\n2,low,1\n3,average,2", []),
        ("name,score\nAda,3\nSD,1\nBo,2\nMax,2", []),
        ("id,score\nAB 01,3\nSD 02,1\nCD 03,2\ntext 04,2\ncombined 05,2", []),
        (",skill,score\n0,high,3\n1,average,1\n2,high,2\n3,average,2", []),
        ("arm,score\na,1\na,2\na Total,3\nb,1\nb,2\nb Total,3\nGrand Total,6", [4, 7, 8]),
        ("arm,score\na,1\na,2\nb,1\nb,2\nPooled,1.5\nSE,0.3\nN,4", [6, 7, 8]),
        (",id,score\n0,p1,1\n1,p2,2\n2,Total,3", [4]),
    ],
)
def test_totals_are_told_from_people_and_groups_with_such_names(text, totals):
    table = read_table(text.encode(), "t.csv")
    assert (table.attrs["totals"], len(table)) == (totals, text.count("\n") - len(totals))


def test_qualtricss_workbook_has_one_more_header_row():
    data = workbook([["ResponseId", "Q1"], ["Response ID", "Do you trust it?"], ["R_1", 5]])
    assert read_table(data, "t.xlsx", ["Q1"])["Q1"].tolist() == ["5"]


def test_a_cell_can_hold_a_long_transcript():
    assert len(read_table(b"id,chat\n1," + b"x" * 200_000, "t.csv")["chat"][2]) == 200_000


@pytest.mark.parametrize(
    ("cells", "other", "expected"),
    [
        (["1,234", "0,5"], "", [1.234, 0.5]),
        (["1,234", "0.5"], "", [1234, 0.5]),
        (["1.234", "987"], "0,5", [1234, 987]),
        (["1.234", "987"], "2,5", [1234, 987]),
        (["1.234", "987"], "1,3", [1.234, 987]),
        (["1.234"], "", [1.234]),
        (["1 500,125", "1'500.125"], "", [1500.125, 1500.125]),
        (["1.234,5", "1 234,5", "1'234.5", "1,234,567"], "", [1234.5, 1234.5, 1234.5, 1234567]),
        (["−1.5", "+2", "1E-3", ".5", "４", "TRUE"], "", [-1.5, 2, 0.001, 0.5, 4, 1]),
        (["12,5 %", "0"], "", [0.125, 0]),
        (["NA", "n/a", "#N/A", "#DIV/0!", "undefined", "CONSENT_REVOKED", "DATA_EXPIRED"], "", [math.nan] * 7),
    ],
)
def test_numbers(cells, other, expected):
    assert numbers(*cells, other=other) == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1", "1,234"], 'row 3, column "x": "1,234" could have a decimal mark or a thousands separator'),
        (["1", "five"], 'row 3, column "x": "five" is not a number'),
        (["inf"], "is not a number"),
        (["1e999"], "is too large"),
        (["50%", "40"], '"40" has no % sign'),
    ],
)
def test_doubtful_numbers_are_refused_with_their_place(cells, message):
    with pytest.raises(TableError, match=message):
        numbers(*cells)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"id,score\n1,2\n2,1,5\n3,4\n", "row 3 has 3 cells, but the header in row 1 has 2"),
        (b'id,score\n1,"2\n2,3\n', "row 2 opens a quote that is never closed"),
        (b"score,Score ,score\n1,2,3\n", 'two columns named "score"'),
        (b"\x89PNG\r\n\x1a\n\0\0", "neither text nor a workbook"),
        (b"PK\x03\x04 cut short", "cannot be opened as a workbook"),
        (workbook([["score"], [1]], [["score"], [2]]), 'same columns on sheets "Sheet1" and "Sheet2"'),
        (workbook({0: ["score"], 1_000_000: [None] * 16_000 + [1]}), "spans more than 10,000,000 cells"),
    ],
    ids=range(8),
)
def test_unreadable_files_are_refused_with_the_cause(data, message):
    with pytest.raises(TableError, match=message):
        read_table(data, "t", ["score"])


def test_a_file_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(tables, "MAX_BYTES", 10)
    with pytest.raises(TableError, match="larger than"):
        read_table(CLEAN.encode(), "t.csv")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0")), min_size=1), st.sampled_from(",;\t"))
def test_any_text_comes_back_as_typed(texts, separator):
    texts, buffer = [f"<{text}>" for text in [*texts, "邓甸肺懊−"]], io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    assert read_table(buffer.getvalue().encode(), "t.csv", ["id", "text"])["text"].tolist() == texts
