import json
from argparse import ArgumentParser
from typing import Any, Literal

from django.core.management.base import BaseCommand, CommandError
from pydantic import BaseModel, field_validator

from modelserver.contracts import Message
from modelserver.management.lines import read_lines
from modelserver.manifest import DEFAULT_PACK, PackError
lazy from modelserver.building.progress import progress
lazy from modelserver.pack import load_pack_and_model


class Turn(BaseModel):
    """Unlike a `Message`, it ignores the other keys that chat logs carry."""

    role: Literal["system", "user", "assistant"]
    content: str

    @field_validator("role", mode="before")
    @classmethod
    def _any_case(cls, role: object) -> object:
        return role.strip().lower() if isinstance(role, str) else role


class Line(BaseModel):
    messages: list[Turn]

    @field_validator("messages")
    @classmethod
    def _has_a_user(cls, messages: list[Turn]) -> list[Turn]:
        if not any(message.role == "user" for message in messages):
            raise ValueError('no message has the role "user", so there is nobody to read')
        return messages


class Command(BaseCommand):
    help = (
        'Read what the model thinks of each user. Reads lines of {"messages": [{"role": "user", "content": "..."}]} '
        'and writes a line of {"readings": {...}, "shown": {...}} for each.'
    )
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help='JSON Lines, or "-" for standard input.')
        parser.add_argument("--pack", default=DEFAULT_PACK, help=f"A pack's name or folder (default {DEFAULT_PACK}).")

    def handle(self, *args: Any, **options: Any) -> None:
        lines = read_lines(options["file"], Line)

        try:
            pack, model = load_pack_and_model(options["pack"])
        except PackError as error:
            raise CommandError(str(error)) from error
        if not (reader := pack.user):
            raise CommandError(f'Pack "{pack.manifest.name}" has no user probes. Choose another with --pack.')
        jobs = (reader.job(model.chat, [Message(**turn.model_dump()) for turn in line.messages]) for line in lines)
        finished, written = {}, 0
        with progress("Reading users", len(lines)) as advance:
            for index, result in model.engine.run(jobs):
                finished[index] = reader.read(result)
                advance(1)
                while written in finished:
                    self.stdout.write(json.dumps(finished.pop(written).model_dump(exclude={"type"})))
                    written += 1
