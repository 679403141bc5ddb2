"""Exports and reports, imported demographics, and tests that were added in the admin."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from participants.models import Participant, Study


class Export(models.Model):
    """A file that the general worker builds. It is kept in the database, which is all that deployed processes share."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        ERASED = "erased"

    PENDING = (Status.QUEUED, Status.RUNNING)

    study = models.ForeignKey(Study, models.CASCADE, related_name="exports")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    table = models.CharField(max_length=20)
    """A table's name, `all`, or `report`."""
    format = models.CharField(max_length=5)
    pack = models.CharField(max_length=16, blank=True)
    """Whose participants the tests use, as `report_for` takes it."""
    status = models.CharField(max_length=7, choices=Status, default=Status.QUEUED)
    percent = models.PositiveSmallIntegerField(default=0)
    detail = models.CharField(max_length=300, blank=True)
    """What is being done, or why there is no file."""
    filename = models.CharField(max_length=120, blank=True)
    size = models.BigIntegerField(null=True)
    completed = models.PositiveIntegerField(null=True)
    """How many participants had completed."""
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.table} as {self.format}"

    @property
    def pending(self) -> bool:
        return self.status in self.PENDING


class ExportPart(models.Model):
    """A piece of an export's file, in order of primary key. A report also keeps its page and figures singly."""

    export = models.ForeignKey(Export, models.CASCADE, related_name="parts")
    name = models.CharField(max_length=250)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class Demographics(models.Model):
    """A participant's row of Prolific's demographic file, without its ids and times."""

    participant = models.OneToOneField(Participant, models.CASCADE, related_name="+")
    values = models.JSONField()
    """Pairs of a heading and its text or number, in the file's order."""

    class Meta:
        verbose_name_plural = "demographics"

    def __str__(self) -> str:
        return f"demographics {self.pk}"


class AddedTest(models.Model):
    """A test from the admin's form. It is always exploratory."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="added_tests")
    entry = models.JSONField()
    """As it would stand in a plan."""
    who = models.CharField(max_length=150)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.entry["name"])
