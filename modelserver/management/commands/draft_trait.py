import re
import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from modelserver.management.building import add_model_options, add_resume_options, within
from modelserver.manifest import PackError
from modelserver.persona.material import TRAIT_NAME, write_trait
lazy from modelserver.building.cache import DEFAULT_FOLDER, Cache
lazy from modelserver.building.writer import DEFAULT_WRITER, open_writer
lazy from modelserver.persona.draft import Drafter


class Command(BaseCommand):
    help = "Have a writer model draft a new trait's materials, as a file to edit and then give to build_pack --traits."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help='The trait, such as "curiosity".')
        parser.add_argument("--high", required=True, help='The pole at +1, as an adjective: "curious".')
        parser.add_argument("--low", required=True, help='The pole at -1: "indifferent".')
        parser.add_argument("--description", required=True, help="One sentence, which participants will read.")
        parser.add_argument("--output", type=Path, help="The file to make. Default: NAME.yaml.")
        parser.add_argument("--size", type=within(float, 0.001, 10), default=1.0, help="Scales the amount of material.")
        add_model_options(parser, "writer")
        add_resume_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        name = re.sub(r"[\s-]+", "_", options["name"].strip().lower())
        description, high, low = (options[key].strip() for key in ("description", "high", "low"))
        if not re.fullmatch(TRAIT_NAME, name):
            raise CommandError("A trait's name becomes a column: up to 24 plain letters, digits or _, from a letter.")
        if not (description and high and low) or high.lower() == low.lower():
            raise CommandError("Give a description, and two different poles.")
        output = options["output"] or Path(f"{name}.yaml")
        if output.exists() or not output.parent.is_dir():
            raise CommandError(f"Cannot make {output}. With --output, name a new file in a folder that exists.")
        if options["writer_url"] and not options["writer"]:
            raise CommandError("With --writer-url, name the service's model with --writer.")

        if not options["writer_url"]:
            self.stderr.write("Loading the writer. The first time, it is downloaded (the default one is 3.4 GB).", str)

        try:
            cache = Cache(options["cache"] or DEFAULT_FOLDER)
            writer = open_writer(options["writer"] or DEFAULT_WRITER, options["writer_url"], cache)
            write_trait(Drafter(writer, name, description, high, low, options["seed"]).draft(options["size"]), output)
        except (PackError, OSError, sqlite3.Error) as error:
            raise CommandError(str(error)) from error
        self.stderr.write(
            "Read the draft through: check each prompt's level, and each pole's description and category.", str
        )
        self.stdout.write(str(output))
