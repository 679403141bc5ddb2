import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from participants.protocol.reference import Reference
from participants.protocol.schema import study_schema


class Command(BaseCommand):
    help = "Print the study file's JSON Schema, for editors."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--reference", action="store_true", help="print the reference page, in Markdown")

    def handle(self, *args: Any, reference: bool, **options: Any) -> None:
        schema = study_schema()
        self.stdout.write(Reference(schema).markdown() if reference else json.dumps(schema, indent=1))
