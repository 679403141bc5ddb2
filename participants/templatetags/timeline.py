"""Stored values in words, for a participant's timeline."""

import json
from typing import Any

from django import template

from participants.markdown import reply_html
from participants.models import Answer
from participants.protocol.items import Question
from participants.timeline import Readings

register = template.Library()
register.filter("reply_html", reply_html)


@register.filter
def in_words(answer: Answer, question: Question) -> str:
    if question.kind in ("scale", "slider"):
        label = question.options.get(str(answer.value))
        return f"{answer.value:.15g}" + (f" ({label})" if label else "")
    if question.kind in ("choice", "multi"):
        chosen = answer.value if isinstance(answer.value, list) else [answer.value]
        return "; ".join(question.options[str(value)] for value in chosen) + (
            f": {answer.other}" if answer.other else ""
        )
    return str(answer.value)


@register.filter
def range_in_words(question: Question) -> str:
    if question.kind not in ("scale", "slider"):
        return ""
    ends = ((question.min, question.low), (question.max, question.high))
    return "· " + " to ".join(f"{number:g} ({words})" if words else f"{number:g}" for number, words in ends)


@register.filter
def as_json(readings: Readings) -> str:
    """For an attribute. What was shown is sent only where it differs."""
    sham = {kind: shown.values for kind, shown in readings.shown.items() if shown.sham}
    return json.dumps({"computed": readings.computed, "sham": sham})


@register.filter
def events_json(events: list[dict[str, Any]]) -> str:
    """There can be thousands, so the browser makes their table when it is opened."""
    return json.dumps([[event["at"].time().isoformat("seconds"), event["kind"], event["data"]] for event in events])
