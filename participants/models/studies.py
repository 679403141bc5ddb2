"""Studies, their frozen versions, and the packs that they use."""

import secrets
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

lazy from modelserver.manifest import Manifest
lazy from participants.protocol.loader import read_tree
lazy from participants.protocol.protocol import Protocol

_protocols: dict[tuple[str, str | None], Protocol] = {}
CACHED_PROTOCOLS = 64


def new_secret() -> str:
    return secrets.token_hex(16)


class Pack(models.Model):
    hash = models.CharField(max_length=16, primary_key=True)
    name = models.CharField(max_length=100)
    manifest_json = models.TextField()
    """Text, because Postgres would reorder the keys of JSON, and with them the classes on a dashboard."""
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.name} ({self.hash})"

    @property
    def manifest(self) -> Manifest:
        return Manifest.model_validate_json(self.manifest_json)


class PackFile(models.Model):
    """Kept whole, so that a backup holds the instrument, and a version outlives the bundled pack that it began with."""

    pack = models.ForeignKey(Pack, models.CASCADE, related_name="files")
    name = models.CharField(max_length=100)
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pack", "name"], name="one_pack_file")]

    def __str__(self) -> str:
        return self.name


class StudyQuerySet(models.QuerySet["Study"]):
    """Access follows membership alone: a superuser manages accounts, and sees only their own studies."""

    def visible_to(self, user: Any) -> StudyQuerySet:
        return self.filter(memberships__user=user.pk) if user.is_active else self.none()

    def owned_by(self, user: Any) -> StudyQuerySet:
        owned = self.filter(memberships__user=user.pk, memberships__role=Membership.Role.OWNER)
        return owned if user.is_active else self.none()


class Study(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        PAUSED = "paused"
        CLOSED = "closed"

    name = models.SlugField(unique=True)
    title = models.CharField(max_length=200)
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    live_version = models.ForeignKey("Version", models.SET_NULL, null=True, related_name="+")
    """The version that new participants get."""
    seed = models.CharField(max_length=32, default=new_secret)
    """Behind every random draw. It may be published."""
    secret = models.CharField(max_length=32, default=new_secret)
    """Behind completion codes and lab codes. It is never exported."""
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    objects = StudyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.name

    @property
    def latest_version(self) -> Version:
        return self.versions.latest("number")


class Membership(models.Model):
    class Role(models.TextChoices):
        OWNER = "owner"
        VIEWER = "viewer"

    study = models.ForeignKey(Study, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "user"], name="one_role")]

    def __str__(self) -> str:
        return f"{self.user}: {self.role}"


class Version(models.Model):
    """A study file with its pack. Only `launched_at` ever changes."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    source = models.TextField()
    sha256 = models.CharField(max_length=64)
    pack = models.ForeignKey(Pack, models.PROTECT, null=True, related_name="versions")
    sampling = models.JSONField()
    """With the defaults written out, so that a later release's defaults cannot change a running study."""
    created_at = models.DateTimeField(default=timezone.now)
    launched_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "number"], name="one_version")]

    def __str__(self) -> str:
        return f"version {self.number}"

    @property
    def protocol(self) -> Protocol:
        """Read without the checks made on saving, so that a check added later cannot shut a stored study."""
        key = (self.sha256, self.pack_id)
        if (protocol := _protocols.get(key)) is None:
            if len(_protocols) >= CACHED_PROTOCOLS:
                _protocols.clear()
            protocol = Protocol(read_tree(self.source), lambda name: Pack.objects.get(pk=self.pack_id).manifest)
            _protocols[key] = protocol
        return protocol


class Upload(models.Model):
    """An image for a study's pages or avatars."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=100)
    content_type = models.CharField(max_length=30)
    content = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "name"], name="one_upload")]

    def __str__(self) -> str:
        return self.name


class AuditEntry(models.Model):
    """Something that a researcher did, such as launching, looking at results early or downloading platform ids."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="audit")
    who = models.CharField(max_length=150)
    action = models.CharField(max_length=40)
    detail = models.CharField(max_length=300, blank=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.who}: {self.action}"
