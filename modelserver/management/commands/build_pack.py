import json
import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from modelserver.management.building import add_model_options, add_resume_options, within
from modelserver.manifest import MANIFEST, REPORT, WEIGHTS, PackError
from modelserver.persona.material import BUNDLED_TRAITS, TraitMaterial, read_traits
lazy from modelserver.build import assemble
lazy from modelserver.building.cache import DEFAULT_FOLDER, Cache
lazy from modelserver.building.fluency import DEFAULT_REFERENCE, Fluency
lazy from modelserver.building.judge import DEFAULT_JUDGE, open_judge
lazy from modelserver.building.workbench import Workbench
lazy from modelserver.pack import open_model
lazy from modelserver.persona.build import build_persona
lazy from modelserver.probes.build import build_probes


class Command(BaseCommand):
    help = "Build and validate a pack: what a study needs to read and steer one model. Run it again to resume."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("model", help="A chat model's name on Hugging Face, or its folder.")
        parser.add_argument("--output", type=Path, required=True, help="The pack's folder, which also names it.")
        parser.add_argument("--revision", help="The model's commit. Default: the newest.")
        parser.add_argument("--size", type=within(float, 0.001, 100), default=1.0, help="Scales every stage's samples.")
        parser.add_argument("--only", choices=["persona", "probes"], help="Build one half.")
        parser.add_argument(
            "--traits",
            nargs="+",
            default=BUNDLED_TRAITS,
            metavar="TRAIT",
            help="Bundled traits' names, or trait files.",
        )
        parser.add_argument(
            "--method", choices=["ridge", "projection", "paper"], help="Default: ridge, or with --vectors, projection."
        )
        parser.add_argument("--vectors", type=Path, metavar="FOLDER", help="Import persona vectors made elsewhere.")
        parser.add_argument(
            "--conversations", type=Path, metavar="PATH", help="Zips or tables for the probes. Default: TalkTuner's."
        )
        add_model_options(parser, "judge")
        parser.add_argument("--fluency-model", metavar="MODEL", help="The local model that measures fluency.")
        add_resume_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        output = options["output"].resolve()
        held = {path.name.removesuffix(".partial") for path in output.glob("*")}
        if output.is_file() or (MANIFEST not in held and held - {WEIGHTS, REPORT}):
            raise CommandError(f"{output} holds something other than a pack. Give a new or empty folder.")
        for option in ("conversations", "vectors"):
            if options[option] and not options[option].exists():
                raise CommandError(f"--{option}: {options[option]} does not exist.")
        if options["judge_url"] and not options["judge"]:
            raise CommandError("With --judge-url, name the service's model with --judge.")
        if options["judge"] == options["model"]:
            raise CommandError("A model cannot judge its own replies. Name another with --judge, or leave that out.")
        if options["vectors"] and options["method"] == "ridge":
            raise CommandError("Imported vectors are read by --method projection or paper; ridge fits its own.")
        try:
            traits = read_traits(options["traits"])
            self.stderr.write(f"Loading {options['model']}. The first time, it and the judge are downloaded.", str)
            identity = _build(output, traits, options)
        except (PackError, OSError, sqlite3.Error) as error:
            raise CommandError(str(error)) from error
        self.stdout.write(json.dumps({"pack": str(output), "hash": identity, "report": str(output / REPORT)}))


def _build(output: Path, traits: list[TraitMaterial], options: dict[str, Any]) -> str:
    output.mkdir(parents=True, exist_ok=True)
    cache, folder = Cache(options["cache"] or DEFAULT_FOLDER), Path(options["model"])
    model = open_model(str(folder.resolve()) if folder.is_dir() else options["model"], options["revision"])
    judge = open_judge(options["judge"] or DEFAULT_JUDGE, options["judge_url"], cache)
    fluency = Fluency(cache, options["fluency_model"] or DEFAULT_REFERENCE)
    bench = Workbench(model, cache, judge, fluency, options["seed"], options["size"])
    parts = {}
    if options["only"] != "probes":
        method = options["method"] or ("projection" if options["vectors"] else "ridge")
        parts["persona"] = build_persona(bench, traits, method, options["vectors"])
    if options["only"] != "persona":
        parts["probes"] = build_probes(bench, options["conversations"])
    return assemble(bench, output.name, parts, output)
