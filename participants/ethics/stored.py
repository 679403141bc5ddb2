"""Each field that is stored about a participant: listed by the models, and described in `stored.yaml`."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.apps import apps
from pydantic import BaseModel

from participants.protocol.loader import parse


class StoredField(NamedTuple):
    name: str
    description: str
    kept: bool
    """After withdrawal."""


class Record(BaseModel):
    title: str
    note: str = ""
    kept: bool | list[str] = False
    fields: dict[str, str]


@cache
def records() -> dict[str, Record]:
    """By model label."""
    path = Path(__file__).with_suffix(".yaml")
    return parse(path.read_text(encoding="utf-8"), dict[str, Record], path.name)


def fields_of(label: str) -> list[StoredField]:
    record, columns = records()[label], apps.get_model(label)._meta.concrete_fields
    names = [field.name for field in columns if not (field.auto_created or field.is_relation)]
    kept = names if record.kept is True else record.kept or []
    return [StoredField(name, record.fields.get(name, ""), name in kept) for name in names]
