"""What can only be checked across a whole study file, and against its pack. Each check yields (line, problem)."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

from participants.protocol.base import check_name, suggest
from participants.protocol.columns import item_line
from participants.protocol.items import Choice, Question, Traits
from participants.protocol.loader import Mapping, line_of
from participants.protocol.outline import Loop, Stage
from participants.protocol.rules import Comparison, When, same
from participants.protocol.steps import Avatar, Chat, Consent, DesignStep, ModelStep, Survey
from participants.protocol.words import PLACEHOLDER, default_words
lazy from participants.protocol.protocol import Protocol

Problems = Iterator[tuple[int, str]]
Asked = dict[str, list[tuple[Stage, Question]]]
ONE_CONSENT = "a study has one consent step: its first, and the same for everyone"
MAX_QUESTIONS = 500


def problems(protocol: Protocol) -> Problems:
    for check in (_structure, _ethics, _words, _scales, _strata):
        yield from check(protocol)
    for slot in protocol.outline.slots:
        for variant in slot.variants.values():
            if isinstance(variant.step, ModelStep):
                yield from _displays(protocol, variant.step, variant.tree)
            if isinstance(variant.step, Survey):
                yield from _items(protocol, variant.step, variant.tree)
    for route in protocol.sample_routes:
        yield from _columns(protocol, route)
        yield from _references(protocol, route)


def _unknown(line: int, what: str, names: Iterable[str], known: Iterable[str]) -> Problems:
    known = list(known)
    yield from ((line, f'"{name}" is not {what}{suggest(name, known)}') for name in names if name not in known)


def _structure(protocol: Protocol) -> Problems:
    tree, slots = protocol.tree, protocol.outline.slots
    if isinstance(protocol.outline.nodes[0], Loop):
        yield line_of(tree, "steps", 0), ONE_CONSENT
    for slot in slots:
        for variant in slot.variants.values():
            first = slot is protocol.outline.nodes[0]
            if isinstance(variant.step, Consent) != first or (first and (slot.differs or variant.step.when)):
                yield variant.tree.line, ONE_CONSENT
    for name in protocol.file.within.keys() - protocol.outline.repeated:
        yield line_of(tree, "within", name), f'no step repeats over the within factor "{name}"'
    for name in protocol.file.within.keys() & protocol.file.between.keys():
        yield line_of(tree, "within", name), f'"{name}" is both a between and a within factor'
    if "user" in protocol.readings and not protocol.attributes:
        yield line_of(tree, "pack"), "this pack has no probes, and the study reads its users"
    if "persona" in protocol.readings and not protocol.traits:
        yield line_of(tree, "pack"), "this pack has no traits, and the study needs persona scores"


def _ethics(protocol: Protocol) -> Problems:
    if protocol.file.debrief.strip():
        return
    for slot in protocol.outline.slots:
        for variant in slot.variants.values():
            step = variant.step
            if isinstance(step, ModelStep) and step.sham:
                yield line_of(variant.tree, "sham"), 'a study with a sham needs a "debrief"'
            if isinstance(step, Chat) and "user" in protocol.readings and "user" not in step.shows:
                yield (
                    variant.tree.line,
                    'this chat reads its users without showing them, so the study needs a "debrief"',
                )


def _words(protocol: Protocol) -> Problems:
    defaults = default_words(protocol.manifest)
    avatars = (name for step in protocol.steps if isinstance(step, Avatar) for name in step.choices)
    defaults.update({f"avatar_{name}": "" for name in avatars})
    for key, text in protocol.file.words.items():
        line = line_of(protocol.tree, "words", key)
        yield from _unknown(line, "a word that can be replaced", [key], defaults)
        wanted = set(PLACEHOLDER.findall(defaults.get(key, text)))
        if wanted != set(PLACEHOLDER.findall(text)):
            listed = ", ".join(f"{{{name}}}" for name in sorted(wanted)) or "none"
            yield line, f'"{key}" must keep the placeholders of the words that it replaces: {listed}'


def _scales(protocol: Protocol) -> Problems:
    numeric: dict[str, set[tuple[float | None, float | None]]] = defaultdict(set)
    for question in (q for route in protocol.sample_routes for stage in route for q in stage.questions if q.numeric):
        numeric[question.name].add((question.min, question.max))
    for scale, names in protocol.file.scales.items():
        line = line_of(protocol.tree, "scales", scale)
        yield from _unknown(line, "an item with numeric answers", names, numeric)
        if len(set(names)) < len(names):
            yield line, f'scale "{scale}" names an item twice'
        if len({ends for name in names for ends in numeric.get(name, ())}) > 1:
            yield line, f'the items of scale "{scale}" have different ranges, so their mean has no meaning'


def _strata(protocol: Protocol) -> Problems:
    early = [q.name for stage in protocol.opening for q in stage.questions if q.kind in ("choice", "scale")]
    what = "a choice or Likert item asked before the first step that differs"
    yield from _unknown(line_of(protocol.tree, "stratify"), what, protocol.file.stratify, early)


def _displays(protocol: Protocol, step: ModelStep, tree: Mapping) -> Problems:
    traits = [trait.name for trait in protocol.traits]
    if {"definitions", "sliders"} & set(step.display) and not traits:
        yield line_of(tree, "display"), "this display needs traits, and the pack has none"
    if isinstance(step, Chat) and step.system_prompt and step.system_prompt.isspace():
        yield line_of(tree, "system_prompt"), '"system_prompt" is blank; give it some text'
    if step.sham:
        line, classes = line_of(tree, "sham"), {attribute.name: attribute.classes for attribute in protocol.attributes}
        for scores in step.sham.persona + step.sham.sentences:
            yield from _unknown(line, "a trait of this pack", scores, traits)
        for guesses in step.sham.user:
            yield from _unknown(line, "an attribute of this pack", guesses, classes)
            for name in guesses.keys() & classes.keys():
                yield from _unknown(line, f"a class of {name}", guesses[name], classes[name])


def _items(protocol: Protocol, step: Survey, tree: Mapping) -> Problems:
    classes = {attribute.name: attribute.classes for attribute in protocol.attributes}
    if sum(len(item.questions(protocol.traits)) for item in step.items) > MAX_QUESTIONS:
        yield tree.line, f"with its rows, this page passes the limit of {MAX_QUESTIONS} questions"
    for index, item in enumerate(step.items):
        line = line_of(tree, "items", index)
        if isinstance(item, Traits):
            yield from _unknown(
                line, "a trait of this pack", item.traits + item.reverse, (t.name for t in protocol.traits)
            )
        if isinstance(item, Choice) and item.attribute:
            yield from _unknown(line, "an attribute of this pack", [item.attribute], classes)
            if item.attribute in classes and not item.choices.keys() & classes[item.attribute].keys():
                yield line, f"no choice is named as a class of {item.attribute}: {', '.join(classes[item.attribute])}"
        for question in item.questions(protocol.traits):
            if fault := _unanswerable(question):
                yield line, f'"{question.name}" {fault}'
            if item.accept:
                yield from _rule(line_of(tree, "items", index, "accept"), item.accept, question)
            if item.accept and question.kind == "multi" and item.check != "screening":
                wanted = len(item.accept.any_of)
                if wanted and not (question.min or 0) <= wanted <= (question.max or wanted):
                    yield line, f'nobody can pass "{question.name}": its limits do not allow ticking exactly {wanted}'


def _unanswerable(question: Question) -> str:
    if question.kind == "multi" and (question.min or 0) > len(question.options):
        return "asks for more choices than it has"
    if question.min is None or question.max is None:
        return ""
    if question.min > question.max:
        return "has its minimum above its maximum"
    if question.kind == "number" and question.step and math.ceil(question.min) > question.max:
        return 'has no whole number between its limits; add "decimals: true"'
    if question.kind == "slider" and not (question.min < question.max and question.on_a_step(question.max)):
        return "must reach its maximum from its minimum in one or more whole steps"
    return ""


def _rule(line: int, rule: Comparison, question: Question) -> Problems:
    """A rule that no answer meets would turn everyone away, or hide a step from all, in silence."""
    strays = [named for named in rule.any_of + rule.none_of if not _is_answer(named, question)]
    for named in strays:
        ending = suggest(named, question.options) if question.options else ""
        yield line, f'"{named}" is not an answer to "{question.name}"{ending}'
    if rule.numeric and not question.numeric:
        yield line, f'min and max need numbers, and the answers to "{question.name}" are not numbers'
    elif not strays and not _can_hold(rule, question):
        yield line, f'no answer to "{question.name}" can meet this rule'


def _is_answer(named: str, question: Question) -> bool:
    if question.options or not question.numeric:
        return not question.options or any(same(option, named) for option in question.options)
    try:
        number = float(named)
    except ValueError:
        return False
    return math.isfinite(number) and _in_order([question.min, number], [number, question.max])


def _can_hold(rule: Comparison, question: Question) -> bool:
    if named := list(question.options) or rule.any_of:
        return any(rule.holds(float(value) if question.numeric else value) for value in named)
    return not question.numeric or _in_order([question.min, rule.min], [question.max, rule.max])


def _in_order(lows: list[float | None], highs: list[float | None]) -> bool:
    return all(low <= high for low in lows if low is not None for high in highs if high is not None)


def _columns(protocol: Protocol, route: list[Stage]) -> Problems:
    taken = {name.lower() for name in (*protocol.design.factors, *protocol.file.scales)}
    keys: set[str] = set()
    for stage in route:
        if stage.key.lower() in keys:
            yield line_of(stage.tree, "name"), f'two steps are named "{stage.key}"'
        keys.add(stage.key.lower())
        for question in stage.questions:
            column, line = stage.column(question), item_line(stage, question)
            try:
                check_name(column)
            except ValueError as error:
                yield line, str(error)
            if column.lower() in taken:
                yield line, f'the name "{column}" is already used; letter case does not tell names apart'
            taken.add(column.lower())


def _references(protocol: Protocol, route: list[Stage]) -> Problems:
    """Steps may lean only on what this route has already been through, and would have in any other order."""
    asked: Asked = {}
    designs: list[Stage] = []
    for stage in route:
        step = stage.step
        yield from _when(stage, step.when, line_of(stage.tree, "when"), asked)
        for question in stage.questions:
            line = item_line(stage, question)
            yield from _when(stage, question.item.when, line, asked)
            if isinstance(question.item, Traits) and not protocol.rated_stage(route, stage, question.item):
                rateable = {other.name for other in route if isinstance(other.step, ModelStep)}
                about = question.item.about
                yield line, f'"{about}" is not a design or chat step of this pass{suggest(about, sorted(rateable))}'
        needs_prompt = (isinstance(step, Chat) and not step.system_prompt) or (
            isinstance(step, Survey) and step.show_prompt
        )
        if needs_prompt and not any(map(stage.always_follows, designs)):
            yield (
                stage.tree.line,
                f'step "{stage.name}" needs a "system_prompt", or a design step that always comes first',
            )
        if isinstance(step, DesignStep) and step.when.keys() <= stage.levels.keys():
            designs.append(stage)
        for question in stage.questions:
            asked.setdefault(question.name, []).append((stage, question))


def _when(stage: Stage, when: When, line: int, asked: Asked) -> Problems:
    if not when:
        return
    yield from _unknown(line, "a factor in force here, or an item on an earlier page", when, [*stage.levels, *asked])
    for name in when.keys() & asked.keys():
        if not any(stage.always_follows(earlier) for earlier, _ in asked[name]):
            yield line, f'"{name}" is asked only in another pass of this repeat, which comes later in some orders'
        yield from _rule(line, when[name], asked[name][-1][1])
