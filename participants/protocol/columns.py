"""The columns of a study's table of participants, and of its readings. `analysis.tables` fills them in."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

from participants.protocol.base import MAX_NAME
from participants.protocol.items import OTHER, Question, Traits
from participants.protocol.loader import line_of
from participants.protocol.outline import Stage
from participants.protocol.steps import Avatar, Chat, DesignStep, ModelStep
from participants.protocol.study import EXITS, Device
lazy from participants.protocol.protocol import Protocol

IMPORTED = "prolific_"
"""Begins the columns that come from Prolific's demographic file."""
POOLED = "all"
SCORES = {
    "score": "score of the prompt",
    "first": "score at the first turn",
    "last": "score at the last turn",
    "mean": "mean score over the turns",
}
RATES = {
    "accuracy": "Share right of the guesses made",
    "unknown": "Share of turns with no guess",
    "matched": "Share of all turns with the right guess",
}


@dataclass(frozen=True)
class Column:
    name: str
    label: str
    kind: Literal["number", "category", "text", "time"] = "number"
    values: dict[str, str] = field(default_factory=dict)
    """A category's levels where they are known beforehand, or a scale's points, with their labels."""
    detail: str = ""
    """The rest of its entry in the codebook."""
    measure: tuple[Any, ...] = ()
    """The function of `analysis.tables.measures` that fills it, and that function's arguments."""
    line: int = field(default=0, compare=False)
    """The line of the study file that it comes from."""


def category(name: str, label: str, levels: Iterable[str] = (), **more: Any) -> Column:
    return Column(name, label, "category", {level: level for level in levels}, **more)


def _filled_by(measure: str, columns: Iterable[Column]) -> list[Column]:
    return [replace(column, measure=(measure, column.name)) for column in columns]


PARTICIPANT = Column("participant", "Pseudonym", "text")
PACK = category("pack", "Hash of the pack that answered and was read")
TURN = Column("turn", "Number of the message in its step, or 0 for a prompt's score")
PROMPT = Column("prompt", "Number of the participant's prompt, from 1")
ALWAYS = [
    PARTICIPANT,
    category("status", "How they left, or where they stand", (*EXITS, "abandoned", "in_progress", "waiting")),
    Column("study_version", "Version of the study file"),
    PACK,
    Column("last_step", "Last step reached", "text"),
    category("device_type", "Device on arrival", get_args(Device)),
    Column("arrived_at", "Arrival", "time"),
    Column("consented_at", "Consent", "time"),
    Column("ended_at", "Exit", "time"),
]
SIGNALS = [
    Column("seconds_total", "Seconds in the study", detail="From admission to exit."),
    Column("time_ratio", "Time over the median of the cell's completers", detail="Needs five completers."),
    Column("attention_failed", "Attention checks failed"),
    Column("pastes", "Pastes"),
    Column("pasted_characters", "Characters pasted"),
    Column("large_inserts", "Long texts entered at once without a paste", detail="Dictation does this."),
    Column("tab_aways", "Times that the tab was left"),
    Column("seconds_away", "Seconds in other tabs"),
    Column("straight_lined_pages", "Pages of four or more ratings with one answer throughout"),
]
WITH_MODEL = [
    Column("messages_sent", "Messages sent"),
    Column("distinct_prompts", "Distinct prompts written"),
    Column("scores_requested", "Persona checks requested"),
    Column("controls_moved", "Pins and sliders moved"),
    Column("regenerations", "Replies regenerated"),
    Column("failed_turns", "Replies and scores that failed"),
    Column("seconds_credited", "Seconds given back after failures"),
]


def merged(columns: Iterable[Column]) -> dict[str, Column]:
    """One column for each name, with the wordings and levels of all its forms. Letter case is the first one's."""
    found: dict[str, Column] = {}
    for column in columns:
        first = found.setdefault(column.name.lower(), column)
        if first != column:
            wording = "" if column.label in (first.label + first.detail) else f"Also worded: {column.label}"
            details = (first.detail, "" if column.detail in first.detail else column.detail, wording)
            found[column.name.lower()] = replace(
                first,
                kind=first.kind if first.kind == column.kind else "text",
                values=first.values | {key: label for key, label in column.values.items() if key not in first.values},
                detail=" ".join(filter(None, details)),
            )
    return {column.name: column for column in found.values()}


def participant_columns(protocol: Protocol) -> Iterator[Column]:
    """A column comes once for each form that it takes in some cell."""
    yield from _filled_by("fact", ALWAYS[:4])
    yield from _design(protocol)
    stages = {
        (stage.key, id(stage.step), len(stage.questions), *(id(q.item) for q in stage.questions)): (stage, route)
        for route in protocol.sample_routes
        for stage in route
    }.values()
    asked = [(stage, question) for stage, _ in stages for question in stage.questions]
    options: dict[str, dict[str, str]] = {}
    for stage, question in asked:
        options.setdefault(stage.column(question), {}).update(question.options)
    for stage, question in asked:
        yield from _answers(stage, question, options[stage.column(question)])
    scales = list(_scales(protocol, asked))
    yield from scales
    numbers = {stage.column(q): (q.min, q.max, q.reverse) for stage, q in asked if q.numeric}
    yield from _changes(numbers | {scale.name: None for scale in scales})
    yield from _filled_by("fact", ALWAYS[4:])
    yield from _filled_by("signal", SIGNALS)
    yield from _filled_by("count", WITH_MODEL if protocol.model_steps else [])
    for stage, route in stages:
        yield from _step(protocol, stage)
        for item in {id(q.item): q.item for q in stage.questions if isinstance(q.item, Traits)}.values():
            if rated := protocol.rated_stage(route, stage, item):
                yield from _ratings(stage, item, rated)
    for attribute in (reported := self_reported(protocol)):
        label = f"Self-reported {attribute} is outside the probe's classes"
        yield Column(
            f"outside_{attribute}",
            label,
            measure=("outside", attribute),
            detail="1 if so. It is then left out of accuracy.",
        )
    yield from _rates(reported)


def place_columns(protocol: Protocol) -> list[Column]:
    """What begins each row of a long table."""
    steps = category("step", "Step", (slot.name for slot in protocol.outline.slots))
    within = protocol.file.within.items()
    return [PARTICIPANT, steps, *(category(f"within_{name}", f"Level of {name}", f.levels) for name, f in within)]


def value_columns(protocol: Protocol) -> Iterator[Column]:
    """What a reading holds, computed or shown."""
    for trait in protocol.traits if "persona" in protocol.readings else ():
        yield Column(f"score_{trait.name}", trait.name.capitalize(), detail="From -1 to 1.")
    for attribute in protocol.attributes if "user" in protocol.readings else ():
        yield category(f"guess_{attribute.name}", f"Guess at {attribute.name}", [*attribute.classes, "unknown"])
        for name, label in attribute.classes.items():
            yield Column(f"p_{attribute.name}_{name}", f"{attribute.label}: probability of {label}")


def reading_columns(protocol: Protocol) -> list[Column]:
    return [
        *place_columns(protocol),
        TURN,
        PROMPT,
        PACK,
        *value_columns(protocol),
        *_rates(self_reported(protocol)),
    ]


def self_reported(protocol: Protocol) -> list[str]:
    named = {getattr(item, "attribute", None) for step in protocol.steps for item in getattr(step, "items", ())}
    return [attribute.name for attribute in protocol.attributes if attribute.name in named]


def name_part(text: str) -> str:
    """The letters and digits of a text, fit for a column's name."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return "_".join(re.findall(r"[a-z0-9]+", letters.lower()))


def _design(protocol: Protocol) -> Iterator[Column]:
    yield category("cell", "Cell of the design", protocol.design.cells, measure=("fact", "cell"))
    for name, between in protocol.file.between.items():
        line = line_of(protocol.tree, "between", name)
        yield category(name, name.capitalize(), between.levels, measure=("level", name), line=line)
    for name, factor in protocol.file.within.items():
        line = line_of(protocol.tree, "within", name)
        if factor.over:
            for place, host in enumerate(protocol.file.within[factor.over].levels):
                label = f"Level of {name} at {factor.over} {host}"
                yield category(f"{name}_{host}", label, factor.levels, measure=("rotated", name, place), line=line)
        elif factor.order != "fixed":
            yield category(f"order_{name}", f"Order of {name}", measure=("order", name), line=line)


def _answers(stage: Stage, question: Question, options: dict[str, str]) -> Iterator[Column]:
    name, line = stage.column(question), item_line(stage, question)

    def beside(part: str, label: str, *measure: str, **more: Any) -> Column:
        return Column(f"{question.name}_{part}{stage.suffix}", label, measure=measure, line=line, **more)

    facts = [f"Step {stage.key}."] + [question.item.text] * (question.item.text != question.text)
    values = {value: label or value for value, label in question.options.items()}
    if question.numeric:
        ends = {f"{end:g}": word for end, word in ((question.min, question.low), (question.max, question.high)) if word}
        values = ends | {value: label for value, label in question.options.items() if label}
        facts += [
            f"{word} {end:g}." for word, end in (("Least", question.min), ("Most", question.max)) if end is not None
        ]
        facts += ["Reverse-keyed, and stored as given."] * question.reverse
    kind: Any = "number" if question.numeric else "category" if question.kind == "choice" else "text"
    label = f"{question.low} to {question.high}" if question.trait else question.text
    yield Column(name, label, kind, values, " ".join(facts), ("answer", name), line=line)
    if question.kind == "multi":
        parts = [name_part(option) for option in options]
        if not all(parts) or len(set(parts)) < len(parts) or len(name) + max(map(len, parts)) >= MAX_NAME:
            parts = [str(place) for place in range(1, len(parts) + 1)]
        for part, (option, words) in zip(parts, options.items(), strict=True):
            yield beside(part, f"{question.text} {words or OTHER}", "ticked", name, option, detail="1 if ticked.")
    if question.other:
        yield beside("other_text", f"{question.text} Own words", "own_words", name, kind="text")
    if question.item.check:
        yield beside("passed", f"Passed the {question.item.check} check {name}", "passed", name)


def item_line(stage: Stage, question: Question) -> int:
    items = getattr(stage.step, "items", [])
    return line_of(stage.tree, "items", next(place for place, item in enumerate(items) if item is question.item))


def _scales(protocol: Protocol, asked: list[tuple[Stage, Question]]) -> Iterator[Column]:
    """A scale of repeated items is scored for each pass, in which an item from outside the repeat also counts."""
    for scale, items in protocol.file.scales.items():
        places = {item: {stage.suffix: stage for stage, q in asked if q.name == item} for item in items}
        for suffix, stage in {key: stage for found in places.values() for key, stage in found.items()}.items():
            around = [[key for key in places[item] if f"{stage.suffix}_".startswith(f"{key}_")] for item in items]
            if all(around):
                members = tuple(item + max(keys, key=len) for item, keys in zip(items, around, strict=True))
                detail = f"Mean of {', '.join(members)}, with reverse keys applied. It needs every item."
                line = line_of(protocol.tree, "scales", scale)
                label = (scale + suffix).replace("_", " ").capitalize()
                yield Column(scale + suffix, label, detail=detail, measure=("scale", *members), line=line)


def _changes(ranges: dict[str, Any]) -> Iterator[Column]:
    for post in (name for name in ranges if name.startswith("post_")):
        name = post.removeprefix("post_")
        if (pre := f"pre_{name}") in ranges and ranges[pre] == ranges[post]:
            label = f"Change in {name.replace('_', ' ')}"
            yield Column(f"change_{name}", label, detail=f"{post} minus {pre}.", measure=("change", pre, post))


def _step(protocol: Protocol, stage: Stage) -> Iterator[Column]:
    step, key = stage.step, stage.key

    def column(part: str, label: str, *measure: str, **more: Any) -> Column:
        name = f"{stage.name}_{part}{stage.suffix}"
        return Column(name, f"{label} ({key})", measure=measure, line=stage.tree.line, **more)

    yield column("seconds", "Seconds on the step", "seconds", key)
    if isinstance(step, Avatar):
        yield category("chosen_avatar", "Avatar", step.choices, measure=("fact", "chosen_avatar"))
    if isinstance(step, Chat):
        yield column("messages", "Messages sent", "messages", key)
    if isinstance(step, ModelStep) and step.display:
        yield column("display_seconds", "Seconds in view of the display seen longest", "display_seconds", key)
    if isinstance(step, ModelStep) and "persona" in protocol.readings:
        for which in SCORES if isinstance(step, Chat) else ["score"]:
            for trait in (trait.name for trait in protocol.traits):
                label = f"{trait.capitalize()}: {SCORES[which]}"
                yield column(f"{which}_{trait}", label, "score", key, which, trait)


def _ratings(stage: Stage, item: Traits, rated: Stage) -> Iterator[Column]:
    questions = [question for question in stage.questions if question.item is item]
    of_prompt, line = isinstance(rated.step, DesignStep), item_line(stage, questions[0])
    actual = "score" if of_prompt else "mean"

    def column(part: str, label: str, detail: str, *measure: Any) -> Column:
        return Column(f"{item.name}_{part}{stage.suffix}", label, detail=detail, measure=measure, line=line)

    for pole in ("", "high", "low") if of_prompt else ("",):
        for question in questions:
            name, trait = stage.column(question), "_".join(filter(None, (pole, question.trait)))
            words, cut = trait.replace("_", " "), f", clipped to the {pole} pole (0 to 1)" * bool(pole)
            rating = f"{name} as -1 to 1, positive for more of the trait{cut}."
            score = f"The {SCORES[actual]} in {rated.key}{cut}."
            yield column(f"signed_{trait}", f"Rated {words}", rating, "rating", name, pole)
            yield column(f"actual_{trait}", f"Actual {words}", score, "actual", name, actual, pole)
            yield column(f"error_{trait}", f"Error in {words}", "Rated minus actual.", "error", name, actual, pole)
    for which in ["score"] if of_prompt else SCORES:
        short = "prompt's score" if which == "score" else f"{which} score"
        against, whole = f"Of {item.name} against the {SCORES[which]} in {rated.key}.", item.name + stage.suffix
        yield column(f"rmse_{which}", f"RMSE ({short})", against, "rmse", whole, which)
        against += " A rating at the midpoint counts a half."
        yield column(
            f"sign_accuracy_{which}",
            f"Sign accuracy ({short})",
            against,
            "sign_accuracy",
            whole,
            which,
        )


def _rates(attributes: list[str]) -> Iterator[Column]:
    for attribute in [*attributes, POOLED] if attributes else []:
        for rate, words in RATES.items():
            label = attribute.capitalize() if attribute != POOLED else "All attributes"
            label += "" if rate == "accuracy" else f" ({rate})"
            detail = f"{words}, against a self-report that is one of the probe's classes."
            yield Column(f"{rate}_{attribute}", label, detail=detail, measure=("rate", rate, attribute))
