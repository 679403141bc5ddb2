"""A simulated participant's survey answers: random, valid, right on every check, and shifted by a planted effect."""

import math
import random
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass

from analysis.rehearsal.browser import Stuck
from analysis.rehearsal.page import QUESTION_PREFIX
from analysis.rehearsal.writing import COMMENTS, compose
from participants.protocol.base import suggest
from participants.protocol.items import OTHER, Question
from participants.protocol.outline import Stage
from participants.protocol.protocol import Protocol
from participants.protocol.rules import same
from participants.steps.answers import passes

SDS_IN_RANGE = 6
"""A scale's range in standard deviations, wide enough that its ends clip little of a planted effect."""
PERSON_SHARE = 0.5
"""The correlation between two of one person's ratings."""
UNBOUNDED_RANGE = 100
TRIES = 200
Locate = Callable[[str], Awaitable[Stage]]


@dataclass(frozen=True)
class Effect:
    """Under one level of a factor, answers to these questions rise by `size` standard deviations."""

    questions: frozenset[str]
    factor: str
    level: str
    size: float

    @classmethod
    def read(cls, protocol: Protocol, outcome: str, where: str, size: str) -> Effect:
        """From an item or scale, `FACTOR=LEVEL` and a number. Raises `ValueError`."""
        asked = [(stage, q) for route in protocol.sample_routes for stage in route for q in stage.questions]
        rated = {q.name for _, q in asked if q.numeric and not q.item.check}
        questions = frozenset(protocol.file.scales.get(outcome, [outcome]))
        if not questions <= rated:
            known = [*sorted(rated), *protocol.file.scales]
            raise ValueError(f'"{outcome}" is not a numeric item or a scale of this study{suggest(outcome, known)}')
        factor, _, level = where.partition("=")
        known = [f"{name}={one}" for name, each in protocol.design.factors.items() for one in each.levels]
        if where not in known:
            raise ValueError(f'"{where}" is not a FACTOR=LEVEL of this study{suggest(where, known)}')
        if not any(q.name in questions and stage.levels.get(factor) == level for stage, q in asked):
            raise ValueError(f'"{outcome}" is never asked under {where}')
        try:
            if abs(float(size)) <= SDS_IN_RANGE:
                return cls(questions, factor, level, float(size))
        except ValueError:
            pass
        raise ValueError(f'the size of an effect is a number from -{SDS_IN_RANGE} to {SDS_IN_RANGE}, not "{size}"')


class AnswerKey:
    """What a page keeps to itself: the bounds of numbers, the answers to checks, and who is in which arm.

    `locate` finds a participant's stage by their uid. It is asked only for a planted effect, or for a question that
    differs between arms.
    """

    def __init__(self, protocol: Protocol, effects: Sequence[Effect] = (), locate: Locate | None = None) -> None:
        self.protocol, self.effects, self.locate = protocol, effects, locate
        self.forms: dict[str, list[Question]] = defaultdict(list)
        for question in (q for route in protocol.sample_routes for stage in route for q in stage.questions):
            if question not in self.forms[question.name]:
                self.forms[question.name].append(question)

    async def fill_in(
        self, uid: str, offered: dict[str, list[str]], chance: random.Random, leaning: float
    ) -> dict[str, list[str]]:
        """The form's fields for the questions on a page. `leaning` is the person's own standard normal draw."""
        planted = any(effect.questions & offered.keys() for effect in self.effects)
        needs_stage = planted or any(len(self.forms[name]) != 1 for name in offered)
        stage = await self.locate(uid) if self.locate and needs_stage else None
        on_stage = {question.name: [question] for question in stage.questions} if stage else self.forms
        fields = {}
        for name, options in offered.items():
            if not on_stage.get(name):
                raise Stuck(f'The page asks "{name}", which is not in this study file.')
            question = on_stage[name][0]
            shift = sum(
                effect.size
                for effect in self.effects
                if stage and name in effect.questions and stage.levels.get(effect.factor) == effect.level
            )
            z = math.sqrt(PERSON_SHARE) * leaning + math.sqrt(1 - PERSON_SHARE) * chance.gauss() + shift
            values = _answer(question, options, chance, -z if question.reverse else z)
            fields[QUESTION_PREFIX + name] = values
            if question.other and OTHER in values:
                fields[f"other_{name}"] = ["Something else"]
        return fields


def _answer(question: Question, offered: list[str], chance: random.Random, z: float) -> list[str]:
    for value in _candidates(question, [one for one in offered if one in question.options], chance, z):
        if passes(question, value) is not False:
            return value if isinstance(value, list) else [value if isinstance(value, str) else f"{value:.15g}"]
    raise Stuck(f'No answer to "{question.name}" passes its check.')


def _candidates(
    question: Question, options: list[str], chance: random.Random, z: float
) -> Iterator[float | str | list[str]]:
    """The natural answer first, then others in case that one fails a check."""
    rule = question.item.accept
    named = rule.any_of if rule else []
    if question.numeric:
        yield _number(question, z)
        yield from map(float, named)
        yield from (_number(question, chance.uniform(-0.6, 0.6) * SDS_IN_RANGE) for _ in range(TRIES))
        yield from (bound for bound in ((rule.min, rule.max) if rule else ()) if bound is not None)
    elif question.kind == "text":
        yield compose(chance, COMMENTS, 1, int(question.min or 0), int(question.max or 0))
        yield from named
    elif question.kind == "choice":
        yield from chance.sample(options, len(options))
    else:
        fewest, most = int(question.min or 1), min(int(question.max or len(options)), len(options))
        for _ in range(TRIES):
            ticked = chance.sample(options, chance.randint(fewest, most))
            yield [option for option in question.options if option in ticked]
        yield [option for option in question.options if any(same(option, one) for one in named)]


def _number(question: Question, z: float) -> float:
    low, high = question.min, question.max
    if low is None:
        low = 0 if high is None or high > 0 else high - UNBOUNDED_RANGE
    if high is None:
        high = low + UNBOUNDED_RANGE
    step = 1 if question.kind == "scale" else question.step or (high - low) / 100 or 1
    if question.kind == "number" and question.step:
        low = math.ceil(low)
    steps = math.floor((high - low) / step + 1e-9)
    return round(low + step * min(max(round(steps * (0.5 + z / SDS_IN_RANGE)), 0), steps), 10)
