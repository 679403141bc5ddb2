"""The places in a conversation where a system prompt's persona can be read."""

from collections.abc import Sequence
from os.path import commonprefix
from typing import TYPE_CHECKING

import torch
from torch import Tensor

from modelserver.contracts import Contract, Message
from modelserver.engine.jobs import Branch, Job, Result

if TYPE_CHECKING:
    from modelserver.chat import Chat


class Place(Contract):
    """The last token of: the system prompt, then a user's `message`, then the `opening` words of the reply."""

    name: str
    message: str | None = None
    opening: str = ""

    def tokens(self, chat: "Chat", prompt: str) -> list[int]:
        system = Message(role="system", content=prompt)
        if self.message is None:
            return chat.encode([system], False)
        return chat.encode([system, Message(role="user", content=self.message)], True) + chat.encode_text(self.opening)


def reading_job(chat: "Chat", prompt: str, places: Sequence[Place], layers: tuple[int, ...]) -> Job:
    """One pass over the system prompt, with a branch for each place."""
    sequences = [place.tokens(chat, prompt) for place in places]
    shared = min(len(commonprefix(sequences)), min(map(len, sequences)) - 1)
    branches = {place.name: Branch(shared, tokens[shared:]) for place, tokens in zip(places, sequences, strict=True)}
    return Job(sequences[0][:shared], layers=layers, branches=branches)


def activations_at(result: Result, places: Sequence[Place]) -> Tensor:
    """[places, layers, hidden]"""
    return torch.stack([result.branches[place.name] for place in places])
