import json
from argparse import ArgumentParser
from typing import Annotated, Any

from django.core.management.base import BaseCommand, CommandError
from pydantic import BaseModel, StringConstraints

from modelserver.management.lines import numbered_lines
from modelserver.manifest import DEFAULT_PACK, PackError
lazy from modelserver.building.progress import progress
lazy from modelserver.pack import load_pack_and_model

PROMPTS_AT_ONCE = 64


class Line(BaseModel):
    prompt: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100_000)]


class Command(BaseCommand):
    help = 'Score system prompts. Reads lines of {"prompt": "..."} and writes a line of {"scores": {...}} for each.'
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help='JSON Lines, or "-" for standard input.')
        parser.add_argument("--pack", default=DEFAULT_PACK, help=f"A pack's name or folder (default {DEFAULT_PACK}).")
        parser.add_argument("--sentences", action="store_true", help="Also give each sentence's effect on each trait.")

    def handle(self, *args: Any, **options: Any) -> None:
        lines = numbered_lines(options["file"], Line)

        try:
            pack, model = load_pack_and_model(options["pack"])
        except PackError as error:
            raise CommandError(str(error)) from error
        if not (reader := pack.persona):
            raise CommandError(f'Pack "{pack.manifest.name}" has no persona vectors. Choose another with --pack.')
        for number, line in lines.items():
            if (size := reader.prompt_jobs(model.chat, line.prompt)[0].size) > model.engine.context:
                raise CommandError(
                    f"{options['file']} line {number}: reading the prompt takes {size} tokens, "
                    f"and the model has room for {model.engine.context}. Shorten it."
                )
        prompts = [line.prompt for line in lines.values()]
        with progress("Scoring prompts", len(prompts)) as advance:
            for start in range(0, len(prompts), PROMPTS_AT_ONCE):
                batch = prompts[start : start + PROMPTS_AT_ONCE]
                jobs = [reader.prompt_jobs(model.chat, prompt, options["sentences"]) for prompt in batch]
                results = (each for _, each in sorted(model.engine.run([job for own in jobs for job in own])))
                for prompt, own in zip(batch, jobs, strict=True):
                    reading = reader.read_prompt(prompt, [next(results) for _ in own])
                    self.stdout.write(json.dumps(reading.model_dump(exclude_defaults=True)))
                advance(len(batch))
