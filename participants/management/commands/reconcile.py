import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

lazy from modelserver.tables import MAX_BYTES
lazy from participants.management.database import prepare_database
lazy from participants.models import Study
lazy from participants.prolific.reconcile import Reconciliation, mark_paid, read_money, reconcile, remarks
lazy from participants.protocol.base import suggest


class Command(BaseCommand):
    help = "Compare Prolific's file of submissions with a study's records: whom to approve, review and pay a bonus."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("study", help="the name of a loaded study")
        parser.add_argument("file", type=Path, help='the file from "Download demographic data" on Prolific')
        parser.add_argument("--bonus", default="", metavar="AMOUNT", help="for everyone who finished, such as 1.50")
        parser.add_argument("--hourly", default="", metavar="AMOUNT", help="for unpaid time that was lost on our side")
        parser.add_argument("--mark-paid", action="store_true", help="leave these bonuses out of later lists")
        output = parser.add_mutually_exclusive_group()
        output.add_argument("--list", choices=["approve", "bonus"], help="print only this list, ready to paste")
        output.add_argument("--json", action="store_true", help="print the lists and every submission as JSON")

    def handle(self, *args: Any, study: str, file: Path, bonus: str, hourly: str, **options: Any) -> None:
        prepare_database()
        if (loaded := Study.objects.filter(name=study).first()) is None:
            names = list(Study.objects.values_list("name", flat=True))
            raise CommandError(f'There is no study "{study}"{suggest(study, names)}')
        try:
            with file.open("rb") as opened:
                data = opened.read(MAX_BYTES + 1)
            found = reconcile(loaded, None, data, file.name, read_money(bonus), read_money(hourly))
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        except ValueError as error:
            raise CommandError(str(error)) from None
        if options["mark_paid"]:
            if not (bonus or hourly):
                raise CommandError("--mark-paid needs the amounts that were paid: give --bonus or --hourly")
            mark_paid(loaded, None, found.totals_once_paid)
        elif found.bonus_total and (before := found.bonuses_listed_before):
            self.stderr.write(f"Bonuses were also listed on {before:%Y-%m-%d}, and not marked with --mark-paid.")
        lists = {"approve": found.approve_list, "bonus": found.bonus_list}
        if options["json"]:
            self.stdout.write(json.dumps(lists | {"submissions": [line.to_json() for line in found.lines]}, indent=2))
        else:
            self.stdout.write(lists[options["list"]] if options["list"] else _in_words(found))


def _in_words(found: Reconciliation) -> str:
    counts = found.counts
    lines = [f"Approve ({counts['approve']}):", found.approve_list, "", f"Review ({counts['review']}):"]
    lines += [f"{line.platform_id}  {line.reason}" for line in found.on("review")]
    lines += ["", "Signals, which change no list:"]
    for line in found.on("approve") + found.on("review"):
        if line.record and (noted := remarks(line.record.signals)):
            lines.append(f"{line.platform_id}  {', '.join(noted)}")
    lines += ["", f"Bonuses ({found.bonus_total} in all):", found.bonus_list, ""]
    return "\n".join([*lines, f"{counts['wait']} are still open on Prolific, and {counts['settled']} need nothing."])
