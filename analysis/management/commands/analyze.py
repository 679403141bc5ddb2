"""Runs a study's plan, or any plan on a table of one's own."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

lazy from analysis.management.studies import study_named
lazy from analysis.plans import record_look
lazy from analysis.report.apa import sentence
lazy from analysis.report.extras import Extras
lazy from analysis.report.page import Report
lazy from analysis.report.tables import notes_of
lazy from analysis.report.text import plain
lazy from analysis.results import report_for
lazy from analysis.stats.own_table import passed_over, read_own_plan, read_own_table
lazy from analysis.stats.run import run_plan
lazy from modelserver.tables import MAX_BYTES, TableError
lazy from participants.protocol.base import StudyFileError


class Command(BaseCommand):
    help = "Run a study's analysis plan, or a plan on your own CSV or Excel table with a row for each participant."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("study", nargs="?", help="the name of a loaded study")
        parser.add_argument("--table", type=Path, help="a CSV or Excel file, in place of a study")
        parser.add_argument("--plan", type=Path, help="the plan for --table: a YAML file, or a study file")
        parser.add_argument("--batch", default="", help="a rehearsal's participants, in place of the live ones")
        parser.add_argument("--pack", default="", help='where several were used: a hash, or "all" to pool them')
        parser.add_argument("--json", action="store_true", help="print every number as JSON, in place of sentences")
        parser.add_argument("--out", type=Path, help="a folder for the report, LaTeX, figures and the R script")

    def handle(self, *args: Any, **options: Any) -> None:
        study, table, plan = options["study"], options["table"], options["plan"]
        if not (table and plan and not study) and not (study and not table and not plan):
            raise CommandError("give a study's name, or both --table FILE and --plan FILE")
        try:
            report = _study_report(study, options["batch"], options["pack"]) if study else _table_report(table, plan)
            if options["out"]:
                _write(report, options["out"], table)
                self.stderr.write(f"Wrote {options['out'] / 'report.html'}", style_func=str)
        except (TableError, StudyFileError) as error:
            raise CommandError(str(error)) from None
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}") from None
        self._print(report, options["json"])

    def _print(self, report: Report, as_json: bool) -> None:
        analysis = report.analysis
        for note in report.notes:
            self.stderr.write(plain(note), style_func=str)
        if as_json:
            self.stdout.write(json.dumps(analysis.to_json(), indent=2, allow_nan=False))
            return
        self.stdout.write("\n".join(sentence(result) for result in analysis.results))
        for note in notes_of(analysis.results):
            self.stdout.write(f"Note. {plain(note)}")
        if analysis.unexcluded:
            self.stdout.write(f"\nWith the {len(analysis.excluded)} excluded put back:")
            self.stdout.write("\n".join(sentence(result) for result in analysis.unexcluded))


def _study_report(name: str, batch: str, pack: str) -> Report:
    study = study_named(name, batch)
    if not batch:
        record_look(study, None, results=True)
    try:
        return report_for(study, batch, pack)
    except ValueError as error:
        raise CommandError(str(error)) from None


def _table_report(table: Path, plan_file: Path) -> Report:
    with plan_file.open("rb") as plan_bytes, table.open("rb") as table_bytes:
        plan = read_own_plan(plan_bytes.read(MAX_BYTES + 1), plan_file.name)
        participants = read_own_table(table_bytes.read(MAX_BYTES + 1), table.name, plan)
    extras = Extras(notes=passed_over(participants, plan))
    return Report(run_plan(participants, plan), table.stem, extras, data_file="analysed.csv")


def _write(report: Report, folder: Path, source: Path | None) -> None:
    files = report.files() | {report.data_file: report.data_csv()}
    if source and source.resolve() in {(folder / name).resolve() for name in files}:
        raise CommandError(f"--out would overwrite {source}; choose another folder")
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
