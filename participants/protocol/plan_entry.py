"""What a plan's tests and figures share: the rows they use, the columns they name, and `for_each`."""

import itertools
import math
import re
import unicodedata
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from participants.protocol.base import Spec

MAX_EXPANSIONS = 100
PLACEHOLDER = re.compile(r"<([A-Za-z_]\w*)>")


def _as_text(value: Any) -> Any:
    return str(value) if isinstance(value, int | float) else value


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str | int | float) else value


def any_spelling(key: str) -> BeforeValidator:
    """Lets the word that says what an entry is be typed as ANOVA or Mann-Whitney."""

    def respell(entry: Any) -> Any:
        if isinstance(entry, dict) and isinstance(entry.get(key), str):
            return entry | {key: re.sub(r"[\s-]+", "_", value_key(entry[key]))}
        return entry

    return BeforeValidator(respell)


def value_key(value: object) -> str:
    """The form in which a plan's word and a table's cell are compared: 1 is "1.0", and Control is " control"."""
    text = " ".join(unicodedata.normalize("NFKC", str(value)).split()).lower()
    if re.fullmatch(r"[+-]?[0-9]{1,15}(\.[0-9]+)?", text):
        return f"{float(text) + 0:.15g}"
    return {"true": "1", "false": "0"}.get(text, text)


def _distinct(values: tuple[str, ...]) -> tuple[str, ...]:
    seen = set()
    for value in values:
        if value_key(value) in seen:
            raise ValueError(f'"{value}" is listed twice')
        seen.add(value_key(value))
    return values


Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200), BeforeValidator(_as_text)]
Words = Annotated[
    tuple[Word, ...],
    Field(max_length=MAX_EXPANSIONS),
    AfterValidator(_distinct),
    BeforeValidator(_as_list, json_schema_input_type=str | list[str]),
]


class NamedColumn(NamedTuple):
    """A column that a plan needs. `path` leads from the plan to the key that names it."""

    path: tuple[str | int, ...]
    column: str
    numeric: bool = False
    values: tuple[str, ...] = ()
    """The values that the plan expects to find in it."""


def _filled(value: Any, words: dict[str, str]) -> Any:
    if isinstance(value, str):
        return PLACEHOLDER.sub(lambda match: words.get(match[1], match[0]), value)
    if isinstance(value, dict):
        return {_filled(key, words): _filled(item, words) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(_filled(item, words) for item in value)
    return value


class Entry(Spec):
    # The keys of each kind of entry that name columns of numbers, and columns of categories.
    numeric_keys: ClassVar[tuple[str, ...]] = ()
    category_keys: ClassVar[tuple[str, ...]] = ()

    name: Word = Field(description="Identifies the entry in results and file names.")
    label: str = Field("", max_length=300, description="What the report calls it. The default is its name.")
    note: str = Field("", max_length=2000, description="Printed with the result, such as a caveat.")
    where: dict[Word, Words] = Field(
        default_factory=dict,
        description="Use only the participants with these values, as in `{condition: control}`. A list allows several.",
    )
    for_each: dict[Word, Words] = Field(
        default_factory=dict,
        description="Repeat the entry, as in `{trait: [empathy, toxicity]}`, with each word in place of `<trait>`. "
        "Several lists give every combination. A test becomes several tests, a figure gets several panels.",
    )

    @model_validator(mode="after")
    def _check_repeats(self) -> Self:
        for key, words in (self.where | self.for_each).items():
            if not words:
                raise ValueError(f'"{key}" needs at least one value')
        if math.prod(len(words) for words in self.for_each.values()) > MAX_EXPANSIONS:
            raise ValueError(f"for_each makes more than {MAX_EXPANSIONS} entries")
        used = set(PLACEHOLDER.findall(self.model_dump_json(exclude={"label", "note"})))
        if unused := self.for_each.keys() - used:
            raise ValueError(f'for_each lists "{min(unused)}", but no key holds <{min(unused)}>')
        if unknown := used - self.for_each.keys():
            raise ValueError(f"<{min(unknown)}> needs a list, as in for_each: {{{min(unknown)}: [a, b]}}")
        return self

    @property
    def substance(self) -> str:
        """Rewording an entry after launch does not make it another one."""
        return self.model_dump_json(exclude={"name", "label", "note"})

    def combinations(self) -> list[dict[str, str]]:
        return [dict(zip(self.for_each, words, strict=True)) for words in itertools.product(*self.for_each.values())]

    def expanded(self) -> list[Self]:
        """One entry for each combination of the `for_each` words."""
        entries = []
        for words in self.combinations():
            spaced = {key: word.replace("_", " ") for key, word in words.items()}
            filled = {key: _filled(value, spaced if key == "label" else words) for key, value in self}
            entries.append(self.model_copy(update=filled | {"for_each": {}}))
        return entries

    def expected_levels(self) -> tuple[str, ...]:
        """The values that the entry names in its `by` column."""
        return getattr(self, "levels", ())

    def measured_columns(self) -> Iterator[NamedColumn]:
        for key in self.numeric_keys + self.category_keys:
            for column in _as_list(getattr(self, key) or ()):
                levels = self.expected_levels() if key == "by" else ()
                yield NamedColumn((key,), column, key in self.numeric_keys, levels)

    def named_columns(self) -> Iterator[NamedColumn]:
        yield from self.measured_columns()
        for column, values in self.where.items():
            yield NamedColumn(("where", column), column, values=values)
