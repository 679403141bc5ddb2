"""A researcher's own requests to the model. The browser keeps the conversation, and no row is written."""

import secrets
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, InstanceOf

from modelserver.contracts import (
    Contract,
    Failed,
    Finished,
    Message,
    ReadingKind,
    ReplyRequest,
    Request,
    ScoreRequest,
    Steering,
    Token,
)
from modelserver.engine.sampling_settings import Sampling
from modelserver.manifest import Manifest
from modelserver.streams import Unreachable
from participants import gateway
from participants.markdown import reply_html
from participants.models import Pack
from participants.position import clean_text
from participants.protocol.steps import MAX_PROMPT

REQUESTS_A_MINUTE = 20
MAX_MESSAGES = 50
Text = Annotated[InstanceOf[str], AfterValidator(lambda text: clean_text(text, 1, MAX_PROMPT))]
"""Raises `Refusal`, which has words for each way in which a text can be wrong."""


class Unavailable(Exception):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class Ask(Contract):
    kind: Literal["score", "reply"]
    prompt: Text
    said: list[Text] = []
    """The user's messages and the replies to them, in turn, ending with a message."""
    steering: Steering = Steering()
    seed: int = Field(0, ge=0, lt=2**53)


def ask(pack: Pack, user: Any, asked: Ask) -> str:
    """Queue a request, and return the ticket with which this user, and no other, can follow it."""
    ticket = secrets.token_hex(16)
    request = _request(_stream_id(user, ticket), f"playground/{user.pk}", pack, asked)
    if not (workers := gateway.workers(pack.hash)):
        raise Unavailable("No model worker is running for this pack.", 503)
    if all(worker.load.running + worker.load.waiting >= worker.load.capacity for worker in workers):
        raise Unavailable("The model is fully busy, and participants come first. Try again in a moment.", 503)
    try:
        used = gateway.streams.tally(f"playground/{user.pk}", 60)
    except Unreachable:
        raise Unavailable("The model workers cannot be reached.", 503) from None
    if used > REQUESTS_A_MINUTE:
        raise Unavailable(f"The playground takes {REQUESTS_A_MINUTE} requests a minute. Wait a little.", 429)
    gateway.dispatch(request)
    return ticket


def progress(user: Any, ticket: str) -> dict[str, Any]:
    """All that a request has yielded so far. Once its end has been read, its stream is erased."""
    try:
        events = gateway.streams.events(_stream_id(user, ticket))
    except Unreachable:
        events = None
    if events is None:
        raise Unavailable("The request was lost. Try again.", 404)
    if events and isinstance(events[-1], Finished | Failed):
        cancel(user, ticket)
    text = "".join(event.text for event in events if isinstance(event, Token)).strip()
    latest: dict[str, Any] = {event.type: event.model_dump() for event in events if not isinstance(event, Token)}
    return {"count": len(events), "text": text, "html": reply_html(text), **latest}


def cancel(user: Any, ticket: str) -> None:
    gateway.discard(_stream_id(user, ticket))


def _stream_id(user: Any, ticket: str) -> str:
    return f"playground-{user.pk}-{ticket}"


def _request(id: str, conversation: str, pack: Pack, asked: Ask) -> Request:
    if asked.kind == "score":
        return ScoreRequest(id=id, pack=pack.hash, prompt=asked.prompt, sentences=True)
    manifest = pack.manifest
    if len(asked.said) > 2 * MAX_MESSAGES:
        raise Unavailable(f"A conversation here can have {MAX_MESSAGES} messages. Start again.", 400)
    if len(asked.said) % 2 == 0 or not _can_steer(manifest, asked.steering):
        raise Unavailable("The page does not match this pack. Reload it.", 400)
    said = [Message(role="assistant" if index % 2 else "user", content=text) for index, text in enumerate(asked.said)]
    readable: dict[ReadingKind, object] = {"persona": manifest.traits, "user": manifest.attributes}
    return ReplyRequest(
        id=id,
        pack=pack.hash,
        conversation=conversation,
        messages=[Message(role="system", content=asked.prompt), *said],
        sampling=Sampling(seed=asked.seed),
        steering=asked.steering,
        read=[kind for kind, readings in readable.items() if readings],
    )


def _can_steer(manifest: Manifest, steering: Steering) -> bool:
    classes = {(attribute.name, label) for attribute in manifest.attributes for label in attribute.classes}
    pinned = {(pin.attribute, pin.label) for pin in steering.pins}
    one_each = len({pin.attribute for pin in steering.pins}) == len(steering.pins)
    return one_each and pinned <= classes and steering.traits.keys() <= {trait.name for trait in manifest.traits}
