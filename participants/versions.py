"""A study's life: saving its file as versions, launching, pausing and closing."""

import hashlib
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import timezone

from modelserver.manifest import Attribute, Manifest, Trait
from participants.markdown import image_names
from participants.models import AuditEntry, Membership, Pack, Study, Version
from participants.packs import pack_named
from participants.protocol.base import StudyFileError, suggest
from participants.protocol.loader import MAX_BYTES, line_of, read_text
from participants.protocol.protocol import Protocol, load_study
from participants.protocol.steps import AVATARS, Avatar

BUNDLED_STUDIES = Path(__file__).parent / "studies"
COMMAND_LINE = "command line"
FORGOTTEN_DAYS = 90


class LaunchError(ValueError):
    pass


class SavedMeanwhile(ValueError):
    """Another version was saved after the one that an edit began from."""

    def __init__(self, latest: Version) -> None:
        self.latest = latest


def bundled_studies() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BUNDLED_STUDIES.glob("*.yaml"))}


def read_study_file(name: str) -> tuple[str, str]:
    """The text of a file or of a bundled study, and what to call it in messages."""
    path = Path(name) if Path(name).is_file() else bundled_studies().get(name)
    if path is None:
        raise FileNotFoundError(f'"{name}" is neither a file nor a bundled study{suggest(name, bundled_studies())}')
    with path.open("rb") as file:
        return read_text(file.read(MAX_BYTES + 1), path.name), path.name


def audit(study: Study, user: Any, action: str, detail: str = "") -> None:
    """Record what a researcher did. `user` is None on the command line."""
    who = user.get_username() if user else COMMAND_LINE
    AuditEntry.objects.create(study=study, who=who, action=action, detail=detail[:300])


def check_study(text: str, source: str = "study.yaml") -> tuple[Protocol, Pack | None]:
    packs = []

    def find_manifest(name: str) -> Manifest:
        packs.append(pack_named(name))
        return packs[0].manifest

    return load_study(text, find_manifest, source), next(iter(packs), None)


@transaction.atomic
def save_study(
    text: str, user: Any, study: Study | None = None, source: str = "study.yaml", based_on: int | None = None
) -> Version:
    """Store a file as the next version of the study that it names. Nobody gets it until it is launched.

    `user` owns a new study, and must own an existing one. None, on the command line, may save any.
    `based_on` is the number of the version that was edited, or 0 for a study that must be new.
    """
    text = text.replace("\r\n", "\n")
    protocol, pack = check_study(text, source)
    name, name_line = protocol.file.name, line_of(protocol.tree, "name")
    if study and study.name != name:
        raise StudyFileError(
            [(name_line, f'the name is in this study\'s link, so it must stay "{study.name}"')], source
        )
    study, created = Study.objects.select_for_update(no_key=True).get_or_create(name=name)
    if user and created:
        Membership.objects.create(study=study, user=user, role=Membership.Role.OWNER)
    elif user and (based_on == 0 or not Study.objects.owned_by(user).filter(pk=study.pk).exists()):
        raise StudyFileError([(name_line, f'the name "{name}" is taken; choose another')], source)
    sha256 = hashlib.sha256(text.encode()).hexdigest()
    latest = study.versions.order_by("number").last()
    if latest and (latest.sha256, latest.pack) == (sha256, pack):
        return latest
    if latest and based_on not in (None, latest.number):
        raise SavedMeanwhile(latest)
    study.title = protocol.file.title
    study.save(update_fields=["title"])
    number, sampling = latest.number + 1 if latest else 1, protocol.file.sampling.model_dump()
    version = Version.objects.create(
        study=study, number=number, source=text, sha256=sha256, pack=pack, sampling=sampling
    )
    audit(study, user, "saved", str(version))
    return version


def displayed(protocol: Protocol) -> list[Trait | Attribute]:
    """The traits and attributes whose real readings some arm sees."""
    shows = set().union(*(step.shows for step in protocol.model_steps if not step.sham))
    return [*(protocol.traits if shows - {"user"} else []), *(protocol.attributes if "user" in shows else [])]


def images_used(protocol: Protocol) -> set[str]:
    """The names of the uploads that its pages show."""
    texts = [protocol.file.debrief, protocol.file.help, *(step.text for step in protocol.steps)]
    avatars = {name for step in protocol.steps if isinstance(step, Avatar) for name in step.choices} - set(AVATARS)
    return {name for text in texts for name in image_names(text)} | avatars


def launch_problems(version: Version) -> list[str]:
    """What stops this version from being launched."""
    protocol = version.protocol
    problems = [
        f'The study displays "{one.name}", which this pack reads no better than chance on held-out data: '
        f"{one.validity.measure} {one.validity.value:.2f} [{one.validity.low:.2f}, {one.validity.high:.2f}]."
        for one in displayed(protocol)
        if not one.validity.above_chance
    ]
    missing = images_used(protocol) - set(version.study.uploads.values_list("name", flat=True))
    return problems + [f'The image "{name}" has not been uploaded to this study.' for name in sorted(missing)]


@transaction.atomic
def launch(version: Version, user: Any) -> None:
    """Open the study, and give this version to everyone who arrives from now on."""
    if problems := launch_problems(version):
        raise LaunchError(" ".join(problems))
    version.launched_at = version.launched_at or timezone.now()
    version.save(update_fields=["launched_at"])
    study = version.study
    action = "reopened" if study.live_version_id == version.pk and study.status != Study.Status.OPEN else "launched"
    study.live_version, study.status, study.closed_at = version, Study.Status.OPEN, None
    study.save(update_fields=["live_version", "status", "closed_at"])
    audit(study, user, action, str(version))


@transaction.atomic
def stop(study: Study, user: Any, status: Study.Status) -> None:
    """Pause or close. People who have begun can still finish."""
    if study.status in (Study.Status.DRAFT, Study.Status.CLOSED, status):
        raise LaunchError(f"The study cannot be {status} now: its status is {study.status}.")
    study.status = status
    study.closed_at = timezone.now() if status == Study.Status.CLOSED else None
    study.save(update_fields=["status", "closed_at"])
    audit(study, user, status)


def close_forgotten_studies() -> None:
    """Retention counts from closing, so a study that nobody closes would keep its platform ids for ever."""
    since = timezone.now() - timedelta(days=FORGOTTEN_DAYS)
    running = Study.objects.filter(status__in=(Study.Status.OPEN, Study.Status.PAUSED))
    for study in running.exclude(participants__arrived_at__gte=since).exclude(audit__at__gte=since):
        stop(study, None, Study.Status.CLOSED)


@transaction.atomic
def delete_draft(study: Study) -> None:
    """Only a study that was never launched can go, so no participant's data goes with it."""
    if Study.objects.select_for_update().get(pk=study.pk).status != Study.Status.DRAFT:
        raise LaunchError("A study that has been launched cannot be deleted. Close it instead.")
    study.delete()
