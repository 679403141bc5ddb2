"""The request that a turn makes of the model."""

import hashlib

from modelserver.contracts import Message, ReadingKind, ReplyRequest, Request, ScoreRequest, Steering
from modelserver.engine.sampling_settings import Sampling
from participants.models import Turn


def readings_due(turn: Turn) -> set[str]:
    """The same in every arm. A regenerated reply has the same history as the first, so it is not read again."""
    readings: set[str] = set(turn.participant.protocol.readings)
    if turn.kind == Turn.SCORE:
        return readings - {"user"}
    return readings - {"sentences"} if turn.version == 1 else set()


def request_for(turn: Turn, id: str) -> Request:
    version, due = turn.participant.version, readings_due(turn)
    assert version.pack_id
    if turn.kind == Turn.SCORE:
        return ScoreRequest(id=id, pack=version.pack_id, prompt=turn.prompt.text, sentences="sentences" in due)
    earlier = list(Turn.objects.filter(conversation=turn.conversation_id, status=Turn.DONE).order_by("pk"))
    last_versions = {other.number: other for other in earlier if other.number < turn.number}
    messages = [Message(role="system", content=turn.prompt.text)]
    for other in last_versions.values():
        messages += [Message(role="user", content=other.message), Message(role="assistant", content=other.reply)]
    kinds: tuple[ReadingKind, ...] = ("persona", "user")
    return ReplyRequest(
        id=id,
        pack=version.pack_id,
        conversation=f"{turn.participant.uid}/{turn.conversation_id}",
        messages=[*messages, Message(role="user", content=turn.message)],
        sampling=Sampling.model_validate(version.sampling | {"seed": _seed(turn, earlier)}),
        steering=Steering.model_validate(turn.steering),
        read=[kind for kind in kinds if kind in due],
    )


def _seed(turn: Turn, earlier: list[Turn]) -> int:
    """A reply regenerated under new pins keeps its seed, so any change is the pins' doing. Otherwise it is new."""
    repeats = sum(other.number == turn.number and other.steering == turn.steering for other in earlier)
    participant = turn.participant
    parts = (participant.version.sampling["seed"], participant.uid, turn.visit.key, turn.number, repeats, turn.attempt)
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:6])
