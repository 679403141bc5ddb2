"""Joins Prolific's demographic file to the participants, whose table gains its columns as `prolific_...`."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from analysis.models import Demographics
from participants.models import Identity, Participant, Study
from participants.protocol.base import MAX_NAME
from participants.protocol.columns import IMPORTED, Column, name_part
from participants.versions import audit

MAX_COLUMNS = 300
NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?")


@dataclass(frozen=True)
class Imported:
    columns: list[Column]
    rows: dict[int, list[Any]]

    def row(self, participant: int | None) -> list[Any]:
        return self.rows.get(participant or 0) or [None] * len(self.columns)


def import_demographics(study: Study, user: Any, data: bytes, name: str) -> str:
    """Replace the rows of the people in the file, and say what happened. Raises `TableError`."""
    from analysis.exports.jobs import erase_exports
    from modelserver.tables import TableError
    from participants.prolific.submissions import read_submissions

    submissions = defaultdict(list)
    for submission in read_submissions(data, name):
        submissions[submission.platform_id].append(submission)
        if not 0 < len(submission.demographics) <= MAX_COLUMNS:
            raise TableError(
                f"{name} has {len(submission.demographics)} demographic columns; 1 to {MAX_COLUMNS} are read"
            )
    with transaction.atomic():
        # The lock makes a withdrawal come wholly before this import, or after it.
        people = study.participants.live().exclude(status="withdrawn").select_for_update(no_key=True).order_by("pk")
        present = set(people.values_list("pk", flat=True))
        identities = Identity.objects.filter(study=study, batch="").values_list(
            "participant", "platform_id", "session_id"
        )
        rows, known = [], set()
        for pk, person, session in identities:
            known.add(person)
            if pk in present and (theirs := submissions.get(person)):
                chosen = next((one for one in theirs if one.session_id == session), theirs[-1])
                # Older files repeat an id under names that we do not know.
                ids = {chosen.platform_id, chosen.session_id} - {""}
                kept = [
                    (key, None if text and any(id in text.lower() for id in ids) else text)
                    for key, text in chosen.demographics.items()
                ]
                rows.append(Demographics(participant_id=pk, values=kept))
        if not rows:
            why = "it may be another study's file" if known else "the study has no Prolific ids, or they were erased"
            raise TableError(f"Nobody in {name} is a participant of this study; {why}.")
        stored = Demographics.objects.filter(participant__study=study)
        before = dict(stored.values_list("participant", "values"))
        Demographics.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["participant"], update_fields=["values"], batch_size=500
        )
        # A newer file can revoke what an older one gave.
        if any(
            row.participant_id in before and before[row.participant_id] != list(map(list, row.values)) for row in rows
        ):
            erase_exports(study, "The demographics in it were replaced.")
        audit(study, user, "imported demographics", f"{len(rows)} participants")
    said = [f"Joined the demographics of {len(rows):,} of {len(present):,} participants."]
    if strangers := len(submissions.keys() - known):
        said.append(f"{strangers:,} in the file never arrived here.")
    return " ".join(said)


def forget_withdrawn(study: Study) -> None:
    Demographics.objects.filter(participant__study=study, participant__status="withdrawn").delete()


def imported(participants: QuerySet[Participant]) -> Imported:
    stored = Demographics.objects.filter(participant__in=participants).order_by("pk")
    people = {pk: dict(pairs) for pk, pairs in stored.values_list("participant", "values")}
    columns: dict[str, Column] = {}
    rows: dict[int, list[Any]] = {pk: [] for pk in people}
    for place, heading in enumerate(dict.fromkeys(key for cells in people.values() for key in cells), 1):
        name = (IMPORTED + name_part(heading))[: MAX_NAME - 5].rstrip("_")
        while name in columns or not name.startswith(IMPORTED):
            name = f"{name}_{place}"
        texts = [cells.get(heading) for cells in people.values()]
        numeric = all(NUMBER.fullmatch(text) for text in texts if text) and any(texts)
        detail = "From Prolific. Revoked and expired values are missing."
        columns[name] = Column(name, heading, "number" if numeric else "category", detail=detail)
        for row, text in zip(rows.values(), texts, strict=True):
            row.append(text if not (text and numeric) else float(text) if "." in text else int(text))
    return Imported(list(columns.values()), rows)
