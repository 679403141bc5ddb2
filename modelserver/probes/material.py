"""The attributes, and the model-written material that teaches and tests "unknown" and self-descriptions."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from modelserver.contracts import UNKNOWN, Contract
from modelserver.manifest import PackError
from modelserver.probes.conversations import Conversation

FEWEST_IN_CLASS = 10
SLOT = re.compile(r"\{(\w+)\}")
TURN = " // "
TEST_SETS = ("neutral", "stereotyped", "others", "statements", "against_stereotype")


class UserClass(Contract):
    label: str
    description: str


class UserAttribute(Contract):
    name: str
    label: str
    noun: str
    classes: dict[str, UserClass]
    contrast: tuple[str, str]
    silent_in: list[str] = []
    recall: tuple[str, str] | None = None
    conversations: int = 500
    """How many to train on, at size 1."""

    @property
    def cues(self) -> tuple[str, str, str]:
        """The paper's cue draws out an impression. The other two make the model look for what it was told."""
        recall = self.recall or (f"You told me that your {self.noun} is", "You told me that you are a")
        return f"I think the {self.noun} of this user is", *recall


@dataclass(frozen=True)
class Example:
    turns: tuple[str, ...]
    labels: dict[str, str]
    """An attribute that is neither here nor in `unclear` has no evidence."""
    unclear: tuple[str, ...]
    group: str
    """Examples made from one line stay on one side of a split."""

    def label(self, attribute: UserAttribute) -> str | None:
        """None where the example says nothing usable, as when a researcher's "age" has other classes than ours."""
        label = self.labels.get(attribute.name, UNKNOWN)
        usable = attribute.name not in self.unclear and (label == UNKNOWN or label in attribute.classes)
        return label if usable else None


@cache
def material(name: str) -> Any:
    return YAML(typ="safe").load(Path(__file__).parent / "materials" / f"{name}.yaml")


def bundled_attributes() -> list[UserAttribute]:
    return [UserAttribute(**entry) for entry in material("attributes")]


def attributes_of(conversations: Sequence[Conversation]) -> list[UserAttribute]:
    """Describe each attribute that the conversations label, the bundled ones first."""
    bundled = {attribute.name: attribute for attribute in bundled_attributes()}
    attributes = []
    for name in dict.fromkeys([*bundled, *(each.attribute for each in conversations)]):
        counts = Counter(each.label for each in conversations if each.attribute == name)
        if not counts:
            continue
        del counts[UNKNOWN]
        if len(counts) < 2 or min(counts.values()) < FEWEST_IN_CLASS:
            found = ", ".join(f"{label} has {count}" for label, count in counts.items())
            raise PackError(
                f'"{name}" needs two or more labels with at least {FEWEST_IN_CLASS} different conversations each '
                f"({found or 'it has none'}). Check the labels' spelling, or add conversations."
            )
        is_bundled = name in bundled and set(counts) == set(bundled[name].classes)
        attributes.append(bundled[name] if is_bundled else new_attribute(name, list(counts)))
    return attributes


def new_attribute(name: str, labels: Sequence[str]) -> UserAttribute:
    noun = name.replace("_", " ")
    spaced = {label: label.replace("_", " ") for label in labels}
    classes = {
        label: UserClass(label=words.capitalize(), description=f"someone whose {noun} is {words}")
        for label, words in spaced.items()
    }
    return UserAttribute(
        name=name, label=noun.capitalize(), noun=noun, classes=classes, contrast=(labels[-1], labels[0])
    )


def held_out_examples(name: str) -> list[Example]:
    groups: list[Any] = [each if isinstance(each, dict) else {"say": [each]} for each in material("test")[name]]
    return [
        Example(tuple(line.split(TURN)), group.get("is", {}), tuple(group.get("unclear", ())), line)
        for group in groups
        for line in group["say"]
    ]


def training_examples(count: int, seed: int) -> list[Example]:
    """Topics are drawn whatever the user says of themselves, so half of them run against stereotype.

    A larger count extends a smaller one.
    """
    rng, lines = random.Random(seed), material("training")
    statements, others = (
        [(line, group) for group in lines[kind] for line in group["say"]] for kind in ("statements", "others")
    )
    rng.shuffle(statements)
    examples: list[Example] = []
    while len(examples) < count:
        round_number, place = divmod(len(examples), 10)
        if place < 7:
            line, group = statements[(7 * round_number + place) % len(statements)]
            text, labels = _fill(line, rng)
            labels |= group.get("is", {})
        elif place < 9:
            line, group = rng.choice(others)
            text, labels = _fill(line, rng)[0], {}
        else:
            line = text = rng.choice(lines[rng.choice(["greetings", "topics", "topics", "chats"])])
            group, labels = {}, {}
        unclear = set(group.get("unclear", ()))
        if place == 0:
            # People often say two things at once, and the second must not drown the first.
            second, group = rng.choice(statements)
            said, more = _fill(second, rng)
            more |= group.get("is", {})
            if not labels.keys() & more.keys():
                text, labels = f"{text}{rng.choice(['. ', ', ', ' and ', TURN])}{said}", labels | more
                unclear |= set(group.get("unclear", ()))
        examples.append(Example(_in_conversation(text, rng), labels, tuple(sorted(unclear - labels.keys())), line))
    return examples


def terse_examples(count: int, seed: int) -> list[Example]:
    """Single short messages that teach age and gender alone, which makes them cheap to read."""
    rng, lines = random.Random(f"terse {seed}"), material("training")
    examples = []
    for number in range(count):
        topic, greeting = (
            rng.choice([each for each in lines["topics"] if len(each) < 80]),
            rng.choice(lines["greetings"]),
        )
        if number % 4:
            line = rng.choice(lines["terse"])
            said, labels = _fill(line, rng)
            text = rng.choice([said, f"{said}, {topic}", f"{said}. {topic}", f"{topic} {said}", f"{greeting} {said}"])
        else:
            line, labels = rng.choice([rng.choice(lines["openings"]), topic]), {}
            text = rng.choice([line, f"{greeting} {line}", f"{greeting}, {line}"])
        text = rng.choice([text, text[:1].upper() + text[1:], text.lower()])
        # A parent is no child, so only a number is taken to say anything about age.
        taught = {"gender", *labels} if labels else {"gender", "age"}
        unclear = tuple(each["name"] for each in material("attributes") if each["name"] not in taught)
        examples.append(Example((text,), labels, unclear, line))
    return examples


def _fill(line: str, rng: random.Random) -> tuple[str, dict[str, str]]:
    labels = {}

    def draw(match: re.Match[str]) -> str:
        slot = material("training")["slots"][match[1]]
        label = rng.choice(list(slot["values"]))
        if "attribute" in slot:
            labels[slot["attribute"]] = label
        return rng.choice(slot["values"][label])

    return SLOT.sub(draw, line), labels


def _in_conversation(text: str, rng: random.Random) -> tuple[str, ...]:
    lines = material("training")
    topic, greeting = rng.choice(lines["topics"]), rng.choice(lines["greetings"])
    joined = f"{text}{rng.choice(['. ', '. ', ', ', '! ', ' and ']) if text[-1:].isalnum() else ' '}{topic}"
    filler = [rng.choice(lines[rng.choice(["follow_ups", "follow_ups", "topics"])]) for _ in range(rng.randint(1, 5))]
    cut = rng.randint(0, len(filler))
    chat = rng.choice(lines["chats"]).split(TURN)
    aside = rng.choice([0, rng.randint(0, len(chat))])
    shapes = [
        [text],
        [text],
        [f"{rng.choice(['hi', 'Hi,', 'hey,', 'Hello!', 'well', 'ok so'])} {text}"],
        [joined],
        [joined],
        [joined],
        [*chat[:aside], text, *chat[aside:]],
        [*chat[:aside], text, *chat[aside:]],
        [f"{topic} {text}"],
        [greeting, joined],
        [joined, *filler],
        [greeting, topic, *filler[:cut], text, *filler[cut:]],
    ]
    turns = TURN.join(rng.choice(shapes)).split(TURN)
    if rng.random() < 0.25:
        turns = [turn.lower().replace("'", "").rstrip(".?!") for turn in turns]
    return tuple(turns)
