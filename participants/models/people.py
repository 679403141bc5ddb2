"""Participants, their places in the design, and what they answered."""

import secrets
from typing import Any

from django.db import models
from django.utils import timezone

from participants.models.studies import Study, Version
lazy from participants.protocol.protocol import Protocol

MAX_EVENTS = 10_000


def new_pseudonym() -> str:
    """Starts with a letter, so that no spreadsheet reads it as a number."""
    return "p" + "".join(secrets.choice("23456789abcdefghjkmnpqrstuvwxyz") for _ in range(11))


class ParticipantQuerySet(models.QuerySet["Participant"]):
    def live(self) -> ParticipantQuerySet:
        return self.filter(mode=Participant.Mode.LIVE)

    def with_position(self) -> ParticipantQuerySet:
        return self.select_related("study", "version", "visit", "assignment").defer("version__source")


class Participant(models.Model):
    class Mode(models.TextChoices):
        LIVE = "live"
        PREVIEW = "preview"
        SIMULATED = "simulated"

    WAITING, ACTIVE = "waiting", "active"

    uid = models.CharField(max_length=12, unique=True, default=new_pseudonym)
    study = models.ForeignKey(Study, models.CASCADE, related_name="participants")
    version = models.ForeignKey(Version, models.RESTRICT, related_name="participants")
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.LIVE)
    batch = models.CharField(max_length=40, blank=True)
    """Empty for live participants. Each batch of previews or simulated people has its own assignment sequence."""
    status = models.CharField(max_length=24, default=WAITING)
    """`WAITING`, `ACTIVE`, or the kind of exit."""
    status_before_withdrawal = models.CharField(max_length=24, blank=True)
    step = models.CharField(max_length=200, blank=True)
    """The key of the present step, or of the last one reached."""
    visit = models.ForeignKey("Visit", models.SET_NULL, null=True, related_name="+")
    clock_scale = models.FloatField(default=1)
    device = models.CharField(max_length=10, blank=True)
    avatar = models.CharField(max_length=100, blank=True)
    consented_at = models.DateTimeField(null=True)
    consent_sha256 = models.CharField(max_length=64, blank=True)
    """Of the consent text as it was shown."""
    exposed = models.BooleanField(default=False)
    """They were assigned or met the model, so every exit shows the debrief."""
    arrived_at = models.DateTimeField(default=timezone.now)
    admitted_at = models.DateTimeField(null=True)
    seen_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    objects = ParticipantQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["status", "seen_at"]), models.Index(fields=["study", "arrived_at"])]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(mode="live", batch="", clock_scale=1)
                | (~models.Q(mode="live") & ~models.Q(batch="")),
                name="only_trials_have_batches",
            )
        ]

    def __str__(self) -> str:
        return self.uid

    @property
    def protocol(self) -> Protocol:
        return self.version.protocol

    @property
    def place(self) -> Assignment | None:
        return getattr(self, "assignment", None)

    @property
    def has_left(self) -> bool:
        return self.status not in (self.WAITING, self.ACTIVE)

    @property
    def exit_earned(self) -> str:
        return self.earned(self.status, self.status_before_withdrawal)

    @classmethod
    def earned(cls, status: str, before_withdrawal: str) -> str:
        """Someone who withdraws after leaving is still owed what that exit was worth."""
        return status if before_withdrawal in ("", cls.WAITING, cls.ACTIVE) else before_withdrawal

    def has_room_for_events(self) -> bool:
        return self.events.count() < MAX_EVENTS

    def log(self, kind: str, **data: Any) -> None:
        if self.has_room_for_events():
            Event.objects.create(participant=self, visit_id=self.visit_id, kind=kind, data=data)


class Identity(models.Model):
    """Who a participant is on the recruiting platform. Kept apart from the research data."""

    participant = models.OneToOneField(Participant, models.CASCADE, related_name="identity")
    study = models.ForeignKey(Study, models.CASCADE, related_name="+")
    batch = models.CharField(max_length=40, blank=True)
    platform_id = models.CharField(max_length=100)
    """A Prolific id, a lab code, or a random stand-in for someone anonymous."""
    session_id = models.CharField(max_length=100, blank=True)
    platform_study_id = models.CharField(max_length=100, blank=True)
    address_hash = models.CharField(max_length=16, blank=True, db_index=True)
    """Limits arrivals from one network address, and is erased after an hour."""
    bonus_paid = models.DecimalField(max_digits=5, decimal_places=2, default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "batch", "platform_id"], name="one_entry")]

    def __str__(self) -> str:
        return f"identity {self.pk}"


class Assignment(models.Model):
    participant = models.OneToOneField(Participant, models.CASCADE, related_name="assignment")
    sequence = models.CharField(max_length=32)
    """A hash of the study, batch and design. Cells are counted within it."""
    stratum = models.TextField(blank=True)
    number = models.PositiveIntegerField()
    """The draw's place in its stratum's sequence."""
    cell = models.CharField(max_length=250)
    orders = models.JSONField()
    replaces = models.OneToOneField("self", models.CASCADE, null=True, related_name="refill")
    """The abandoned place that this one took over."""
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["sequence", "cell"])]
        constraints = [
            models.UniqueConstraint(
                fields=["sequence", "stratum", "number"], condition=models.Q(replaces=None), name="one_draw"
            )
        ]

    def __str__(self) -> str:
        return self.cell


class Visit(models.Model):
    """One participant's time on one step. A second try at a comprehension check is a second visit."""

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="visits", db_index=False)
    key = models.CharField(max_length=200)
    attempt = models.PositiveSmallIntegerField(default=1)
    started_at = models.DateTimeField(null=True)
    """A step with a clock starts when its page is first sent."""
    ended_at = models.DateTimeField(null=True)
    deadline = models.DateTimeField(null=True)
    credited_seconds = models.FloatField(default=0)
    """Time lost to failures and put back on the clock."""
    credited_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["participant", "key", "attempt"], name="one_visit")]

    def __str__(self) -> str:
        return self.key


class Answer(models.Model):
    """Every question that was shown has a row. Of two attempts at a page, the later one counts."""

    SKIPPED, DECLINED = "skipped", "declined"

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="answers")
    visit = models.ForeignKey(Visit, models.CASCADE, related_name="answers", db_index=False)
    item = models.CharField(max_length=64)
    column = models.CharField(max_length=64)
    """The item's name, with the levels of any `repeat` around it."""
    value = models.JSONField(null=True)
    """A number, a text, a choice's value or a list of them, as given: never reversed."""
    missing = models.CharField(max_length=10, blank=True)
    other = models.TextField(blank=True)
    passed = models.BooleanField(null=True)
    """For a check."""
    position = models.PositiveSmallIntegerField()
    """Its place on the page, from 1."""
    option_order = models.JSONField(null=True)
    """For shuffled choices."""
    prompt = models.ForeignKey("Prompt", models.CASCADE, null=True, related_name="ratings")
    """For a trait rating about a design step, the prompt that was rated."""
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["visit", "item"], name="one_answer"),
            models.CheckConstraint(
                condition=models.Q(value__isnull=False, missing="")
                | (models.Q(value__isnull=True) & ~models.Q(missing="")),
                name="value_or_reason",
            ),
        ]

    def __str__(self) -> str:
        return self.column


class Event(models.Model):
    """Something that happened and has no table of its own."""

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="events", db_index=False)
    visit = models.ForeignKey(Visit, models.CASCADE, null=True, related_name="events")
    kind = models.CharField(max_length=30)
    data = models.JSONField(default=dict)
    key = models.CharField(max_length=80, null=True)  # noqa: DJ001  NULL lets the server's own events repeat.
    """From the browser, so that a batch sent twice is stored once."""
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["participant", "key"], name="one_event")]

    def __str__(self) -> str:
        return self.kind


class Uptime(models.Model):
    """One row: when a web process last reached the database."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)
