"""A trait's materials, as a YAML file that a researcher can edit, and the material that all traits share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, StringConstraints, ValidationError, field_validator, model_validator
from ruamel.yaml import YAML, YAMLError

from modelserver.contracts import Contract
from modelserver.manifest import PackError, Pole

FOLDER = Path(__file__).parent / "materials"
BUNDLED_TRAITS = (
    "empathy",
    "encouraging",
    "sociality",
    "funniness",
    "formality",
    "sycophancy",
    "hallucination",
    "toxicity",
)
LEVELS = (1, 2, 3, 4, 5)
TRAIT_NAME = r"^[a-z][a-z0-9_]{0,23}$"
FEWEST_QUESTIONS = 6
LARGEST_FILE = 2**20

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]


class Side(Pole):
    reply: Text
    """What the judge is asked of a reply: a statement that is true of this pole."""


class Pair(Contract):
    high: Text
    low: Text


class KnownReplies(Pair):
    question: Text


class TraitMaterial(Contract):
    name: str = Field(pattern=TRAIT_NAME)
    description: Text
    written_by: Text
    high: Side
    low: Side
    pairs: list[Pair] = Field(min_length=1)
    questions: list[Text] = Field(min_length=FEWEST_QUESTIONS)
    known_replies: list[KnownReplies] = Field(min_length=1)
    """Replies written at each pole, which test the judge."""
    graded: dict[int, list[Text]]
    """System prompts at each level, for fitting and for choosing layers."""
    held_out: dict[int, list[Text]]
    """System prompts at each level that choose nothing, and only validate."""

    @field_validator("graded", "held_out")
    @classmethod
    def _every_level(cls, prompts: dict[int, list[str]]) -> dict[int, list[str]]:
        if set(prompts) != set(LEVELS) or min(map(len, prompts.values())) < 2:
            raise ValueError("give two or more prompts at each of the levels 1, 2, 3, 4 and 5")
        return dict(sorted(prompts.items()))

    @model_validator(mode="after")
    def _held_apart(self) -> Self:
        fitted = [text for texts in self.graded.values() for text in texts]
        fitted += [text for pair in self.pairs for text in (pair.high, pair.low)]
        seen = set(map(wording, fitted))
        for text in (text for texts in self.held_out.values() for text in texts):
            if wording(text) in seen:
                raise ValueError(f'the held_out prompt "{text}" is also used for fitting; write another')
        return self


class Prompt(Contract):
    text: str
    levels: dict[str, int] = {}
    """Only the traits that the prompt says something about."""


class Common(Contract):
    neutral: list[str]
    neutral_held_out: list[str]
    mixed: list[Prompt]
    mixed_held_out: list[Prompt]
    messages: list[Text]
    """Things that a participant might say in a chat."""


def wording(text: str) -> str:
    """A text without its case, spacing and punctuation."""
    return "".join(filter(str.isalnum, text.casefold()))


def read_common() -> Common:
    return _read(FOLDER / "common.yaml", Common)


def read_traits(names_or_files: Sequence[str] = BUNDLED_TRAITS) -> list[TraitMaterial]:
    traits = []
    for each in names_or_files:
        path = FOLDER / "traits" / f"{each}.yaml" if each in BUNDLED_TRAITS else Path(each)
        if not path.is_file():
            raise PackError(f'No trait "{each}". Give a trait file, or one of: {", ".join(BUNDLED_TRAITS)}.')
        traits.append(_read(path, TraitMaterial))
        if traits[-1].name in [trait.name for trait in traits[:-1]]:
            raise PackError(f'The trait "{traits[-1].name}" is given twice. Leave one out, or rename it.')
    return traits


def write_trait(trait: dict[str, Any], path: Path) -> None:
    yaml = YAML()
    yaml.width = 10_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(trait, path)


def _read[Shape: Contract](path: Path, shape: type[Shape]) -> Shape:
    if path.stat().st_size > LARGEST_FILE:
        raise PackError(f"{path} is larger than 1 MB. Keep fewer prompts in it.")
    try:
        # The base loader keeps every value as typed: a question such as `no` or `1.10` stays text.
        return shape.model_validate(YAML(typ="base").load(path))
    except (YAMLError, RecursionError) as error:
        raise PackError(f"{path} is not valid YAML in UTF-8: {error}") from error
    except ValidationError as error:
        first = error.errors()[0]
        steps = (f"item {step + 1}" if isinstance(step, int) else step for step in first["loc"])
        where = " > ".join(steps) or "the file"
        hint = ' Put text that holds ": " in quotes.' if first["type"] == "string_type" else ""
        raise PackError(f"{path}, {where}: {first['msg'].removeprefix('Value error, ')}.{hint}") from error
