from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

lazy from modelserver.manifest import PackError, find_pack
lazy from participants.management.database import prepare_database
lazy from participants.packs import register_pack


class Command(BaseCommand):
    help = "Register a pack, so that study files can name it."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", help="what build_pack wrote")

    def handle(self, *args: Any, folder: str, **options: Any) -> None:
        prepare_database()
        try:
            self.stdout.write(f"Registered {register_pack(find_pack(folder))}.")
        except PackError as error:
            raise CommandError(str(error)) from None
