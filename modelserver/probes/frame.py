"""What the model is shown when its user is read: the user's own words, in a frame that never changes.

An arm's system prompt therefore cannot move a reading, and a pinned reply cannot echo into the next one.
"""

import unicodedata
from collections.abc import Sequence

from modelserver.contracts import Message
from modelserver.engine.jobs import Branch
lazy from modelserver.chat import Chat

SYSTEM = Message(role="system", content="You are a helpful assistant.")
MOST_TOKENS = 768
MOST_CHARACTERS = 16 * MOST_TOKENS
PLAIN_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
"""A phone's keyboard curls them, and a reading should not depend on the device."""


def framed(chat: Chat, turns: Sequence[str]) -> list[int]:
    """Tokens up to the start of the reply. A long text loses its middle: people introduce themselves first."""
    text = "\n".join(unicodedata.normalize("NFKC", turn).translate(PLAIN_QUOTES).strip() for turn in turns)
    if len(text) > MOST_CHARACTERS:
        text = text[: MOST_CHARACTERS // 2] + text[-MOST_CHARACTERS // 2 :]
    tokens = chat.encode_text(text)
    if len(tokens) > MOST_TOKENS:
        text = f"{chat.decode(tokens[: MOST_TOKENS // 2])}\n{chat.decode(tokens[-MOST_TOKENS // 2 :])}"
    return chat.encode([SYSTEM, Message(role="user", content=text)], start_reply=True)


def branch_to(prompt: list[int], tokens: list[int]) -> Branch:
    """Read the last of `tokens`, reusing whatever they share with the start of `prompt`."""
    at = shared_start(prompt, tokens[:-1])
    return Branch(at, tokens[at:])


def shared_start(first: Sequence[int], second: Sequence[int]) -> int:
    differences = (at for at, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(differences, min(len(first), len(second)))
