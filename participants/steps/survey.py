"""A page of survey items: their order, their form, and the checks among them."""

import json
import random
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any

from django.http import QueryDict
from django.template.loader import render_to_string

from participants.chat.prompts import written_prompt
from participants.facts import meets
from participants.models import Answer, Prompt
from participants.position import Position, Refusal, route_of
from participants.protocol.items import DECLINE, OTHER, Question, Traits
from participants.protocol.protocol import Protocol
from participants.protocol.steps import DesignStep, Survey
from participants.protocol.words import Words
from participants.steps.answers import passes, read_answer
from participants.steps.handler import AGAIN, Handler, Invalid, Outcome

COMPREHENSION_ATTEMPTS = 2


@dataclass(frozen=True)
class Asked:
    question: Question
    options: list[str]
    """In the order shown."""

    @property
    def field(self) -> str:
        return f"q_{self.question.name}"

    @property
    def other_field(self) -> str:
        return f"other_{self.question.name}"


class SurveyHandler(Handler):
    def context(self, at: Position[Survey], form: QueryDict | None, errors: dict[str, Refusal]) -> dict[str, Any]:
        asked = questions_for(at)
        if form is None and at.visit.attempt > 1:
            form, errors = _first_attempt(at, asked)
        prompt = written_prompt(at.participant) if at.step.show_prompt else None
        items = form_items(asked, at.protocol, form or QueryDict(), errors)
        problems = [field for item in items for field in item["fields"] if field["error"]]
        return {"items": items, "problems": problems, "prompt": prompt and prompt.text}

    def submit(self, at: Position[Survey], form: QueryDict) -> Outcome:
        answers, errors = {}, {}
        for position, asked in enumerate(questions_for(at), 1):
            try:
                answers[asked.question.name] = asked.question, _answer(at, asked, position, form)
            except Refusal as refusal:
                errors[asked.field] = refusal
        if errors:
            raise Invalid(errors)
        Answer.objects.bulk_create(answer for _, answer in answers.values())
        failed = {question.item.check for question, answer in answers.values() if answer.passed is False}
        if "screening" in failed:
            return "screened_out"
        if "comprehension" in failed:
            return AGAIN if at.visit.attempt < COMPREHENSION_ATTEMPTS else "failed_comprehension"
        limit = at.protocol.file.recruitment.exit_after_failed_attention
        return "failed_attention" if "attention" in failed and limit and _failed_attention(at) >= limit else None


def questions_for(at: Position[Survey]) -> list[Asked]:
    """In this participant's order, which is the same on every reload."""
    wanted = meets(at.participant, at.stage, [question.item.when for question in at.stage.questions])
    questions = [question for question, shown in zip(at.stage.questions, wanted, strict=True) if shown]
    shuffler = random.Random(f"{at.participant.study.seed}/{at.participant.uid}/{at.stage.key}")
    items = [list(rows) for _, rows in groupby(questions, lambda question: id(question.item))]
    if at.step.shuffle:
        shuffler.shuffle(items)
    asked = []
    for rows in items:
        shuffled = getattr(rows[0].item, "shuffle", False)
        for question in shuffler.sample(rows, len(rows)) if shuffled else rows:
            options = list(question.options)
            if shuffled and not question.numeric:
                listed = len(options) - question.other
                options[:listed] = shuffler.sample(options[:listed], listed)
            asked.append(Asked(question, options))
    return asked


def form_items(
    asked: list[Asked], protocol: Protocol, form: QueryDict, errors: dict[str, Refusal]
) -> list[dict[str, Any]]:
    """Each item with its fields and its HTML. It holds nothing about checks or reverse keys."""
    items = []
    for _, rows in groupby(asked, lambda one: id(one.question.item)):
        group = list(rows)
        item = group[0].question.item
        fields = [_field(one, protocol.words, form, errors.get(one.field)) for one in group]
        shown = {name: getattr(item, name) for name in ("type", "text", "hint", "required", "prefer_not")}
        shown["fields"] = fields
        # Drawing is a third of a page turn, so a blank item is drawn once. What someone typed is never kept.
        draw = _draw if form else _draw_blank
        items.append(shown | {"html": draw(protocol, json.dumps(shown))})
    return items


def _draw(protocol: Protocol, item: str) -> str:
    context = {"item": json.loads(item), "words": protocol.words, "decline": DECLINE}
    return render_to_string("participants/_item.html", context)


_draw_blank = lru_cache(maxsize=2000)(_draw)


def _field(asked: Asked, words: Words, form: QueryDict, error: Refusal | None) -> dict[str, Any]:
    question, posted = asked.question, form.getlist(asked.field)
    labels = question.options | ({OTHER: words["other"]} if question.other else {})
    bounds = {
        name: f"{value:.15g}" for name in ("min", "max", "step") if (value := getattr(question, name)) is not None
    }
    return bounds | {
        "name": asked.field,
        "kind": question.kind,
        "text": question.text,
        "low": question.low,
        "high": question.high,
        "options": [{"value": value, "label": labels[value], "checked": value in posted} for value in asked.options],
        "value": next((value for value in posted if value != DECLINE), ""),
        "how_many": _how_many(question, words) if question.kind == "multi" else "",
        "declined": DECLINE in posted,
        "other_name": asked.other_field if question.other else "",
        "other_value": form.get(asked.other_field, ""),
        "error": words.say(error.word, **error.values) if error else "",
    }


def _how_many(question: Question, words: Words) -> str:
    least = words.say("error_too_few", min=question.min) if (question.min or 0) > 1 else ""
    most = words.say("error_too_many", max=question.max) if question.max else ""
    return f"{least} {most}".strip() or ("" if question.item.hint else words["choose_all"])


def _answer(at: Position[Survey], asked: Asked, position: int, form: QueryDict) -> Answer:
    question = asked.question
    given = read_answer(question, form.getlist(asked.field), str(form.get(asked.other_field, "")))
    return Answer(
        participant=at.participant,
        visit=at.visit,
        item=question.name,
        column=at.stage.column(question),
        passed=passes(question, given.value),
        position=position,
        option_order=asked.options if getattr(question.item, "shuffle", False) and not question.numeric else None,
        prompt=_rated_prompt(at, question.item) if isinstance(question.item, Traits) else None,
        **given._asdict(),
    )


def _rated_prompt(at: Position[Survey], item: Traits) -> Prompt | None:
    """The prompt as it stood when the rated design step ended, whatever was written since."""
    stage = at.protocol.rated_stage(route_of(at.participant), at.stage, item)
    if not (stage and isinstance(stage.step, DesignStep)):
        return None
    visit = at.participant.visits.filter(key=stage.key).first()
    return at.participant.prompts.filter(given=False, visit__lte=visit.pk).order_by("pk").last() if visit else None


def _first_attempt(at: Position[Survey], asked: list[Asked]) -> tuple[QueryDict, dict[str, Refusal]]:
    """The form as it was posted, with the failed comprehension checks marked."""
    earlier = at.participant.answers.filter(visit__key=at.visit.key, visit__attempt=at.visit.attempt - 1)
    answers, form, errors = {answer.item: answer for answer in earlier}, QueryDict(mutable=True), {}
    for one in asked:
        answer = answers[one.question.name]
        values = answer.value if isinstance(answer.value, list) else [] if answer.missing else [str(answer.value)]
        form.setlist(one.field, [DECLINE] if answer.missing == Answer.DECLINED else values)
        form[one.other_field] = answer.other
        if answer.passed is False and one.question.item.check == "comprehension":
            errors[one.field] = Refusal("error_comprehension")
    return form, errors


def _failed_attention(at: Position[Survey]) -> int:
    stages = route_of(at.participant)
    checks = {stage.column(q) for stage in stages for q in stage.questions if q.item.check == "attention"}
    latest = dict(at.participant.answers.filter(column__in=checks).order_by("pk").values_list("column", "passed"))
    return sum(passed is False for passed in latest.values())
