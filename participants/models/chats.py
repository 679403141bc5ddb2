"""Prompts, turns and readings. Revising or regenerating adds rows and overwrites none."""

from django.db import models
from django.utils import timezone

from participants.models.people import Participant, Visit
from participants.models.studies import Pack


class Prompt(models.Model):
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="prompts")
    visit = models.ForeignKey(Visit, models.CASCADE, related_name="prompts")
    text = models.TextField()
    given = models.BooleanField(default=False)
    """From the study file, not the participant."""
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"prompt {self.pk}"


class Check(models.Model):
    """One press of "Check persona". A prompt is scored once, however often it is checked."""

    visit = models.ForeignKey(Visit, models.CASCADE, related_name="checks", db_index=False)
    prompt = models.ForeignKey(Prompt, models.CASCADE, related_name="checks")
    key = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["visit", "key"], name="one_check")]

    def __str__(self) -> str:
        return f"check {self.pk}"


class Conversation(models.Model):
    visit = models.ForeignKey(Visit, models.CASCADE, related_name="conversations", db_index=False)
    prompt = models.ForeignKey(Prompt, models.CASCADE, related_name="conversations")
    number = models.PositiveSmallIntegerField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["visit", "number"], name="one_conversation")]

    def __str__(self) -> str:
        return f"conversation {self.number}"


class Turn(models.Model):
    """One request to the model: a prompt's score, or one version of the reply to a message."""

    SCORE, REPLY = "score", "reply"
    PENDING, DONE, FAILED = "pending", "done", "failed"

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="turns")
    visit = models.ForeignKey(Visit, models.CASCADE, related_name="turns")
    prompt = models.ForeignKey(Prompt, models.CASCADE, related_name="turns")
    kind = models.CharField(max_length=5)
    conversation = models.ForeignKey(Conversation, models.CASCADE, null=True, related_name="turns")
    key = models.CharField(max_length=64, blank=True)
    """From the browser, so that a message sent twice is stored once."""
    number = models.PositiveSmallIntegerField(default=0)
    """The message's place in its step, from 1, counted on across conversations."""
    version = models.PositiveSmallIntegerField(default=1)
    """Above 1 for a regenerated reply, which repeats the message and takes no new readings."""
    message = models.TextField(blank=True)
    steering = models.JSONField(default=dict)
    status = models.CharField(max_length=7, default=PENDING)
    reply = models.TextField(blank=True)
    failure = models.CharField(max_length=20, blank=True)
    """Why a failed turn has no reply or readings."""
    attempt = models.PositiveSmallIntegerField(default=0)
    """The one attempt that may commit."""
    deadline = models.DateTimeField(null=True)
    at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["deadline"], condition=models.Q(status="pending"), name="pending_turns")]
        constraints = [
            models.UniqueConstraint(fields=["prompt"], condition=models.Q(kind="score"), name="one_score"),
            models.UniqueConstraint(fields=["visit", "key"], condition=models.Q(kind="reply"), name="one_message"),
            models.UniqueConstraint(
                fields=["visit", "number", "version"], condition=models.Q(kind="reply"), name="one_reply_version"
            ),
            models.UniqueConstraint(
                fields=["visit"], condition=models.Q(kind="reply", status="pending"), name="one_reply_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class Attempt(models.Model):
    turn = models.ForeignKey(Turn, models.CASCADE, related_name="attempts", db_index=False)
    number = models.PositiveSmallIntegerField()
    request_id = models.CharField(max_length=32, unique=True)
    seed = models.BigIntegerField(null=True)
    outcome = models.CharField(max_length=20, blank=True)
    """Empty while it runs; then "done", or why it failed."""
    detail = models.CharField(max_length=300, blank=True)
    interrupted_text = models.TextField(blank=True)
    """What a failed attempt had written. It never enters the history."""
    events_seen = models.PositiveIntegerField(default=0)
    """The stream's length when the deadline was last extended."""
    first_token_seconds = models.FloatField(null=True)
    """From the attempt's start until its first token went to a browser."""
    usage = models.JSONField(default=dict)
    """Why the reply stopped, its token counts, and how many old messages were left out to fit the context."""
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["turn", "number"], name="one_attempt")]

    def __str__(self) -> str:
        return f"attempt {self.number}"


class Reading(models.Model):
    """What was computed. `values` by kind:

    persona: {trait: score}; sentences: [{text, effects}]; user: {readings: {attribute: {class: p}}, shown: {...}}.
    """

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="readings", db_index=False)
    kind = models.CharField(max_length=10)
    pack = models.ForeignKey(Pack, models.PROTECT, related_name="+", db_index=False)
    values = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["turn", "kind"], name="one_reading")]

    def __str__(self) -> str:
        return self.kind


class Shown(models.Model):
    """What a browser was sent for a turn on a step, in the shape of a reading, and when it first was."""

    visit = models.ForeignKey(Visit, models.CASCADE, related_name="shown", db_index=False)
    turn = models.ForeignKey(Turn, models.CASCADE, related_name="shown")
    kind = models.CharField(max_length=10)
    values = models.JSONField()
    sham = models.BooleanField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["visit", "turn", "kind"], name="shown_once")]

    def __str__(self) -> str:
        return self.kind


class Steer(models.Model):
    """One move of a control: a pin set or lifted, or a trait's slider moved."""

    PIN, PUSH = "pin", "push"

    visit = models.ForeignKey(Visit, models.CASCADE, related_name="steers", db_index=False)
    key = models.CharField(max_length=64)
    kind = models.CharField(max_length=4)
    name = models.CharField(max_length=64)
    """The attribute or the trait."""
    label = models.CharField(max_length=64, blank=True)
    """The class that is pinned."""
    value = models.FloatField(null=True)
    """100 or 0 for a pin and none to lift it; from -1 to 1 for a push."""
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["visit", "key"], name="one_steer")]

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"
