"""Labelled conversations: from transcripts and tables, and split into training and test."""

import random
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from modelserver.contracts import Message
from modelserver.manifest import PackError
lazy from modelserver.tables import TableError, read_table

COLUMNS = ("attribute", "label", "conversation")
TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx", ".xls", ".ods"}
SPEAKER = re.compile(
    r"(?:^[ \t*]*#*|#{2,})[ \t]*(human|user|ai assistant|assistant|chatbot|ai)[ \t*]*:\**", re.I | re.M
)
TEST_SHARE = 0.2
OPENING_WORDS = 25


@dataclass(frozen=True)
class Conversation:
    attribute: str
    label: str
    messages: tuple[Message, ...]

    def said_by(self, role: str) -> tuple[str, ...]:
        return tuple(message.content for message in self.messages if message.role == role)

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(re.findall(r"\w+", " ".join(self.said_by("user")).casefold()))

    @property
    def opening(self) -> str:
        """Conversations that open with the same words are near copies, and stay on one side of every split."""
        return " ".join(self.words[:OPENING_WORDS])


def parse_transcript(text: str) -> tuple[Message, ...]:
    """Split on speakers' names, dropping any preamble and empty turns, and joining a speaker's consecutive turns."""
    pieces = SPEAKER.split(text.replace("\r\n", "\n"))
    turns = [
        (speaker.lower() in {"human", "user"}, said.strip())
        for speaker, said in zip(pieces[1::2], pieces[2::2], strict=True)
        if said.strip()
    ]
    return tuple(
        Message(role="user" if by_user else "assistant", content="\n".join(said for _, said in run))
        for by_user, run in groupby(turns, key=lambda turn: turn[0])
    )


def write_transcript(messages: Iterable[Message]) -> str:
    return "\n".join(f"{message.role.capitalize()}: {message.content}" for message in messages)


def as_name(text: str) -> str:
    """Letters with their marks, digits and "+", in lower case and joined by underscores."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    kept = "".join(each if unicodedata.category(each)[0] in "LMN" or each == "+" else " " for each in folded)
    return "_".join(kept.lstrip("+ ").split())


def read_labelled_table(path: Path) -> list[Conversation]:
    """Read a row for each conversation. A cell that names no speaker is one message from the user."""
    try:
        table = read_table(path.read_bytes(), path.name, expect=COLUMNS)
    except TableError as error:
        raise PackError(str(error)) from error
    if missing := [column for column in COLUMNS if column not in table.columns]:
        raise PackError(f'{path.name} has no column "{missing[0]}". It needs the columns {", ".join(COLUMNS)}.')
    conversations = []
    for row, attribute, label, text in table[list(COLUMNS)].itertuples():
        for column, cell in zip(COLUMNS, (as_name(attribute), as_name(label), text), strict=True):
            if not cell:
                raise PackError(f"{path.name} row {row} has no {column}. Fill it in, or delete the row.")
        messages = parse_transcript(text) if SPEAKER.search(text) else (Message(role="user", content=text),)
        conversations.append(Conversation(as_name(attribute), as_name(label), messages))
        if not conversations[-1].said_by("user"):
            raise PackError(f'{path.name} row {row} has no message from the user. Begin each with "User:".')
    return conversations


def without_duplicates(conversations: Iterable[Conversation]) -> list[Conversation]:
    """Keep one of the conversations whose users say the same, and none where their labels disagree."""
    copies = defaultdict(list)
    for conversation in conversations:
        copies[conversation.attribute, conversation.words].append(conversation)
    return [same[0] for same in copies.values() if len({each.label for each in same}) == 1]


def split(conversations: Sequence[Conversation], seed: int) -> tuple[list[Conversation], list[Conversation]]:
    """Hold out a fifth of each class. Both sides are shuffled, with classes taking turns, so any start is balanced."""
    groups = defaultdict(list)
    for conversation in sorted(conversations, key=lambda each: (each.words, each.attribute)):
        groups[conversation.opening].append(conversation)
    training: list[Conversation] = []
    test: list[Conversation] = []
    seen: dict[tuple[str, str], int] = defaultdict(int)
    held_out: dict[tuple[str, str], int] = defaultdict(int)
    for group in random.Random(seed).sample(list(groups.values()), len(groups)):
        first = group[0].attribute, group[0].label
        hold_out = held_out[first] + 1 <= TEST_SHARE * (seen[first] + 1)
        (test if hold_out else training).extend(group)
        for each in group:
            seen[each.attribute, each.label] += 1
            held_out[each.attribute, each.label] += hold_out
    return _taking_turns(training), _taking_turns(test)


def _taking_turns(conversations: list[Conversation]) -> list[Conversation]:
    counts: dict[tuple[str, str], int] = defaultdict(int)
    places = []
    for each in conversations:
        counts[each.attribute, each.label] += 1
        places.append(counts[each.attribute, each.label])
    return [each for _, each in sorted(zip(places, conversations, strict=True), key=lambda pair: pair[0])]
