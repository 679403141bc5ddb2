"""Joins Prolific's demographic file to the participants, whose table gains its columns as `prolific_...`."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
lazy import pandas as pd

from analysis.exports.jobs import erase_exports
from analysis.models import Demographics
from participants.models import Identity, Participant, Study
from participants.protocol.base import MAX_NAME
from participants.protocol.columns import IMPORTED, Column, name_part
from participants.versions import audit
lazy from modelserver.tables import TableError, read_numbers
lazy from participants.prolific.submissions import Submission, read_submissions

MAX_COLUMNS = 300
NO_QUANTITY = re.compile(r"0[0-9].*|[0-9]{16,}|none|true|false|.*%", re.I)
"""Postcodes, long ids and words, which would lose their meaning as numbers."""


@dataclass(frozen=True)
class Imported:
    columns: list[Column]
    rows: dict[int, list[Any]]

    def row(self, participant: int | None) -> list[Any]:
        return self.rows.get(participant or 0) or [None] * len(self.columns)


def import_demographics(study: Study, user: Any, data: bytes, name: str) -> str:
    """Replace the rows of the people in the file, and say what happened. Raises `TableError`."""
    submissions = defaultdict(list)
    for submission in read_submissions(data, name):
        submissions[submission.platform_id].append(submission)
        if not 0 < (count := len(submission.demographics)) <= MAX_COLUMNS:
            raise TableError(f"{name} has {count} demographic columns; 1 to {MAX_COLUMNS} are read")
    return _store(study, user, submissions, name)


@transaction.atomic
def _store(study: Study, user: Any, submissions: dict[str, list[Submission]], name: str) -> str:
    # The lock makes a withdrawal come wholly before this import, or after it.
    people = study.participants.live().exclude(status="withdrawn").select_for_update(no_key=True).order_by("pk")
    present = set(people.values_list("pk", flat=True))
    ids = list(Identity.objects.filter(study=study, batch="").values_list("participant", "platform_id", "session_id"))
    chosen = {
        pk: next((one for one in theirs if one.session_id == session), theirs[-1])
        for pk, person, session in ids
        if pk in present and (theirs := submissions.get(person))
    }
    if not chosen:
        why = "it may be another study's file" if ids else "the study has no Prolific ids, or they were erased"
        raise TableError(f"Nobody in {name} is a participant of this study; {why}.")
    rows = dict(zip(chosen, _rows(list(chosen.values())), strict=True))
    before = dict(Demographics.objects.filter(participant__study=study).values_list("participant", "values"))
    Demographics.objects.bulk_create(
        (Demographics(participant_id=pk, values=row) for pk, row in rows.items()),
        update_conflicts=True,
        unique_fields=["participant"],
        update_fields=["values"],
        batch_size=500,
    )
    # A newer file can revoke what an older one gave.
    if any(before.get(pk, row) != row for pk, row in rows.items()):
        erase_exports(study, "The demographics in it were replaced.")
    audit(study, user, "imported demographics", f"{len(rows)} participants")
    said = f"Joined the demographics of {len(rows):,} of {len(present):,} participants."
    strangers = len(submissions.keys() - {person for _, person, _ in ids})
    return said + f" {strangers:,} in the file never arrived here." * bool(strangers)


def _rows(submissions: list[Submission]) -> list[list[list[Any]]]:
    """A column is stored as numbers if all of it reads as numbers. One that repeats a platform id is left out."""
    cells = pd.DataFrame([{key: text or "" for key, text in one.demographics.items()} for one in submissions])
    columns: dict[str, list[Any]] = {}
    for heading in cells:
        texts = cells[heading].tolist()
        pairs = zip(submissions, texts, strict=True)
        if any(id and id in text.lower() for one, text in pairs for id in (one.platform_id, one.session_id)):
            continue
        try:
            numbers = [] if any(map(NO_QUANTITY.fullmatch, texts)) else read_numbers(cells, heading).tolist()
        except TableError:
            numbers = []
        whole = [None if math.isnan(value) else int(value) if value.is_integer() else value for value in numbers]
        columns[heading] = whole or [text or None for text in texts]
    return [[[heading, values[place]] for heading, values in columns.items()] for place in range(len(submissions))]


def forget_withdrawn(study: Study) -> None:
    Demographics.objects.filter(participant__study=study, participant__status="withdrawn").delete()


def imported(participants: QuerySet[Participant]) -> Imported:
    stored = Demographics.objects.filter(participant__in=participants).order_by("pk")
    people = {pk: dict(pairs) for pk, pairs in stored.values_list("participant", "values")}
    columns: dict[str, Column] = {}
    rows: dict[int, list[Any]] = {pk: [] for pk in people}
    for place, heading in enumerate(dict.fromkeys(key for cells in people.values() for key in cells), 1):
        name = (IMPORTED + name_part(heading))[: MAX_NAME - 9].rstrip("_")
        while name in columns or not name.startswith(IMPORTED):
            name = f"{name}_{place}"
        values = [cells.get(heading) for cells in people.values()]
        numeric = not any(isinstance(value, str) for value in values)
        detail = "From Prolific. Revoked and expired values are missing."
        columns[name] = Column(name, heading, "number" if numeric else "category", detail=detail)
        for row, value in zip(rows.values(), values, strict=True):
            row.append(value if numeric or value is None else str(value))
    return Imported(list(columns.values()), rows)
