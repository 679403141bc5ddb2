"""JSON Lines input for the commands that score prompts and read users."""

import json
import sys
from pathlib import Path

from django.core.management.base import CommandError
from pydantic import BaseModel, ValidationError

LARGEST_FILE = 64 * 2**20


def read_lines[Line: BaseModel](path: str | Path, shape: type[Line]) -> list[Line]:
    """Every line that is not blank, checked before any is used. The path "-" is standard input."""
    return list(numbered_lines(path, shape).values())


def numbered_lines[Line: BaseModel](path: str | Path, shape: type[Line]) -> dict[int, Line]:
    try:
        with sys.stdin.buffer if str(path) == "-" else Path(path).open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise CommandError(f"{path} is larger than 64 MB. Split it.")
        text = data.decode(json.detect_encoding(data))
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise CommandError(f"{path} is not UTF-8 text (byte {error.start}). Save it as UTF-8.") from error
    found = {}
    # Not splitlines, which also cuts at characters that a JSON string may hold.
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        try:
            if line.strip():
                found[number] = shape.model_validate_json(line)
        except ValidationError as error:
            first = error.errors()[0]
            where = "".join(f'"{part}" ' for part in first["loc"])
            keys = ", ".join(f'"{name}"' for name, field in shape.model_fields.items() if field.is_required())
            raise CommandError(
                f"{path} line {number}: {where}{first['msg']}. Each line must be one JSON object with {keys}."
            ) from error
    if not found:
        raise CommandError(f"{path} is empty. Give one JSON object on each line.")
    return found
