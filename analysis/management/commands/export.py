"""Writes a study's data to a file, or one table to standard output."""

import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from analysis.management.studies import study_named
from analysis.plans import Refused, record_look
from analysis.tables.catalogue import ALL, FORMATS, TABLES, ZIP, check_choice, default_format
lazy from analysis.exports import bundle
lazy from analysis.exports.platform_ids import platform_ids_csv
lazy from analysis.tables.dataset import Dataset

PLATFORM_IDS = "platform_ids"
PRINTABLE = ("csv", "jsonl")


class Command(BaseCommand):
    help = "Export a study's data: everything in a zip, or one table. Platform ids come only by asking for that table."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("study", help="the name of a loaded study")
        parser.add_argument("--table", type=str.lower, default=ALL, choices=[ALL, *TABLES, PLATFORM_IDS])
        parser.add_argument("--format", type=str.lower, choices=[ZIP, *FORMATS], help="default: by the ending of --out")
        parser.add_argument("--out", type=Path, help="a file or a folder; without it, CSV and JSON Lines are printed")
        parser.add_argument("--batch", default="", help="a rehearsal's participants, in place of the live ones")
        parser.add_argument("--pack", default="", help='for the zip\'s results: a hash, or "all" to pool several')

    def handle(self, *args: Any, **options: Any) -> None:
        table, out, batch = options["table"], options["out"], options["batch"]
        format = _format(table, options["format"], out)
        study = study_named(options["study"], batch)
        name = bundle.filename(study.name, table, format)
        printed = not out and table != ALL and format in PRINTABLE
        out = Path(name) if not out else out / name if out.is_dir() else out
        if not out.parent.is_dir():
            raise CommandError(f"there is no folder {out.parent}")
        try:
            with TemporaryDirectory(prefix="studyplatform-export-") as folder:
                path = Path(folder, name)
                if table == PLATFORM_IDS:
                    path.write_bytes(platform_ids_csv(study, None))
                else:
                    bundle.build(Dataset(study, batch), table, format, options["pack"], Path(folder), self._progress)
                    if not batch:
                        record_look(study, None, results=False, detail=f"{table} as {format}")
                if printed:
                    with path.open("rb") as file:
                        shutil.copyfileobj(file, sys.stdout.buffer)
                else:
                    shutil.copyfile(path, out)
                    self.stdout.write(str(out))
        except Refused as error:
            raise CommandError(str(error)) from None
        except BrokenPipeError:
            return
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}") from None

    def _progress(self, percent: int, detail: str) -> None:
        self.stderr.write(f"{percent:3d}% {detail}", style_func=str)


def _format(table: str, asked: str | None, out: Path | None) -> str:
    ending = out.suffix.lower().removeprefix(".") if out and not out.is_dir() else ""
    format = asked or (ending if ending in (ZIP, *FORMATS) else default_format(table))
    if table == PLATFORM_IDS and format != "csv":
        raise CommandError(f"{PLATFORM_IDS} comes as CSV only")
    try:
        check_choice("codebook" if table == PLATFORM_IDS else table, format)
    except ValueError as error:
        raise CommandError(str(error)) from None
    written = ZIP if table == ALL and format != "xlsx" else format
    if ending in (ZIP, *FORMATS) and ending != written:
        advice = "name one table with --table" if table == ALL else "make --format and --out agree"
        raise CommandError(f"this export is a .{written} file, and --out ends in .{ending}; {advice}")
    return format
