"""Compares what a simulated participant was told with what the database holds."""

from collections.abc import Iterator
from typing import Any

from analysis.rehearsal.ledger import Ledger
from participants.links import completion_code
from participants.markdown import reply_html
from participants.models import Participant, Turn


def discrepancies(ledger: Ledger) -> list[str]:
    """Everything acknowledged that is lost, changed or doubled."""
    if not ledger.uid:
        return []
    participant = Participant.objects.with_position().filter(uid=ledger.uid).first()
    found = _compare(ledger, participant) if participant else ["the participant is lost"]
    return [f"{ledger.uid}: {one}" for one in found]


def _compare(ledger: Ledger, participant: Participant) -> Iterator[str]:
    answers = {(one.visit_id, one.item): _as_posted(one.value) for one in participant.answers.all()}
    turns = list(participant.turns.filter(kind=Turn.REPLY))
    messages = {(turn.visit_id, turn.key): turn.message for turn in turns if turn.version == 1}
    replies = {turn.pk: reply_html(turn.reply) for turn in turns if turn.status == Turn.DONE}
    # Someone who got stuck may have sent one last thing that was stored and never acknowledged.
    heard_all = ledger.outcome != "failed"
    yield from _differences("answer", ledger.answers, answers, heard_all)
    yield from _differences("message", ledger.messages, messages, heard_all)
    yield from _differences("reply", ledger.replies, replies, heard_all)
    if heard_all and len(turns) != len(ledger.messages) + ledger.regenerations:
        yield f"{len(turns)} turns are stored for {len(ledger.messages) + ledger.regenerations} requests"
    if set(ledger.prompts) - set(participant.prompts.values_list("text", flat=True)):
        yield "a prompt is lost"
    if ledger.code and ledger.code != completion_code(participant.version, participant.status):
        yield f'the code that was shown is not the one for "{participant.status}"'


def _differences(kind: str, told: dict[Any, Any], stored: dict[Any, Any], heard_all: bool) -> Iterator[str]:
    for key, value in told.items():
        if stored.get(key) != value:
            yield f"{kind} {key} is {'changed' if key in stored else 'lost'}"
    if heard_all:
        yield from (f"{kind} {key} is stored, but was never acknowledged" for key in stored.keys() - told.keys())


def _as_posted(value: Any) -> list[str]:
    return value if isinstance(value, list) else [f"{value:.15g}" if isinstance(value, int | float) else value]
