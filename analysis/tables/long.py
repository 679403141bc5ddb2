"""The long tables: a row for each answer, prompt, message, reading, move of a control, step and event."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import F, FilteredRelation, Q

from analysis.tables import measures
from analysis.tables.records import Person, Read, flattened
from analysis.tables.table import Row
from participants.models import Answer, Attempt, Event, Prompt, Reading, Shown, Steer, Turn, Visit
from participants.protocol.columns import PACK, POOLED, PROMPT, RATES, TURN, Column, category, self_reported
from participants.protocol.columns import value_columns as values_of
from participants.protocol.items import Question
lazy from analysis.tables.dataset import Dataset

Rows = Iterator[Row]
AT = Column("at", "Time on the server", "time")
SHAM = Column("sham", "Made up, not computed", values={"0": "Real", "1": "Sham"})
USAGE = ("stop", "prompt_tokens", "reply_tokens", "dropped_messages")


def _text(name: str, label: str, detail: str = "") -> Column:
    return Column(name, label, "text", detail=detail)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


ANSWERS = [
    _text("item", "Item"),
    _text("column", "Its column in the table of participants"),
    Column("try", "Try at the page", detail="Of two tries, the later one counts."),
    Column("number", "Answer, if it is a number", detail="As given, never reversed."),
    _text("text", "Answer, if it is a text or a choice", "A multiple choice is a JSON list."),
    _text("own_words", "Words beside Other"),
    category("missing", "Why there is no answer", (Answer.SKIPPED, Answer.DECLINED)),
    Column("reverse_keyed", "Reverse-keyed"),
    Column("passed", "Passed the check"),
    Column("position", "Place on the page, from 1"),
    _text("option_order", "Order of shuffled choices", "A JSON list."),
    Column("prompt", "Number of the prompt that was rated"),
    AT,
]


def answers(data: Dataset) -> Rows:
    fields = "item", "column", "visit__attempt", "value", "other", "missing", "passed", "position", "option_order"
    for person, step, row in data.records.on_visits(
        Answer.objects.order_by("participant", "pk"), *fields, "prompt", "at"
    ):
        item, column, attempt, value, other, missing, passed, position, order, prompt, at = row
        question: Question = person.route.questions[column]
        text = None if question.numeric else _json(value) if isinstance(value, list) else value
        yield (
            *data.place(person, step),
            *(item, column, attempt, value if question.numeric else None, text, other or None, missing or None),
            *(int(question.reverse), None if passed is None else int(passed), position, order and _json(order)),
            *(person.prompts.get(prompt), at),
        )


PROMPTS = [PROMPT, category("author", "Who wrote it", ("participant", "study")), _text("text", "System prompt"), AT]


def prompts(data: Dataset) -> Rows:
    rows = data.records.on_visits(Prompt.objects.order_by("participant", "pk"), "pk", "given", "text", "at")
    for person, step, (pk, given, text, at) in rows:
        yield *data.place(person, step), person.prompts.get(pk), "study" if given else "participant", text, at


MESSAGES = [
    Column("conversation", "Conversation in its step, from 1", detail="A revised prompt begins a new one."),
    PROMPT,
    Column("turn", "Number of the message in its step"),
    Column("version", "Version of the reply", detail="Above 1, the reply was regenerated and the message is repeated."),
    _text("message", "What the participant wrote"),
    _text("reply", "What the model wrote"),
    category("status", "State of the reply", (Turn.DONE, Turn.FAILED, Turn.PENDING)),
    _text("failure", "Why there is no reply"),
    _text("steering", "Pins and sliders in force", "As JSON."),
    Column("attempts", "Attempts at the reply"),
    Column("sent_at", "Message received", "time"),
    Column("seconds", "Seconds until the reply was stored"),
    Column("first_token_seconds", "Seconds until the last attempt's first token went out"),
    _text("seed", "Seed of the last attempt"),
    category("stop", "Why the reply stopped", ("end", "length")),
    Column("prompt_tokens", "Tokens read"),
    Column("reply_tokens", "Tokens written"),
    Column("dropped_messages", "Oldest messages left out to fit the context"),
]


def messages(data: Dataset) -> Rows:
    last = FilteredRelation("attempts", condition=Q(attempts__number=F("attempt")))
    turns = Turn.objects.filter(kind=Turn.REPLY).annotate(last=last).order_by("participant", "pk")
    fields = "conversation__number", "prompt", "number", "version", "message", "reply", "status", "failure", "steering"
    more = "attempt", "at", "ended_at", "last__first_token_seconds", "last__seed", "last__usage"
    for person, step, row in data.records.on_visits(turns, *fields, *more):
        chat, prompt, number, version, message, reply, status, failure, steering, attempts, at, ended = row[:12]
        first_token, seed, usage = row[12:]
        yield (
            *data.place(person, step),
            *(chat, person.prompts.get(prompt), number, version, message, reply or None, status, failure or None),
            *(_json(steering) if any(steering.values()) else None, attempts, at),
            *(ended and round((ended - at).total_seconds(), 3), first_token, None if seed is None else str(seed)),
            *map((usage or {}).get, USAGE),
        )


FAILURES = [
    TURN,
    Column("attempt", "Number of the attempt"),
    _text("reason", "Why it failed"),
    _text("interrupted_text", "What it had written", "This never enters the history."),
    AT,
]


def failures(data: Dataset) -> Rows:
    failed = Attempt.objects.exclude(outcome__in=("", "done")).order_by("turn__participant", "pk")
    fields = "turn__number", "number", "outcome", "interrupted_text", "started_at"
    for person, step, (*row, text, at) in data.records.on_visits(failed, *fields, visit="turn__visit"):
        yield *data.place(person, step), *row, text or None, at


def _values(person: Person, read: Read) -> list[Any]:
    """In the order of `value_columns`."""
    protocol = person.version.protocol
    values: list[Any] = list(read.scores)
    if "persona" in protocol.readings and not values:
        values = [None] * len(protocol.traits)
    probabilities = iter(read.probabilities)
    for place, attribute in enumerate(protocol.attributes if "user" in protocol.readings else ()):
        values += [
            read.guesses[place] if read.guesses else None,
            *(next(probabilities, None) for _ in attribute.classes),
        ]
    return values


def readings(data: Dataset, people: Iterable[Person] | None = None) -> Rows:
    reported = {pk: self_reported(version.protocol) for pk, version in data.versions.items()}
    compared = {pk: [*names, POOLED] if names else [] for pk, names in reported.items()}
    arrange = data.arranger(
        "readings",
        lambda version: [
            *(column.name for column in (TURN, PROMPT, PACK, *values_of(version.protocol))),
            *(f"{rate}_{attribute}" for attribute in compared[version.pk] for rate in RATES),
        ],
    )
    for person in data.people if people is None else people:
        truths = measures.truths(person)
        for read in person.readings:
            values = [read.turn, person.prompts.get(read.prompt), person.version.pack_id, *_values(person, read)]
            for attribute in compared[person.version.pk]:
                values += measures.rates([read], truths.get(attribute, [])).values()
            yield *data.place(person, read.step), *arrange(person, values)


def shown_columns(values: Iterable[Column]) -> list[Column]:
    return [TURN, PROMPT, PACK, category("kind", "Kind of reading", ("persona", "user")), SHAM, AT, *values]


def shown(data: Dataset) -> Rows:
    arrange = data.arranger("shown", lambda version: [c.name for c in shown_columns(values_of(version.protocol))])
    rows = Shown.objects.exclude(kind="sentences").order_by("visit__participant", "pk")
    fields = "turn__number", "turn__prompt", "kind", "sham", "at", "values"
    for person, step, (turn, prompt, kind, sham, at, values) in data.records.on_visits(rows, *fields):
        read = flattened(person.version.protocol, Read(step, turn, prompt), kind, values)
        values = [turn, person.prompts.get(prompt), person.version.pack_id, kind, int(sham), at, *_values(person, read)]
        yield *data.place(person, step), *arrange(person, values)


SENTENCES = [
    PROMPT,
    PACK,
    category("source", "What was computed, or what went to the browser", ("computed", "shown", "sham")),
    Column("sentence", "Number of the sentence in its prompt"),
    _text("text", "The sentence"),
    _text("trait", "Trait"),
    Column("effect", "The sentence's effect on the trait's score"),
]


def sentences(data: Dataset) -> Rows:
    computed = Reading.objects.filter(kind="sentences").order_by("pk")
    displayed = Shown.objects.filter(kind="sentences").order_by("pk")
    for rows in (
        data.records.on_visits(computed, "turn__prompt", "values", visit="turn__visit"),
        data.records.on_visits(displayed, "turn__prompt", "values", "sham"),
    ):
        for person, step, (prompt, values, *sham) in rows:
            source = "computed" if not sham else "sham" if sham[0] else "shown"
            start = *data.place(person, step), person.prompts.get(prompt), person.version.pack_id, source
            for number, sentence in enumerate(values, 1):
                yield from ((*start, number, sentence["text"], *effect) for effect in sentence["effects"].items())


PINS = [
    category("kind", "A pin on the dashboard, or a trait's slider", (Steer.PIN, Steer.PUSH)),
    _text("name", "Attribute or trait"),
    _text("class", "Class that was pinned"),
    Column("value", "Setting", detail="100 or 0 for a pin, and missing where it was lifted; -1 to 1 for a push."),
    AT,
]


def pins(data: Dataset) -> Rows:
    rows = Steer.objects.order_by("visit__participant", "pk")
    for person, step, (kind, name, label, *rest) in data.records.on_visits(
        rows, "kind", "name", "label", "value", "at"
    ):
        yield *data.place(person, step), kind, name, label or None, *rest


STEPS = [
    Column("try", "Try at the step"),
    Column("started_at", "Start", "time"),
    Column("ended_at", "End", "time"),
    Column("seconds_credited", "Seconds given back after failures"),
]


def steps(data: Dataset) -> Rows:
    visits = Visit.objects.filter(participant__in=data.records.participants).order_by("participant", "pk")
    for pk, *row in visits.values_list("pk", "attempt", "started_at", "ended_at", "credited_seconds").iterator():
        if found := data.records.visits.get(pk):
            yield *data.place(*found), *row


EVENTS = [
    _text("kind", "What happened"),
    Column("seconds", "Seconds that it lasted, by the browser's clock"),
    _text("data", "Its details", "As JSON."),
    Column("at", "Time on the server", "time", detail="Browsers send their events up to 20 seconds late."),
]


def events(data: Dataset) -> Rows:
    """Some events, such as a return while waiting for a place, belong to no step."""
    records = data.records
    rows = Event.objects.filter(participant__in=records.participants).order_by("participant", "pk")
    for owner, visit, kind, details, at in rows.values_list("participant", "visit", "kind", "data", "at").iterator():
        if person := records.people.get(owner):
            seconds = details.get("seconds")
            place = data.place(*records.visits.get(visit or 0, (person, None)))
            yield *place, kind, seconds if type(seconds) in (int, float) else None, _json(details), at
