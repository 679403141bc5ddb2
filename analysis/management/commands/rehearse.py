"""Sends simulated participants through a study."""

import json
import time
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import BaseCommand, CommandError

lazy from analysis.rehearsal.answers import Effect
lazy from analysis.rehearsal.crowd import Crowd, RehearsalError, send
lazy from analysis.rehearsal.person import Habits
lazy from analysis.rehearsal.scratch import scratch_site
lazy from analysis.rehearsal.summary import in_words, summarise
lazy from analysis.report.apa import sentence
lazy from analysis.report.text import plain
lazy from analysis.results import report_for
lazy from analysis.stats.result import ALPHA
lazy from modelserver import extra
lazy from participants import gateway, versions
lazy from participants.management.database import prepare_database
lazy from participants.models import Study, Version
lazy from participants.protocol.base import StudyFileError
lazy from participants.protocol.protocol import Protocol

type Site = AbstractContextManager[tuple[Version, str]]


def between(low: float, high: float, kind: type = float) -> Callable[[str], Any]:
    def number(text: str) -> Any:
        if not low <= kind(text) <= high:
            raise ArgumentTypeError(f"must be from {low:g} to {high:g}")
        return kind(text)

    return number


def address(text: str) -> str:
    parts = urlsplit(text.rstrip("/"))
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or any(parts[2:]):
        raise ArgumentTypeError("must be a scheme and a host with no path, such as https://study.example.org")
    return parts.geturl()


class Command(BaseCommand):
    help = "Send simulated participants through a study over HTTP, and run its analysis plan on their answers."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add, share = parser.add_argument, between(0, 1)
        add("study", help="a YAML file, or the name of a loaded or a bundled study")
        add("--participants", type=between(1, 5000, int), default=8, metavar="N", help="how many (8)")
        add("--url", type=address, help="your running server, in place of one that is started for the rehearsal")
        add("--rate", type=between(0.1, 60_000), default=300, help="arrivals a minute (300)")
        add("--dropout", type=share, default=0, help="the share who stop at a random step (0)")
        add("--reloads", type=share, default=0.1, help="the chance of a reload on each page and reply (0.1)")
        add("--double-submits", type=share, default=0.1, help="the chance of sending anything twice (0.1)")
        add("--steering", type=share, default=0.25, help="the chance of using a chat's controls or revising (0.25)")
        add("--turns", type=between(0, 200, int), default=1, help="messages in a chat that needs fewer (1)")
        add("--think", type=between(0, 600), default=0, help="seconds before each page turn and message (0)")
        add("--clock-scale", type=between(0.001, 1), default=0.02, help="multiplies the study's clocks (0.02)")
        add(
            "--effect",
            nargs=3,
            action="append",
            default=[],
            metavar=("OUTCOME", "FACTOR=LEVEL", "SIZE"),
            help="raise an item or a scale by SIZE standard deviations under one level; may be repeated",
        )
        add("--seed", type=int, default=0, help="for the arrivals, habits and answers (0)")
        add("--json", action="store_true", help="print JSON in place of sentences")
        add("--report", type=Path, metavar="FILE", help="write the analysis of the simulated data as HTML")

    def handle(self, *args: Any, study: str, url: str | None, **options: Any) -> None:
        if (path := options["report"]) and (path.is_dir() or not path.parent.is_dir() or path.suffix != ".html"):
            raise CommandError("--report needs a name that ends in .html, in a folder that exists")
        prepare_database()
        try:
            protocol, site = _site_for(study, url or (settings.PUBLIC_URL if settings.DEPLOYED else None))
            found = self.rehearse(protocol, site, **options)
        except (OSError, StudyFileError, RehearsalError) as error:
            raise CommandError(str(error)) from None
        except KeyboardInterrupt:
            raise CommandError("The rehearsal was stopped.", returncode=130) from None
        if found["failed"] or found["discrepancies"]:
            raise CommandError(f"{found['failed']} failed, and {len(found['discrepancies'])} records differ.")

    def rehearse(self, protocol: Protocol, site: Site, **options: Any) -> dict[str, Any]:
        try:
            effects = [Effect.read(protocol, *words) for words in options["effect"]]
        except ValueError as error:
            raise CommandError(f"--effect: {error}") from None
        chosen = {name: options[name] for name in ("dropout", "reloads", "double_submits", "steering", "turns")}
        habits = Habits(think_seconds=options["think"], **chosen)
        crowd = Crowd(
            options["participants"], options["rate"], options["clock_scale"], habits, effects, options["seed"]
        )
        if not isinstance(site, nullcontext):
            model = " The first time, its model is downloaded." if protocol.manifest else ""
            self.tell(f"Starting a server for the rehearsal.{model}")
        with site as (version, url):
            self.tell(f"Sending {crowd.size} simulated participants to {url}")
            began = time.monotonic()
            ledgers = send(crowd, version, url, self.tell)
            seconds = round(time.monotonic() - began, 1)
            found = summarise(version, crowd.batch, ledgers) | {"seconds": seconds}
            self.tell("Running the analysis plan")
            found["analysis"], sentences = _analyse(version, crowd.batch, options["report"])
        if options["json"]:
            self.stdout.write(json.dumps(found, indent=2, allow_nan=False))
        else:
            self.stdout.write("\n".join([*in_words(found), "", *sentences]))
        return found

    def tell(self, news: str) -> None:
        self.stderr.write(news, style_func=str)


def _site_for(name: str, url: str | None) -> tuple[Protocol, Site]:
    """A file comes before a loaded study of that name, and that before a bundled one."""
    if not Path(name).is_file() and (study := Study.objects.filter(name=name).first()):
        version: Version | None = study.latest_version
        assert version
        text, protocol, pack = version.source, version.protocol, version.pack
    else:
        text, source = versions.read_study_file(name)
        protocol, pack = versions.check_study(text, source)
        same = Version.objects.filter(study__name=protocol.file.name, source=text.replace("\r\n", "\n"), pack=pack)
        version = same.order_by("number").last()
    if url is None:
        if pack and not extra.installed():
            raise CommandError(extra.MISSING)
        return protocol, scratch_site(text, pack, version)
    if version is None:
        raise CommandError(
            f"The server does not have this file. `studyplatform load_study {name}` stores it as a draft."
        )
    if pack and settings.DEPLOYED and not gateway.workers(pack.pk):
        raise CommandError(f"No model worker is alive for the pack {pack}. Start one first.")
    return protocol, nullcontext((version, url))


def _analyse(version: Version, batch: str, html_file: Path | None) -> tuple[dict[str, Any], list[str]]:
    report = report_for(version.study, batch)
    if html_file:
        html_file.write_text(report.html(), encoding="utf-8")
    results, notes = report.analysis.results, [plain(note) for note in report.notes]
    untested = [result for result in results if result.reason]
    significant = [result for result in results if result.deciding_p is not None and result.deciding_p < ALPHA]
    lines = [
        f"The plan on simulated answers: {len(results) - len(untested)} ran, {len(significant)} significant, "
        f"{len(untested)} not tested. --report and --json give them all.",
        *(f"  {sentence(result)}" for result in significant + untested),
        *(f"Note. {note}" for note in notes),
    ]
    return report.analysis.to_json() | {"notes": notes}, lines
