"""The table that links pseudonyms to Prolific ids or lab codes. It is never stored, and each download is logged."""

from typing import Any

from participants.models import Identity, Study
from participants.spreadsheet import csv_bytes
from participants.versions import audit


def platform_ids_csv(study: Study, user: Any) -> bytes:
    identities = Identity.objects.filter(study=study, batch="").order_by("participant")
    rows = list(identities.values_list("participant__uid", "platform_id", "session_id", "platform_study_id"))
    audit(study, user, "downloaded platform ids", f"{len(rows)} participants")
    return csv_bytes([("participant", "platform_id", "submission_id", "platform_study_id"), *rows])
