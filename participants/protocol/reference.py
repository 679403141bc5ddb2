"""The reference page of the study file, written from its JSON Schema."""

import json
from collections.abc import Iterator
from typing import Any

from participants.protocol.schema import BY, DEFINED, TEXT

Schema = dict[str, Any]
INTRODUCTION = """\
# Study file reference

Every key of a study file. [Writing a study](study-file.md) explains how they work together, and
[Analysis](analysis.md) explains the plan. This page is the output of `studyplatform schema --reference`.
"""
HEADER = "| Key | Value | Default | Meaning |\n|---|---|---|---|\n"
SINGLES = {
    "Recruitment": "Recruitment",
    "Sampling": "Sampling",
    "BetweenFactor": "Between factor",
    "WithinFactor": "Within factor",
    "Comparison": "Rule",
    "Sham": "Sham",
    "Plan": "Analysis plan",
    "Exclusion": "Exclusion",
}
KINDS = {"integer": "whole number", "number": "number", "boolean": "true or false", "string": "text"}
BOUNDS = {
    "minimum": "≥ {}",
    "exclusiveMinimum": "> {}",
    "maximum": "≤ {}",
    "maxLength": "≤ {} characters",
    "maxItems": "≤ {} entries",
}


class Reference:
    def __init__(self, schema: Schema) -> None:
        self.schema, self.defined = schema, schema["$defs"]
        survey, plan = self.defined["Survey"]["properties"], self.defined["Plan"]["properties"]
        self.families = {
            "Step": ("type", _members(self.defined["Step"])),
            "Item": ("type", _members(_choices(survey["items"])[0]["items"])),
            "Test": ("test", _members(plan["tests"]["items"])),
            "Figure": ("figure", _members(plan["figures"]["items"])),
        }
        self.headings = SINGLES | {
            name: title for title, (_, names) in self.families.items() for name in [title, *names]
        }

    def markdown(self) -> str:
        parts = [INTRODUCTION, "## Top level\n", self._table(self.schema, list(self.schema["properties"]))]
        for name in [*list(SINGLES)[:4], "Step", "Item", *list(SINGLES)[4:], "Test", "Figure"]:
            parts += [f"## {self.headings[name]}\n", *(self._single(name) if name in SINGLES else self._family(name))]
        return "\n".join(parts)

    def _single(self, name: str) -> list[str]:
        one = self.defined[name]
        about = [_sentence(one) + "\n"] if "description" in one else []
        return [*about, self._table(one, list(one["properties"]))]

    def _family(self, title: str) -> Iterator[str]:
        """Keys that most of the family have alike are given once."""
        tag, names = self.families[title]
        members = [self.defined[name] for name in names]
        rows = [(key, self._row(one, key)) for one in members for key in one["properties"] if key != tag]
        shared = dict(row for row in rows if rows.count(row) > len(members) / 2)
        yield f"`{tag}` picks the kind. These keys are shared:\n\n{HEADER}{''.join(shared.values())}"
        for one in members:
            keys = [key for key in one["properties"] if key != tag]
            own = [key for key in keys if self._row(one, key) != shared.get(key)]
            lacks = ", ".join(f"`{key}`" for key in shared if key not in keys)
            kinds = _choices(one["properties"][tag])[0]
            yield f"### {', '.join(f'`{kind}`' for kind in kinds.get('enum') or [kinds['const']])}\n"
            yield _sentence(one) + (f" It takes no {lacks}." if lacks else "") + "\n"
            if own:
                yield self._table(one, own)

    def _table(self, one: Schema, keys: list[str]) -> str:
        return HEADER + "".join(self._row(one, key) for key in keys)

    def _row(self, one: Schema, key: str) -> str:
        value = one["properties"][key]
        default = value.get("default")
        if key in one.get("required", ()):
            default = "required"
        elif default is None or default == "" or default == [] or isinstance(default, dict):
            default = ""
        else:
            default = f"`{_yaml(default)}`"
        return f"| `{key}` | {self._kind(value)} | {default} | {_sentence(value)} |\n"

    def _kind(self, value: Schema) -> str:
        kinds = list(dict.fromkeys(map(self._one_kind, _choices(value))))
        if len(kinds) == 2 and kinds[1].startswith(f"list of {kinds[0]}"):
            return f"one or a {kinds[1]}"
        return "; or ".join(kinds)

    def _one_kind(self, value: Schema) -> str:
        if "$ref" in value:
            heading = self.headings[value["$ref"].removeprefix(DEFINED)].lower()
            return f"[{heading}](#{heading.replace(' ', '-')})"
        if "enum" in value:
            return ", ".join(f"`{choice}`" for choice in value["enum"])
        if "prefixItems" in value:
            return f"pair of {self._kind(value['prefixItems'][0])}"
        if value["type"] == "array":
            kind = f"list of {self._kind(value['items'])}"
        elif value["type"] == "object":
            keys = self._kind(value["propertyNames"]) if "enum" in value.get("propertyNames", ()) else "name"
            kind = f"{keys} → {self._kind(value['additionalProperties'])}"
        else:
            kind = "text" if value["type"] == TEXT else KINDS[value["type"]]
        bounds = ", ".join(words.format(f"{value[key]:,.15g}") for key, words in BOUNDS.items() if key in value)
        return f"{kind} ({bounds})" if bounds else kind


def _choices(value: Schema) -> list[Schema]:
    if "anyOf" not in value:
        return [value]
    return [inner for choice in value["anyOf"] if choice not in (BY, {"type": "null"}) for inner in _choices(choice)]


def _members(union: Schema) -> list[str]:
    return [choice["$ref"].removeprefix(DEFINED) for choice in _choices(union)]


def _sentence(value: Schema) -> str:
    return " ".join(value.get("description", "").split())


def _yaml(value: Any) -> str:
    return json.dumps(value).replace('"', "")
