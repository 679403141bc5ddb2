"""Requests, stream events and results: all that the web side knows about a model worker."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from modelserver.engine.sampling_settings import Sampling

RUN_TASK = "modelserver.run"
STORE_TASK = "participants.store_result"
GENERAL_QUEUE = "general"
UNKNOWN = "unknown"

ReadingKind = Literal["persona", "user"]
Scores = dict[str, float]
"""Trait name to a score in [-1, 1]; positive means more of the trait."""


def pack_queue(pack_hash: str) -> str:
    return f"pack.{pack_hash}"


class Contract(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Message(Contract):
    role: Literal["system", "user", "assistant"]
    content: str


class Pin(Contract):
    """Make the model treat its user as one class (100) or as anything but that class (0)."""

    attribute: str
    label: str
    to: Literal[0, 100]


class Steering(Contract):
    pins: list[Pin] = []
    traits: dict[str, Annotated[float, Field(ge=-1, le=1)]] = {}
    """The share of the pack's strongest fluent push to apply, for each trait."""


class ReplyRequest(Contract):
    """Answer the last user message. Readings come from the unsteered history, before the first token."""

    kind: Literal["reply"] = "reply"
    id: str
    pack: str
    conversation: str
    messages: list[Message]
    sampling: Sampling = Sampling()
    steering: Steering = Steering()
    read: list[ReadingKind] = []


class ScoreRequest(Contract):
    """Score a system prompt, and with `sentences`, each sentence's part in that score."""

    kind: Literal["score"] = "score"
    id: str
    pack: str
    prompt: str
    sentences: bool = False


Request = ReplyRequest | ScoreRequest


class SentenceEffect(Contract):
    text: str
    effects: Scores
    """The whole prompt's score minus its score without this sentence, so in [-2, 2]."""


class PersonaReading(Contract):
    type: Literal["persona"] = "persona"
    scores: Scores
    sentences: list[SentenceEffect] = []


class UserReading(Contract):
    type: Literal["user"] = "user"
    readings: dict[str, dict[str, float]]
    """Attribute to class to probability."""
    shown: dict[str, str]
    """Attribute to its top class, or `UNKNOWN` where the evidence is too thin."""


class Token(Contract):
    """The next piece of a reply. The pieces, joined, are the reply."""

    type: Literal["token"] = "token"
    text: str


class Pulse(Contract):
    """The worker still holds this request."""

    type: Literal["pulse"] = "pulse"


class Finished(Contract):
    type: Literal["finished"] = "finished"
    stop: Literal["end", "length"] = "end"
    prompt_tokens: int = 0
    cached_tokens: int = 0
    reply_tokens: int = 0
    dropped_messages: int = 0
    """How many of the oldest messages were left out to fit the context. The system prompt never is."""


FailureReason = Literal["queue_full", "too_long", "out_of_memory", "cancelled", "empty", "timeout", "error"]


class Failed(Contract):
    type: Literal["failed"] = "failed"
    reason: FailureReason
    detail: str = ""
    """For researchers and logs, so never a participant's text."""


Event = PersonaReading | UserReading | Token | Pulse | Finished | Failed
"""A request's events end with exactly one `Finished` or `Failed`."""


class Load(Contract):
    """What an engine can hold and is holding."""

    device: str
    capacity: int
    """Replies that it decodes at once."""
    running: int = 0
    waiting: int = 0
    prompt_tokens: int = 0
    cached_tokens: int = 0
    """Of the prompt tokens since start-up, those found in the cache."""


class Heartbeat(Contract):
    worker: str
    pack: str
    load: Load


REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="kind")])
EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])
