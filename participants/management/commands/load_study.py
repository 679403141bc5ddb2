from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.template.defaultfilters import pluralize

lazy from participants import versions
lazy from participants.links import study_link
lazy from participants.management.database import prepare_database
lazy from participants.protocol.base import StudyFileError


class Command(BaseCommand):
    help = "Check a study file and store it as its study's next version."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a YAML file, or the name of a bundled study")
        parser.add_argument("--owner", help="the researcher's user name; not needed while there is only one account")
        parser.add_argument("--launch", action="store_true", help="open the study with this version")
        parser.add_argument("--check", action="store_true", help="only check the file")

    def handle(self, *args: Any, file: str, owner: str | None, launch: bool, check: bool, **options: Any) -> None:
        prepare_database()
        try:
            text, source = versions.read_study_file(file)
            if check:
                protocol, _ = versions.check_study(text, source)
                cells, steps = len(protocol.design.cells), len(protocol.outline.slots)
                size = f"{cells} cell{pluralize(cells)}, {steps} step{pluralize(steps)}"
                self.stdout.write(f"{protocol.file.name}: {size}, no problems.")
                return
            with transaction.atomic():
                version = versions.save_study(text, _user(owner), source=source)
                if not version.study.memberships.exists():
                    raise CommandError("Name the study's owner with --owner. `studyplatform add_researcher` makes one.")
                if launch:
                    versions.launch(version, _user(owner))
        except (OSError, StudyFileError, versions.LaunchError) as error:
            raise CommandError(str(error)) from None
        state = f"is open at {study_link(version)}" if launch else "is saved"
        self.stdout.write(f"{version.study.name}, {version}, {state}")


def _user(name: str | None) -> User | None:
    if name is None:
        return User.objects.get() if User.objects.count() == 1 else None
    if user := User.objects.filter(username=name).first():
        return user
    raise CommandError(f'There is no account "{name}". `studyplatform add_researcher {name}` makes it.')
