"""What a `when` can refer to: the levels in force, and the answers given so far."""

from typing import Any

from participants.models import Participant
from participants.position import route_of
from participants.protocol.outline import Stage
from participants.protocol.rules import When, applies


def answers_before(participant: Participant, stage: Stage | None = None) -> dict[str, Any]:
    """Item to answer. Of an item that is repeated, the nearest earlier pass counts, even if it went unanswered."""
    by_column = dict(participant.answers.order_by("pk").values_list("column", "value"))
    answers: dict[str, Any] = {}
    for earlier in route_of(participant):
        if stage and earlier.key == stage.key:
            break
        answers |= {question.name: by_column.get(earlier.column(question)) for question in earlier.questions}
    return answers


def meets(participant: Participant, stage: Stage, whens: list[When]) -> list[bool]:
    """Whether each condition holds at this stage. Answers are fetched only if one of them asks."""
    facts: dict[str, Any] = dict(stage.levels)
    if any(when.keys() - facts.keys() for when in whens):
        facts = answers_before(participant, stage) | facts
    return [applies(when, facts) for when in whens]
