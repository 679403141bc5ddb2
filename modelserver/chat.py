"""Messages to tokens and back, through the model's own chat template."""

import hashlib
import json
import re
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import Any
from uuid import uuid4

from jinja2 import TemplateError
from tokenizers import Tokenizer

from modelserver.contracts import Message

# Some templates print today's date, which would move every score from one day to the next.
FROZEN_DATE = date(2024, 7, 26)
FROZEN_CLOCK = (
    "{% macro strftime_now(format) %}{{ format"
    + "".join(f" | replace('%{code}', '{FROZEN_DATE:%{code}}')" for code in [*"aAbBdDeFHIjmMpSTyY", "-d", "-m"])
    + " }}{% endmacro %}"
)


class Chat:
    def __init__(self, tokenizer: Any) -> None:
        if not tokenizer.chat_template:
            raise ValueError(f"{tokenizer.name_or_path} has no chat template. Use an instruction-tuned model.")
        self.tokenizer = tokenizer
        template = tokenizer.get_chat_template()
        self._template = FROZEN_CLOCK + template if "strftime_now" in template else template
        self.template_sha256 = hashlib.sha256(template.encode()).hexdigest()
        self._controls: dict[str, int] = {
            token.content: index
            for index, token in tokenizer.added_tokens_decoder.items()
            if token.special or token.content.startswith("<|") or (token.content.strip() and token.content in template)
        }
        longest_first = sorted(self._controls, key=len, reverse=True)
        self._control = re.compile(f"({'|'.join(map(re.escape, longest_first)) or '(?!)'})")
        self._stand_in = uuid4().hex
        system, user = Message(role="system", content=self._stand_in), Message(role="user", content="Hello")
        self._takes_system = self._shows_stand_in([system, user])
        self._takes_lone_system = self._shows_stand_in([system])

    def encode(self, messages: list[Message], start_reply: bool) -> list[int]:
        """Tokenise a conversation. A control token that someone typed stays plain characters.

        Without a system message, a template that has a default system prompt uses it.
        """
        if not (self._takes_system if len(messages) > 1 else self._takes_lone_system):
            messages = _alternate([_as_user(each) if each.role == "system" else each for each in messages])
        typed: list[str] = []

        def hide(match: re.Match[str]) -> str:
            typed.append(match[0])
            return f"{self._stand_in}{len(typed) - 1}_"

        hidden = [Message(role=each.role, content=self._control.sub(hide, each.content)) for each in messages]
        try:
            text = self._render(hidden, start_reply)
        except TemplateError:
            # Strict templates want turns to alternate, and a reply that failed leaves two user turns in a row.
            text = self._render(_alternate(hidden), start_reply)
        if not typed:
            return self.tokenizer.encode(text, add_special_tokens=False, verbose=False)
        tokens: list[int] = []
        for piece in self._control.split(text):
            if piece in self._controls:
                tokens.append(self._controls[piece])
            else:
                tokens += self.encode_text(re.sub(rf"{self._stand_in}(\d+)_", lambda at: typed[int(at[1])], piece))
        return tokens

    def encode_text(self, text: str) -> list[int]:
        """Tokenise text with no template and no control tokens."""
        if not self._control.search(text):
            return self.tokenizer.encode(text, add_special_tokens=False, verbose=False)
        controls = set(self._controls.values())
        tokens = self._plain.encode(text, add_special_tokens=False).ids
        if controls.isdisjoint(tokens):
            return tokens
        # Some vocabularies hold their control tokens as ordinary pieces too.
        spelled = (self._plain.encode(character, add_special_tokens=False).ids for character in text)
        return [token for pieces in spelled for token in pieces if token not in controls]

    def decode(self, tokens: list[int]) -> str:
        return self.tokenizer.decode(tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False)

    def end_of_turn(self) -> set[int]:
        """The control token with which the template closes a reply; not every model lists it as a stop token."""
        turns = [Message(role="user", content="Hello"), Message(role="assistant", content=self._stand_in)]
        closing = self._control.match(self._render(turns, False).rpartition(self._stand_in)[2].lstrip())
        return {self._controls[closing[0]]} if closing else set()

    @cached_property
    def _plain(self) -> Tokenizer:
        description = json.loads(self.tokenizer.backend_tokenizer.to_str())
        return Tokenizer.from_str(json.dumps(description | {"added_tokens": [], "truncation": None, "padding": None}))

    def _render(self, messages: list[Message], start_reply: bool) -> str:
        return self.tokenizer.apply_chat_template(
            [each.model_dump() for each in messages],
            tokenize=False,
            add_generation_prompt=start_reply,
            chat_template=self._template,
            enable_thinking=False,
        )

    def _shows_stand_in(self, messages: list[Message]) -> bool:
        try:
            return self._stand_in in self._render(messages, False)
        except TemplateError:
            return False


class Detokeniser:
    """Turns a growing reply into pieces of text, holding back a character until all its bytes have come."""

    def __init__(self, chat: Chat) -> None:
        self.chat = chat
        # A token's text can depend on the one before it, so decoding starts at the previous piece.
        self._start = self._sent = 0

    def next_piece(self, reply: list[int], final: bool) -> str:
        before, text = self.chat.decode(reply[self._start : self._sent]), self.chat.decode(reply[self._start :])
        if len(text) <= len(before) or (text.endswith("\ufffd") and not final):
            return ""
        self._start, self._sent = self._sent, len(reply)
        return text[len(before) :].rstrip("\ufffd")


def _as_user(message: Message) -> Message:
    return Message(role="user", content=message.content)


def _alternate(messages: list[Message]) -> list[Message]:
    """Join neighbours with the same role, and let a user speak before the assistant does."""
    joined = [
        Message(role=role, content="\n\n".join(each.content for each in run))
        for role, run in groupby(messages, key=lambda each: each.role)
    ]
    first = int(joined[0].role == "system")
    if first < len(joined) and joined[first].role == "assistant":
        joined.insert(first, Message(role="user", content=""))
    return joined
