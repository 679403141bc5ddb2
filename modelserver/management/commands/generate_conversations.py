import csv
import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from modelserver.contracts import UNKNOWN
from modelserver.management.building import add_model_options, add_resume_options, within
from modelserver.manifest import PackError
from modelserver.probes.conversations import COLUMNS, as_name, write_transcript
lazy from modelserver.building.cache import DEFAULT_FOLDER, Cache
lazy from modelserver.building.judge import DEFAULT_JUDGE, open_judge
lazy from modelserver.building.writer import DEFAULT_WRITER, open_writer
lazy from modelserver.probes.roleplay import check_conversations, write_conversations


class Command(BaseCommand):
    help = "Write role-played conversations for a new user attribute, as a table for build_pack, and check them."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("attribute", help='Completes "I think the ... of this user is", such as "mood".')
        parser.add_argument(
            "classes",
            nargs="+",
            metavar="LABEL=DESCRIPTION",
            help='Completes "The user is ...": "calm=calm and content".',
        )
        parser.add_argument("--output", type=Path, required=True, help="The CSV file to make.")
        parser.add_argument("--count", type=within(int, 1, 10_000), default=200, help="For each class (default 200).")
        add_model_options(parser, "writer")
        add_model_options(parser, "judge")
        add_resume_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        attribute, classes, output = as_name(options["attribute"]), _classes(options["classes"]), options["output"]
        if not attribute:
            raise CommandError('The attribute needs a name, such as "mood".')
        for role in ("writer", "judge"):
            if options[f"{role}_url"] and not options[role]:
                raise CommandError(f"With --{role}-url, name the service's model with --{role}.")
        if output.exists() or output.suffix.lower() != ".csv" or not output.parent.is_dir():
            raise CommandError(f"Cannot make {output}. Name a new .csv file in a folder that exists.")

        try:
            cache = Cache(options["cache"] or DEFAULT_FOLDER)
            writer = open_writer(options["writer"] or DEFAULT_WRITER, options["writer_url"], cache)
            judge = open_judge(options["judge"] or DEFAULT_JUDGE, options["judge_url"], cache)
            conversations = write_conversations(writer, attribute, classes, options["count"], options["seed"])
            figures, findings = check_conversations(conversations, classes, writer, judge)
            # No cell can begin as a spreadsheet formula: each is a name, or begins with a speaker's.
            with output.open("w", encoding="utf-8-sig", newline="") as file:
                table = csv.writer(file)
                table.writerow([*COLUMNS, *findings[0]])
                for each, found in zip(conversations, findings, strict=True):
                    table.writerow([each.attribute, each.label, write_transcript(each.messages), *found.values()])
        except (PackError, OSError) as error:
            raise CommandError(str(error)) from error
        self.stdout.write(json.dumps({"writer": writer.name, "judge": judge.name} | figures, indent=2))


def _classes(arguments: list[str]) -> dict[str, str]:
    classes: dict[str, str] = {}
    for argument in arguments:
        label, _, description = argument.partition("=")
        if not as_name(label) or not description.strip():
            raise CommandError(f'"{argument}" is not LABEL=DESCRIPTION. Write it like "calm=calm and content".')
        if as_name(label) in {*classes, UNKNOWN}:
            raise CommandError(f'The label "{label}" is taken. Give each class its own, other than "{UNKNOWN}".')
        classes[as_name(label)] = description.strip().rstrip(".")
    if len(classes) < 2:
        raise CommandError("Give two or more classes.")
    return classes
