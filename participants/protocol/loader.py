"""YAML to validated objects, with limits, and with each problem at its line.

Every scalar stays the text that was typed, so that `no`, `01` and `1.10` survive; the schema says what is a number.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from participants.protocol.base import Spec, StudyFileError, suggest

MAX_BYTES = 200_000
TOO_LARGE = f"the file is larger than the limit of {MAX_BYTES // 1000} kB"
MAX_DEPTH = 20
MAX_VALUES = 20_000
"""Counted with aliases written out, which is what stops a small file from expanding without end."""
FALSE_SPACE = re.compile(r"[ -]*(\w+ *:?)?[\xa0\u2000-\u200a\u202f\u3000]")
SHAPES = {
    "string_type": "one word or text, and no list or keys; text that holds a colon or brackets needs quotes",
    **dict.fromkeys(("list_type", "tuple_type"), "a list, such as [a, b]"),
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type"), "keys with values, such as {key: value}"),
}
"""In place of pydantic's words for a wrong shape, which are Python's: string, tuple, dictionary."""


class Mapping(dict[str, Any]):
    """A YAML mapping that remembers its own line and those of its keys."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.lines: dict[str | int, int] = {}


class Sequence(list[Any]):
    def __init__(self, line: int) -> None:
        self.line = line
        self.lines: dict[str | int, int] = {}


def read_text(data: bytes, source: str = "study.yaml") -> str:
    if len(data) > MAX_BYTES:
        raise StudyFileError([(1, TOO_LARGE)], source)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise StudyFileError([(line, "this is not UTF-8 text; save the file as UTF-8")], source) from None


def parse[T](text: str, model: type[T], source: str = "study.yaml") -> T:
    tree = read_tree(text, source)
    try:
        return validate(tree, TypeAdapter(model))
    except StudyFileError as error:
        raise StudyFileError(error.problems, source) from None


def read_tree(text: str, source: str = "study.yaml") -> Mapping:
    try:
        if len(text.encode(errors="replace")) > MAX_BYTES:
            raise _problem(1, TOO_LARGE)
        return _TreeBuilder(YAML(typ="base", pure=True).parse(text)).document()
    except StudyFileError as error:
        problems = error.problems
    except MarkedYAMLError as error:
        problems = [_false_space(text, error) or (error.problem_mark.line + 1, _explain_syntax(error))]
    except ReaderError as error:
        problems = [(text.count("\n", 0, error.position) + 1, "the line holds a control character; remove it")]
    raise StudyFileError(problems, source)


def validate[T](tree: Any, adapter: TypeAdapter[T]) -> T:
    try:
        return adapter.validate_python(tree)
    except ValidationError as error:
        raise StudyFileError(_explain(tree, details) for details in error.errors()) from None


def line_of(tree: Any, *path: str | int) -> int:
    """The line of the deepest part of `path` that the file has. Other parts, such as union tags, are passed over."""
    line = getattr(tree, "line", 1)
    for part in path:
        if part in getattr(tree, "lines", {}):
            line, tree = tree.lines[part], tree[part]
    return line


def _problem(line: int, message: str) -> StudyFileError:
    return StudyFileError([(line, message)])


class _TreeBuilder:
    """Builds from parser events, so that a limit stops the work as soon as it is passed."""

    def __init__(self, stream: Iterator[events.Event]) -> None:
        self.stream = stream
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.values = 0
        self.deepest = 0

    def document(self) -> Mapping:
        tree = None
        for event in self.stream:
            if isinstance(event, events.NodeEvent) and not _is_empty(event):
                if tree is not None:
                    raise _problem(_line(event), "a file holds one document; remove the --- above this line")
                tree = self.node(event, 0)
        if not isinstance(tree, Mapping):
            raise _problem(1, "the file should be lines of `key: value`")
        return tree

    def node(self, event: Any, depth: int) -> Any:
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                raise _problem(
                    _line(event), f"*{event.anchor} names no earlier anchor; if it is text, put it in quotes"
                )
            value, size, height = self.anchors[event.anchor]
            self.count(event, size, depth + height)
            return value
        before, outer_deepest, self.deepest = self.values, self.deepest, 0
        self.count(event, 1, depth)
        if isinstance(event, events.ScalarEvent):
            value = _scalar(event)
        elif isinstance(event, events.SequenceStartEvent):
            value = self.sequence(event, depth + 1)
        else:
            value = self.mapping(event, depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.values - before, self.deepest - depth)
        self.deepest = max(self.deepest, outer_deepest)
        return value

    def count(self, event: events.Event, values: int, depth: int) -> None:
        self.values += values
        self.deepest = max(self.deepest, depth)
        if depth > MAX_DEPTH:
            raise _problem(_line(event), f"nesting is deeper than the limit of {MAX_DEPTH} levels")
        if self.values > MAX_VALUES:
            raise _problem(_line(event), f"with its aliases written out, the file passes {MAX_VALUES:,} values")

    def sequence(self, start: events.Event, depth: int) -> Sequence:
        sequence = Sequence(_line(start))
        while not isinstance(event := next(self.stream), events.SequenceEndEvent):
            sequence.lines[len(sequence)] = _line(event)
            sequence.append(self.node(event, depth))
        return sequence

    def mapping(self, start: events.Event, depth: int) -> Mapping:
        mapping, seen = Mapping(_line(start)), set()
        while not isinstance(event := next(self.stream), events.MappingEndEvent):
            key = self.node(event, depth)
            if not isinstance(key, str):
                raise _problem(_line(event), "text that starts with { or [ needs quotes")
            if key in seen:
                raise _problem(_line(event), f'"{key}" is given twice')
            seen.add(key)
            value_event = next(self.stream)
            value = self.node(value_event, depth)
            if key == "<<" and isinstance(value, Mapping):
                mapping.lines = value.lines | mapping.lines
                mapping.update(value | mapping)
            else:
                mapping[key], mapping.lines[key] = None if _is_empty(value_event) else value, _line(event)
        return mapping


def _line(event: events.Event) -> int:
    return event.start_mark.line + 1


def _is_empty(event: events.Event) -> bool:
    return isinstance(event, events.ScalarEvent) and event.style is None and event.value in ("", "~")


def _scalar(event: events.ScalarEvent) -> str:
    # Escapes in double quotes can spell what no database stores.
    if any(character == "\0" or "\ud800" <= character <= "\udfff" for character in event.value):
        raise _problem(_line(event), "the text holds an escape that is not a character; type the character itself")
    return event.value


def _false_space(text: str, error: MarkedYAMLError) -> tuple[int, str] | None:
    """Text copied from a web page can hold spaces that YAML takes for letters. The error comes up to a line later."""
    last = error.problem_mark.line
    for index, line in list(enumerate(text.split("\n")))[max(0, last - 1) : last + 1]:
        if FALSE_SPACE.match(line):
            return index + 1, "the line has a no-break or wide space where YAML needs a plain one; type it again"
    return None


def _explain_syntax(error: MarkedYAMLError) -> str:
    problem = str(error.problem)
    if "'\\t'" in problem:
        return "YAML does not allow tabs; indent with spaces"
    if "'`'" in problem:
        return "remove the ``` lines around the file, or put text that starts with ` in quotes"
    if "mapping values are not allowed" in problem:
        return "check the indentation, and put text that holds a colon in quotes"
    begun = f" (in the part that begins on line {error.context_mark.line + 1})" if error.context_mark else ""
    return f"this is not valid YAML: {problem}{begun}"


def _explain(tree: Any, error: ErrorDetails) -> tuple[int, str]:
    path, context = error["loc"], error.get("ctx", {})
    line = line_of(tree, *path)
    key = next((part for part in reversed(path) if isinstance(part, str) and not part.startswith("[")), "")
    match error["type"]:
        case "extra_forbidden" if error["input"] is None:
            return line, f'"{key}" is not a setting; inside {{ }}, text that holds a comma needs quotes'
        case "extra_forbidden":
            hint = suggest(key, _all_keys() - {key})
            return line, f'"{key}" is not a setting here' + (hint if "did you mean" in hint else "")
        case "missing":
            return line, f'"{key}" is missing'
        case "union_tag_not_found":
            return line, f"{context['discriminator']} is missing".replace("'", '"')
        case "union_tag_invalid":
            tags = context["expected_tags"].replace("'", "").split(", ")
            field = context["discriminator"].strip("'")
            return line_of(tree, *path, field), f'unknown {field} "{context["tag"]}"{suggest(context["tag"], tags)}'
        case "value_error":
            return line, str(context["error"])
    if error["input"] is None:
        return line, f'"{key}" is empty; give it a value or remove it'
    found = f', not "{error["input"][:60]}"' if isinstance(error["input"], str) else ""
    if error["type"] in SHAPES:
        return line, f'"{key}" takes {SHAPES[error["type"]]}{found}'
    message = error["msg"].removeprefix("Input ").partition(", unable to")[0]
    return line, f'"{key}": {message[0].lower()}{message[1:]}{found}'


@cache
def _all_keys(model: type[BaseModel] = Spec) -> frozenset[str]:
    own = frozenset(field.alias or name for name, field in model.model_fields.items())
    return own.union(*(_all_keys(subclass) for subclass in model.__subclasses__()))
