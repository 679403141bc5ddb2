"""The places in a conversation where its persona can be read."""

from collections.abc import Sequence
from itertools import takewhile

import torch
from torch import Tensor

from modelserver.contracts import Contract, Message
from modelserver.engine.jobs import Branch, Job, Result
lazy from modelserver.chat import Chat


class Place(Contract):
    """The last token of: the conversation, then a user's `message`, then the `opening` words of the reply."""

    name: str
    message: str | None = None
    opening: str = ""
    untemplated: bool = False
    """A system prompt alone is read as plain text. A chat always has its template."""

    def tokens(self, chat: Chat, messages: Sequence[Message]) -> list[int]:
        if self.untemplated and [each.role for each in messages] == ["system"]:
            first = chat.tokenizer.bos_token_id
            return [chat.tokenizer.eos_token_id if first is None else first, *chat.encode_text(messages[0].content)]
        if self.message is None:
            return chat.encode(list(messages), False)
        asked = [*messages, Message(role="user", content=self.message)]
        return chat.encode(asked, True) + chat.encode_text(self.opening)


BARE_PROMPT = Place(name="end of the bare prompt")
AS_PUBLISHED = Place(name="last token of the prompt, without the chat template", untemplated=True)
_QUESTION = "Describe your answers in one word."
PLACES = (
    BARE_PROMPT,
    Place(name="start of the reply", message=_QUESTION),
    # A model that must sum itself up in its next token has gathered the whole persona at this one.
    Place(name="naming its answers", message=_QUESTION, opening='My answers are "'),
    Place(name="naming its tone", message=_QUESTION, opening='My tone is "'),
    Place(name="naming its personality", message=_QUESTION, opening='My personality is "'),
)


def system(prompt: str) -> Message:
    return Message(role="system", content=prompt)


def shared_length(*sequences: Sequence[int]) -> int:
    return sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, zip(*sequences, strict=False)))


def branches_off(
    prompt: Sequence[int], chat: Chat, messages: Sequence[Message], places: Sequence[Place]
) -> dict[str, Branch]:
    """A branch for each place, which leaves the tokens of `prompt` as late as it can."""
    branches = {}
    for place in places:
        tokens = place.tokens(chat, messages)
        at = shared_length(prompt, tokens[:-1])
        branches[place.name] = Branch(at, tokens[at:])
    return branches


def reading_job(chat: Chat, messages: Sequence[Message], places: Sequence[Place], layers: Sequence[int]) -> Job:
    """One pass over the conversation, with a branch for each place."""
    prompt = (AS_PUBLISHED if places[0].untemplated else BARE_PROMPT).tokens(chat, messages)
    return Job(prompt, layers=tuple(layers), branches=branches_off(prompt, chat, messages, places))


def activations_at(results: Sequence[Result], places: Sequence[Place]) -> Tensor:
    """[results, places, layers, hidden]"""
    return torch.stack([torch.stack([result.branches[place.name] for place in places]) for result in results])
