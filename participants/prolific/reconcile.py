"""Sets Prolific's submissions beside our records, to say whom to approve, whom to look at, and who is owed a bonus.

Pay follows the exit that someone reached. Quality signals are passed along and decide nothing, and the analysis
plan's exclusions are never read.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from decimal import ROUND_UP, Decimal
from operator import attrgetter
from typing import Any, Literal

from django.db import transaction

from modelserver.tables import TableError
from participants.links import completion_code
from participants.models import Identity, Participant, Study
from participants.prolific.exits import WAYS
from participants.prolific.submissions import STATUS, STATUSES, Submission, read_submissions
from participants.quality import Signals, signals
from participants.spreadsheet import csv_bytes
from participants.versions import audit

Verdict = Literal["approve", "review", "wait", "settled"]
PAID = ("APPROVED", "PARTIALLY APPROVED", "SCREENED OUT")
UNDER_WAY = ("ACTIVE", "RESERVED")
UNPAID = ("RETURNED", "TIMED OUT")
OUR_FAULT = ("technical", "full")
LONGEST_PAID_TIME = timedelta(hours=2)
"""Someone may have left a tab open for days before they left."""
MOST_MONEY = 100
CENT = Decimal("0.01")
LISTED_BONUSES, PAID_BONUSES = "listed bonuses", "marked bonuses as paid"
SIGNALS = [field.name for field in fields(Signals)]
COLUMNS = ["participant_id", "submission_id", "prolific_status", "participant", "exit", "list", "reason", "bonus"]
COLUMNS += SIGNALS
signals_of = attrgetter(*SIGNALS)


@dataclass(frozen=True, slots=True)
class Record:
    """Our side of a submission."""

    uid: str
    session_id: str
    exit: str
    """The one that they earned, or `waiting` or `active`."""
    code: str
    time: timedelta
    signals: Signals
    bonus_paid: Decimal


@dataclass(frozen=True, slots=True)
class Line:
    platform_id: str
    submission: Submission | None
    record: Record | None
    verdict: Verdict
    reason: str
    bonus: Decimal | None = None
    """What is still owed."""

    def row(self) -> tuple[Any, ...]:
        """In the order of `COLUMNS`."""
        submission, record = self.submission, self.record
        return (
            self.platform_id,
            *((submission.session_id, submission.status) if submission else (None, None)),
            *((record.uid, record.exit) if record else (None, None)),
            *(self.verdict, self.reason, self.bonus and str(self.bonus)),
            *(signals_of(record.signals) if record else [None] * len(SIGNALS)),
        )

    def to_json(self) -> dict[str, Any]:
        return dict(zip(COLUMNS, self.row(), strict=True))


@dataclass(frozen=True)
class Reconciliation:
    lines: list[Line]
    bonuses_listed_before: datetime | None
    """When a list was last made, unless one has been marked as paid since."""

    def on(self, verdict: Verdict) -> list[Line]:
        return [line for line in self.lines if line.verdict == verdict]

    @property
    def counts(self) -> Counter[str]:
        return Counter(line.verdict for line in self.lines)

    @property
    def approve_list(self) -> str:
        """For Prolific's "Bulk approve"."""
        return ",".join(line.platform_id for line in self.on("approve"))

    @property
    def bonus_list(self) -> str:
        """For Prolific's "Bulk bonus payment"."""
        return "\n".join(f"{line.platform_id},{line.bonus}" for line in self.lines if line.bonus)

    @property
    def bonus_total(self) -> Decimal:
        return sum((line.bonus for line in self.lines if line.bonus), Decimal("0.00"))

    @property
    def totals_once_paid(self) -> dict[str, Decimal]:
        """For `mark_paid`."""
        owed = ((line.platform_id, line.bonus, line.record) for line in self.lines)
        return {person: bonus + record.bonus_paid for person, bonus, record in owed if bonus and record}

    def csv(self) -> bytes:
        return csv_bytes([COLUMNS, *(line.row() for line in self.lines)])


def read_money(text: str) -> Decimal | None:
    """An amount in pounds or dollars, or None for nothing. Raises `ValueError`."""
    if not (text := text.strip()):
        return None
    match = re.fullmatch(r"[£$]? ?(\d{1,3}([.,]\d{1,2})?|[.,]\d{1,2})", text, re.ASCII)
    if not match or (amount := Decimal(match[1].replace(",", "."))) >= MOST_MONEY:
        raise ValueError(f'"{text[:20]}" is not an amount under {MOST_MONEY} in pounds or dollars, such as 1.50')
    return amount.quantize(CENT) or None


def reconcile(
    study: Study, user: Any, data: bytes, name: str, bonus: Decimal | None = None, hourly: Decimal | None = None
) -> Reconciliation:
    """`bonus` is for each completer, and `hourly` for time that we wasted. Raises `TableError`."""
    by_person = defaultdict(list)
    for submission in read_submissions(data, name):
        if not submission.status:
            raise TableError(f'{name} row {submission.row} has no "{STATUS}"; download the file from Prolific again')
        by_person[submission.platform_id].append(submission)
    if not by_person:
        raise TableError(f"{name} has a header, but no submissions.")
    if not (records := _records(study)):
        raise TableError("This study has no Prolific ids: nobody has arrived, or the retention period has erased them.")
    if records.keys().isdisjoint(by_person):
        raise TableError(f"Nobody in {name} took part in this study; it may be another study's file.")
    lines = [
        line
        for person in sorted({*by_person, *records})
        for line in _lines(person, by_person[person], records.get(person), bonus, hourly)
    ]
    last = study.audit.filter(action__in=(LISTED_BONUSES, PAID_BONUSES)).order_by("pk").last()
    found = Reconciliation(lines, last.at if last and last.action == LISTED_BONUSES else None)
    audit(study, user, "reconciled", f"{found.counts['approve']} to approve, {found.counts['review']} to review")
    if found.bonus_total:
        audit(study, user, LISTED_BONUSES, f"{found.bonus_total} in all")
    return found


@transaction.atomic
def mark_paid(study: Study, user: Any, totals: dict[str, Decimal]) -> None:
    """Record each person's bonus so far. These are totals, so marking one list twice changes nothing."""
    people = defaultdict(list)
    for person, total in totals.items():
        people[total].append(person)
    real = Identity.objects.filter(study=study, batch="")
    count = sum(
        real.filter(platform_id__in=ids, bonus_paid__lt=total).update(bonus_paid=total) for total, ids in people.items()
    )
    audit(study, user, PAID_BONUSES, f"{count} people")


def _records(study: Study) -> dict[str, Record]:
    people, versions = study.participants.live(), study.versions.in_bulk()
    quality, codes, records = signals(people), {}, {}
    known = people.filter(identity__session_id__gt="").values_list(
        *("pk", "uid", "version", "status", "status_before_withdrawal", "arrived_at", "ended_at"),
        *("identity__platform_id", "identity__session_id", "identity__bonus_paid"),
    )
    for pk, uid, version, status, earlier, arrived, ended, platform_id, session_id, bonus_paid in known:
        exit = Participant.earned(status, earlier)
        if (version, exit) not in codes:
            codes[version, exit] = completion_code(versions[version], exit)
        time, theirs = (ended or arrived) - arrived, quality.get(pk) or Signals()
        records[platform_id] = Record(uid, session_id, exit, codes[version, exit], time, theirs, bonus_paid)
    return records


def _lines(
    person: str, submissions: list[Submission], record: Record | None, bonus: Decimal | None, hourly: Decimal | None
) -> Iterator[Line]:
    if not submissions and record and record.exit in ("completed", "technical"):
        yield Line(person, None, record, "review", f"{_story(record)}, but is not in the file, which may be too old.")
    paid = any(one.status in PAID for one in submissions)
    for submission in submissions:
        matches = record is not None and submission.session_id in (record.session_id, "")
        verdict, reason = _judge(submission, record, matches, len(submissions) > 1, paid)
        amount = None
        if record and matches and record.exit == "completed":
            amount = bonus if verdict == "approve" or submission.status in PAID else None
        elif record and matches and hourly and record.exit in OUR_FAULT and submission.status in UNPAID and not paid:
            hours = Decimal(min(record.time, LONGEST_PAID_TIME).seconds) / 3600
            amount = (hourly * hours).quantize(CENT, ROUND_UP) or None
        owed = amount - record.bonus_paid if record and amount and amount > record.bonus_paid else None
        yield Line(person, submission, record, verdict, reason, owed)


def _judge(
    submission: Submission, record: Record | None, matches: bool, several: bool, paid: bool
) -> tuple[Verdict, str]:
    status, story = submission.status, _story(record)
    finished = record is not None and record.exit == "completed"
    if status not in STATUSES:
        return "review", f"{story}. The status {status[:40]!r} is not one that is known here."
    if status in PAID:
        return "settled", f"{story}. Paid already."
    if status == "AWAITING REVIEW":
        if record and not matches:
            return "review", f"{story}, under another submission."
        if not (record and finished):
            return "review", f"{story}, and submitted {_code_given(submission, record)}."
        if several:
            return "review", f"{story}. They have several submissions, so approve this one by hand."
        own_code = submission.code is None or submission.code.casefold() == record.code.casefold()
        return "approve", f"{story}." if own_code else f"{story}, though they gave {_code_given(submission, record)}."
    if finished and matches and not paid:
        return "review", f"{story}, but is {status.lower()} on Prolific, and so unpaid."
    if status in UNDER_WAY:
        return "wait", f"{story}. Still open on Prolific."
    if record and matches and record.exit == "technical" and not paid:
        return "review", f"{story}, and is unpaid. Their time can be paid as a bonus."
    return "settled", f"{story}. {status.capitalize()} on Prolific."


def _story(record: Record | None) -> str:
    if record is None:
        return "Never arrived here"
    unfinished = {Participant.WAITING: "Got no further than the waiting room", Participant.ACTIVE: "Has not finished"}
    return unfinished.get(record.exit) or next(way.who for exit, way in WAYS.items() if exit == record.exit)


def _code_given(submission: Submission, record: Record | None) -> str:
    if submission.code is None:
        return "it for review"
    if not submission.code:
        return "no code"
    if record and submission.code.casefold() == record.code.casefold():
        return "that exit's code"
    return "an unexpected code"


def remarks(quality: Signals) -> list[str]:
    """The signals that are out of the ordinary, in words."""
    quick = quality.time_ratio is not None and quality.time_ratio < 0.5
    found = {
        f"attention checks failed: {quality.attention_failed}": quality.attention_failed,
        f"{quality.time_ratio or 0:.0%} of the usual time": quick,
        f"pages straight-lined: {quality.straight_lined_pages}": quality.straight_lined_pages,
        f"{quality.pasted_characters:,} characters pasted": quality.pastes,
        f"large inserts: {quality.large_inserts}": quality.large_inserts,
        f"{quality.seconds_away / 60:.0f} min in other tabs": quality.seconds_away >= 60,
    }
    return [words for words, present in found.items() if present]
