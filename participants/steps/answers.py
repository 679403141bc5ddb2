"""From what a form posted to an answer's value, and whether that passes a check."""

import re
import unicodedata
from typing import Any, NamedTuple

from participants.models import Answer
from participants.position import Refusal, clean_text
from participants.protocol.items import DECLINE, OTHER, Question
from participants.protocol.rules import same

MAX_OTHER = 500
SIGNS = str.maketrans("\N{MINUS SIGN}\N{ARABIC DECIMAL SEPARATOR}", "-.")
WHOLE = re.compile(r"[-+]?\d{1,15}", re.ASCII)
# A comma before exactly three digits may mean thousands, so it is sent back rather than guessed at.
DECIMAL = re.compile(r"[-+]?\d{0,15}(\.\d{1,20}|,(?!\d{3}$)\d{1,20})", re.ASCII)


class Given(NamedTuple):
    value: Any = None
    missing: str = ""
    other: str = ""


def read_answer(question: Question, posted: list[str], other: str) -> Given:
    """Raises `Refusal` with the words to show beside the field."""
    if DECLINE in posted and question.item.prefer_not:
        return Given(missing=Answer.DECLINED)
    values = [value for value in posted if value.strip()]
    if question.other and other.strip() and OTHER not in values and (question.kind == "multi" or not values):
        values.append(OTHER)
    if not values:
        if question.item.required:
            raise Refusal("error_required")
        return Given(missing=Answer.SKIPPED)
    if question.kind == "text":
        return Given(clean_text(values[0], question.min or 0, question.max))
    if question.kind in ("slider", "number"):
        return Given(_number(question, values[0]))
    if not set(values) <= question.options.keys() or (question.kind != "multi" and len(values) > 1):
        raise Refusal("error_choice")
    if question.kind == "scale":
        return Given(int(values[0]))
    other = clean_text(other, 0, MAX_OTHER) if question.other else ""
    if question.other and OTHER in values and not other:
        raise Refusal("error_other")
    return Given(_ticked(question, values) if question.kind == "multi" else values[0], other=other)


def passes(question: Question, value: Any) -> bool | None:
    """None when the question is not a check."""
    rule = question.item.accept
    if rule is None:
        return None
    if isinstance(value, list) and rule.any_of and question.item.check != "screening":
        exactly = [option for option in question.options if any(same(option, named) for named in rule.any_of)]
        return value == exactly
    return rule.holds(value)


def _ticked(question: Question, values: list[str]) -> list[str]:
    ticked = [option for option in question.options if option in values]
    if question.min and len(ticked) < question.min:
        raise Refusal("error_too_few", min=question.min)
    if question.max and len(ticked) > question.max:
        raise Refusal("error_too_many", max=question.max)
    return ticked


def _number(question: Question, typed: str) -> float:
    typed = unicodedata.normalize("NFKC", typed).strip().translate(SIGNS)
    typed = "".join(str(unicodedata.decimal(letter, letter)) for letter in typed)
    whole_only = question.kind == "number" and question.step == 1
    if WHOLE.fullmatch(typed):
        number: float = int(typed)
    elif DECIMAL.fullmatch(typed) and not whole_only:
        number = float(typed.replace(",", "."))
    else:
        raise Refusal("error_whole_number" if whole_only else "error_number")
    if question.min is not None and number < question.min:
        raise Refusal("error_too_low", min=f"{question.min:.15g}")
    if question.max is not None and number > question.max:
        raise Refusal("error_too_high", max=f"{question.max:.15g}")
    if question.kind == "slider" and not question.on_a_step(number):
        raise Refusal("error_choice")
    return number
