"""Tells a table's records from what people and survey tools put among them: more header rows, totals and notes."""

import re
from collections import Counter
from functools import cache

Row = tuple[int, list[str]]
"""A row's number in the file, and its cells."""

TOTAL = r"(sub-?)?totals?|sums?|means?|averages?|avg|medians?|sd|std\.?( ?dev\.?)?|stdev|mittelwert|summe|ergebnis"
POOLED = r"(all|overall|pooled|combined)( (participants|subjects|groups|conditions|sample|data))?"
AFTER = r"( ?\(.*\))?:?"
SUMMARY = re.compile(
    rf"(grand |overall )?({TOTAL}|{POOLED}|count|variance|standard (deviation|error)|gesamt|moyenne){AFTER}", re.I
)
STATISTIC = re.compile(rf"(n|m|mdn|sem?|var|iqr|range|mode|min(imum)?|max(imum)?|[27]5%|50%){AFTER}", re.I)
"""These are also names, initials and groups."""
OF_A_GROUP = re.compile(
    rf"(?=.{{0,60}} )((?P<before>.{{1,60}}?) ({TOTAL}){AFTER}|({TOTAL}):? ((of|for) )?(?P<after>[^\W\d].{{0,60}}))",
    re.I,
)
FOOTNOTE = re.compile(
    r"[*#]|(notes?|source):|(exported|generated|printed|downloaded|end of) |\(?\d+ (rows|records)", re.I
)
NOT_TEXT = re.compile(r"[-+−0-9.,%eE ]*|NaN|NA|#.*")
ROW_NUMBERS = ("", "Unnamed: 0")
QUALTRICS_LABELS = {"StartDate": "Start Date", "RecordedDate": "Recorded Date", "ResponseId": "Response ID"}


def records(header: list[str], rows: list[Row]) -> tuple[list[Row], list[int]]:
    """The records among the rows under a header, and the numbers of the rows that are totals."""
    rows = [row for row in rows[_more_header_rows(header, rows) :] if row[1] != header]
    numbered = header[0] in ROW_NUMBERS
    places = [_label_place(cells, numbered) for _, cells in rows]
    labels = [cells[place] for (_, cells), place in zip(rows, places, strict=True)]
    totals = _totals_anywhere(rows, places, labels, numbered)
    end, counts = len(rows), Counter(labels)
    for index in reversed(range(len(rows))):
        label, cells = labels[index], rows[index][1]
        note = FOOTNOTE.match(label) and sum(map(bool, cells)) == 1
        of_numbers = OF_A_GROUP.fullmatch(label) and all(map(NOT_TEXT.fullmatch, cells[places[index] + 1 :]))
        # A group that is called "average" has several rows; a line of averages has one.
        if index in totals or (counts[label] == 1 and (note or of_numbers or SUMMARY.fullmatch(label))):
            end = index
        elif counts[label] > 1 or not STATISTIC.fullmatch(label):
            break
        elif label.lower() in ("n", "m") and end == index + 1 < len(rows):
            end = index
    totals.update(range(end, len(rows)))
    return [row for index, row in enumerate(rows) if index not in totals], [rows[index][0] for index in sorted(totals)]


def _more_header_rows(header: list[str], rows: list[Row]) -> int:
    """Qualtrics puts the questions' wording under the header, and in CSV a row of import ids under that."""
    if len(rows) > 1 and any(cell.startswith('{"ImportId"') for cell in rows[1][1]):
        return 2
    return int(bool(rows) and any(pair in QUALTRICS_LABELS.items() for pair in zip(header, rows[0][1], strict=False)))


def _label_place(cells: list[str], numbered: bool) -> int:
    """The first filled cell, after any row number of pandas's or R's."""
    start = numbered and cells[0].isdigit()
    return next((place for place, cell in enumerate(cells) if cell and place >= start), 0)


def _totals_anywhere(rows: list[Row], places: list[int], labels: list[str], numbered: bool) -> set[int]:
    """The rows that cannot be records, wherever they stand."""
    forms = (SUMMARY, STATISTIC, OF_A_GROUP)
    suspect = {label for form in forms for label in filter(form.fullmatch, set(labels))}
    if not suspect:
        return set()
    others = [cells for (_, cells), label in zip(rows, labels, strict=True) if label not in suspect]

    @cache
    def values(place: int) -> set[str]:
        return {cells[place] for cells in others if place < len(cells)}

    @cache
    def holds_ids(place: int) -> bool:
        return sum(len(id) < 50 and any(map(str.isdigit, id)) for id in values(place)) > max(0.8 * len(others), 1)

    def is_total(cells: list[str], place: int) -> bool:
        label, first = cells[place], int(numbered and cells[0].isdigit())
        group = OF_A_GROUP.fullmatch(label)
        if place > first and holds_ids(first) and "" not in values(first):
            return bool(group or SUMMARY.fullmatch(label))
        if STATISTIC.fullmatch(label) and not all(map(NOT_TEXT.fullmatch, cells[place + 1 :])):
            return False
        return holds_ids(place) or bool(group and (group["before"] or group["after"]) in values(place))

    return {index for index, label in enumerate(labels) if label in suspect and is_total(rows[index][1], places[index])}
