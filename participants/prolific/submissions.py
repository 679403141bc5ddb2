"""Reads the file that Prolific offers as "Download demographic data": a row for each submission."""

import re
from dataclasses import dataclass

from modelserver.tables import TableError, column_key, read_table
from participants.prolific.entry import ID

PERSON, SUBMISSION, STATUS, CODE = "Participant id", "Submission id", "Status", "Completion code"
OLD_NAMES = {"session_id": SUBMISSION, "entered_code": CODE}
"""Older files' other names differ from today's only in case and underscores."""
BOOKKEEPING = re.compile(
    r"(participant|submission|session)_id|status|(completion|entered)_code|time_taken|url|prolific_score"
    r"|(total|num)_(approvals|rejections)|custom_study_tncs_accepted_at"
    r"|(started|completed|reviewed|archived)(_at)?(_date_?time)?"
)
GAPS = re.compile(r"[\s_-]+")
NOT_GIVEN = ("", "CONSENT_REVOKED", "DATA_EXPIRED")
STATUSES = (
    "RESERVED",
    "ACTIVE",
    "AWAITING REVIEW",
    "APPROVED",
    "PARTIALLY APPROVED",
    "REJECTED",
    "RETURNED",
    "SCREENED OUT",
    "TIMED OUT",
)


@dataclass(frozen=True)
class Submission:
    row: int
    """Its row in the file."""
    platform_id: str
    session_id: str
    """Both ids are in small letters, as in `Identity`. This one is empty if the file has no such column."""
    status: str
    """One of `STATUSES`, unless Prolific has added another. Empty if the file has no such column."""
    code: str | None
    """As entered, empty for NOCODE, and None if the file has no such column."""
    demographics: dict[str, str | None]
    """By the file's own column names, the same for every row. None where it is empty, revoked or expired."""


def read_submissions(data: bytes, name: str) -> list[Submission]:
    """Raises `TableError`. One person can have several submissions; a row that is repeated whole counts once."""
    table = read_table(data, name, [PERSON, SUBMISSION, STATUS, CODE, *OLD_NAMES])
    table = table.rename(columns={old: new for old, new in OLD_NAMES.items() if new not in table})
    if PERSON not in table:
        raise TableError(f'{name} has no column "{PERSON}"; use the file from "Download demographic data" on Prolific')
    demographics = [column for column in table if not BOOKKEEPING.fullmatch(column_key(column))]
    found: dict[tuple[str, str], Submission] = {}
    table, titles = table.drop_duplicates(), list(table)
    for row, values in zip(table.index.tolist(), table.to_numpy().tolist(), strict=True):
        cells, place = dict(zip(titles, values, strict=True)), f"{name} row {row}"
        person, session = _id(cells, PERSON, place), _id(cells, SUBMISSION, place)
        if earlier := found.get((person, session)):
            raise TableError(f"{name} rows {earlier.row} and {row} are one submission, but differ; keep the newer row")
        code = cells.get(CODE)
        found[person, session] = Submission(
            row,
            person,
            session,
            status=GAPS.sub(" ", cells.get(STATUS, "")).upper(),
            code="" if code and code.upper() == "NOCODE" else code,
            demographics={key: None if cells[key].upper() in NOT_GIVEN else cells[key] for key in demographics},
        )
    return list(found.values())


def _id(cells: dict[str, str], column: str, place: str) -> str:
    if column not in cells:
        return ""
    if not ID.fullmatch(value := cells[column].lower().removeprefix("'")):
        problem = f'"{cells[column][:40]}" is not a Prolific id' if value else "the cell is empty"
        raise TableError(f'{place}, column "{column}": {problem}; download the file from Prolific again')
    return value
