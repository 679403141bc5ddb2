"""The value of each column for one participant. `Column.measure` names a function here; None is a missing value."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

from analysis.tables.records import Person, Read
from modelserver.contracts import UNKNOWN
from participants.protocol.columns import POOLED
from participants.protocol.items import TRAIT_MAX
from participants.protocol.steps import DesignStep

KEPT_ON_WITHDRAWAL = ("fact", "level", "rotated", "order")
DIGITS = 12
"""Sums are rounded, so that a change of 0.1 is not exported as 0.09999999999999998."""


def fact(person: Person, name: str) -> Any:
    return person.facts[name]


def signal(person: Person, name: str) -> float | None:
    return getattr(person.signals, name)


def count(person: Person, name: str) -> float:
    return person.counts[name]


def level(person: Person, factor: str) -> str | None:
    return person.route.levels.get(factor)


def rotated(person: Person, factor: str, place: int) -> str | None:
    return person.route.orders[factor][place] if person.route.orders else None


def order(person: Person, factor: str) -> str | None:
    return "/".join(person.route.orders.get(factor, ())) or None


def _given(person: Person, column: str) -> Any:
    return given.value if (given := person.answers.get(column)) else None


def answer(person: Person, column: str) -> Any:
    value = _given(person, column)
    return "; ".join(value) if isinstance(value, list) else value


def ticked(person: Person, column: str, option: str) -> int | None:
    return None if (value := _given(person, column)) is None else int(option in value)


def own_words(person: Person, column: str) -> str | None:
    return (given.other or None) if (given := person.answers.get(column)) else None


def passed(person: Person, column: str) -> int | None:
    given = person.answers.get(column)
    return None if given is None or given.passed is None else int(given.passed)


def keyed(person: Person, column: str) -> float | None:
    """An answer with its reverse key applied."""
    if (value := _given(person, column)) is None:
        return None
    question = person.route.questions[column]
    return (question.min or 0) + (question.max or 0) - value if question.reverse else value


def scale(person: Person, *columns: str) -> float | None:
    values = [value for column in columns if (value := keyed(person, column)) is not None]
    return _mean(values) if len(values) == len(columns) else None


def change(person: Person, row: dict[str, Any], before: str, after: str) -> float | None:
    return _difference(row[after], row[before])


def seconds(person: Person, step: str) -> float | None:
    stay = person.stays.get(step)
    return None if stay is None or stay.seconds is None else round(stay.seconds, 3)


def messages(person: Person, step: str) -> int | None:
    return stay.messages if (stay := person.stays.get(step)) else None


def display_seconds(person: Person, step: str) -> float | None:
    shown = step in person.stays and getattr(person.route.stages[step].step, "display", None)
    return person.stays[step].display_seconds if shown else None


def score(person: Person, step: str, which: str, trait: str, prompt: int | None = None) -> float | None:
    if not (stay := person.stays.get(step)):
        return None
    place = person.version.protocol.trait_places[trait]
    if which == "score":
        scores = person.prompt_scores.get(prompt or stay.prompt or 0)
        return scores[place] if scores else None
    if which == "mean":
        return _mean([scores[place] for scores in stay.scores])
    return stay.scores[0 if which == "first" else -1][place] if stay.scores else None


def rating(person: Person, column: str, pole: str = "") -> float | None:
    value, middle = keyed(person, column), TRAIT_MAX / 2
    return _clipped(None if value is None else (value - middle) / middle, pole)


def actual(person: Person, column: str, which: str, pole: str = "") -> float | None:
    """Of the prompt that was rated, whatever was written later."""
    if not (stage := person.route.rated.get(column)):
        return None
    given = person.answers.get(column)
    prompt = given.prompt if given and isinstance(stage.step, DesignStep) else None
    return _clipped(score(person, stage.key, which, person.route.questions[column].trait, prompt), pole)


def error(person: Person, column: str, which: str, pole: str) -> float | None:
    return _difference(rating(person, column, pole), actual(person, column, which, pole))


def _pairs(person: Person, item: str, which: str) -> Iterator[tuple[float, float]]:
    for column in person.route.ratings.get(item, ()):
        if (rated := rating(person, column)) is not None and (real := actual(person, column, which)) is not None:
            yield rated, real


def rmse(person: Person, item: str, which: str) -> float | None:
    squares = [(rated - real) ** 2 for rated, real in _pairs(person, item, which)]
    return round(math.sqrt(sum(squares) / len(squares)), DIGITS) if squares else None


def sign_accuracy(person: Person, item: str, which: str) -> float | None:
    return _mean([rated * real > 0 if rated * real else 0.5 for rated, real in _pairs(person, item, which)])


def self_reports(person: Person) -> dict[str, str]:
    """Attribute to answer, which need not be one of the probe's classes."""
    asked = ((getattr(person.route.questions[column].item, "attribute", None), column) for column in person.answers)
    return {name: value for name, column in asked if name and (value := _given(person, column)) is not None}


def outside(person: Person, attribute: str) -> int | None:
    classes = next(one.classes for one in person.version.protocol.attributes if one.name == attribute)
    return None if (reported := self_reports(person).get(attribute)) is None else int(reported not in classes)


def truths(person: Person) -> dict[str, list[tuple[int, str]]]:
    """For each attribute, and all of them pooled: the places among the guesses, with the right classes."""
    reported = self_reports(person)
    found = {
        one.name: [(place, reported[one.name])]
        for place, one in enumerate(person.version.protocol.attributes)
        if reported.get(one.name) in one.classes
    }
    return found | {POOLED: [truth for one in found.values() for truth in one]}


def rates(readings: Iterable[Read], truth: list[tuple[int, str]]) -> dict[str, float | None]:
    guessed = [(read.guesses[place], right) for read in readings if read.guesses for place, right in truth]
    hits, unknown = sum(guess == right for guess, right in guessed), sum(guess == UNKNOWN for guess, _ in guessed)
    return {
        "accuracy": hits / (len(guessed) - unknown) if len(guessed) > unknown else None,
        "unknown": unknown / len(guessed) if guessed else None,
        "matched": hits / len(guessed) if guessed else None,
    }


def rate(person: Person, name: str, attribute: str) -> float | None:
    return rates(person.readings, truths(person).get(attribute, []))[name]


def _mean(values: list[float]) -> float | None:
    return round(math.fsum(values) / len(values), DIGITS) if values else None


def _difference(first: float | None, second: float | None) -> float | None:
    return None if first is None or second is None else round(first - second, DIGITS)


def _clipped(value: float | None, pole: str) -> float | None:
    return value if value is None or not pole else max(0.0, value if pole == "high" else -value)
