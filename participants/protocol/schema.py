"""The study file's JSON Schema, for editors. It checks shapes; only the loader checks names and how they fit."""

from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from participants.protocol.base import OneOrMore
from participants.protocol.outline import STEP
from participants.protocol.study import StudyFile

DEFINED = "#/$defs/"
BY = {"$ref": f"{DEFINED}ByCondition"}
TEXT = ["string", "number", "boolean"]
"""The loader keeps every scalar as it was typed, and an editor reads `7` and `true` as other things."""
NOTES = ("description", "default")
BY_CONDITION = {
    "description": "In a step, a value that depends on a factor. Give one for each level, or `otherwise`.",
    "type": "object",
    "required": ["by"],
    "properties": {
        "by": {"type": "string", "description": "The factor."},
        "otherwise": {"description": "The value for the levels that are not listed. An empty value leaves it out."},
    },
}


class _AsWritten(GenerateJsonSchema):
    def str_schema(self, schema: Any) -> JsonSchemaValue:
        return super().str_schema(schema) | {"type": TEXT}

    def function_before_schema(self, schema: Any) -> JsonSchemaValue:
        found = super().function_before_schema(schema)
        return {"anyOf": [found["items"], found]} if schema["function"]["function"] is OneOrMore.func else found

    def tagged_union_schema(self, schema: Any) -> JsonSchemaValue:
        return {"anyOf": super().tagged_union_schema(schema)["oneOf"]}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:
        return value


def study_schema() -> JsonSchemaValue:
    study = TypeAdapter(StudyFile).json_schema(schema_generator=_AsWritten)
    step = STEP.json_schema(schema_generator=_AsWritten)
    in_steps = step.pop("$defs")
    for holder in (study, in_steps["Repeat"]):
        holder["properties"]["steps"]["items"] = {"$ref": f"{DEFINED}Step"}
    for name, definition in in_steps.items():
        keys = definition["properties"]
        fixed = {"type", "name"} if {"$ref": DEFINED + name} in step["anyOf"] else set()
        if name != "Repeat":
            keys.update({key: _or_by_condition(value) for key, value in keys.items() if key not in fixed})
    study["$defs"] |= {"Step": _or_by_condition(step), **in_steps, "ByCondition": BY_CONDITION}
    return {"$schema": _AsWritten.schema_dialect, **study, "title": "A studyplatform study file"}


def _or_by_condition(value: JsonSchemaValue) -> JsonSchemaValue:
    notes = {key: value.pop(key) for key in NOTES if key in value}
    choices = value["anyOf"] if value.keys() == {"anyOf"} else [value]
    for choice in choices:
        for inner in ("items", "additionalProperties"):
            if isinstance(choice.get(inner), dict):
                choice[inner] = _or_by_condition(dict(choice[inner]))
    return notes | {"anyOf": [*choices, BY]}
