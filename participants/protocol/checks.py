"""What can only be checked across a whole study file, and against its pack. Each check yields (line, problem)."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from participants.protocol.base import check_name, suggest
from participants.protocol.columns import item_line
from participants.protocol.items import Choice, Question, Traits
from participants.protocol.loader import Mapping, line_of
from participants.protocol.outline import Stage
from participants.protocol.rules import Comparison, When, same
from participants.protocol.steps import Chat, Consent, DesignStep, ModelStep, Survey
from participants.protocol.words import PLACEHOLDER, default_words

if TYPE_CHECKING:
    from participants.protocol.protocol import Protocol

Problems = Iterator[tuple[int, str]]


def problems(protocol: "Protocol") -> Problems:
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


def _structure(protocol: "Protocol") -> Problems:
    tree, slots = protocol.tree, protocol.outline.slots
    for slot in slots:
        for variant in slot.variants.values():
            first = slot is protocol.outline.nodes[0]
            if isinstance(variant.step, Consent) != first or (first and (slot.differs or variant.step.when)):
                yield variant.tree.line, "a study has one consent step: its first, and the same for everyone"
    for name in protocol.file.within.keys() - protocol.outline.repeated:
        yield line_of(tree, "within", name), f'no step repeats over the within factor "{name}"'
    for name in protocol.file.within.keys() & protocol.file.between.keys():
        yield line_of(tree, "within", name), f'"{name}" is both a between and a within factor'
    if "user" in protocol.readings and not protocol.attributes:
        yield line_of(tree, "pack"), "this pack has no probes, and the study reads its users"
    if "persona" in protocol.readings and not protocol.traits:
        yield line_of(tree, "pack"), "this pack has no traits, and the study needs persona scores"


def _ethics(protocol: "Protocol") -> Problems:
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


def _words(protocol: "Protocol") -> Problems:
    defaults = default_words(protocol.manifest)
    for key, text in protocol.file.words.items():
        line = line_of(protocol.tree, "words", key)
        yield from _unknown(line, "a word that can be replaced", [key], defaults)
        wanted = set(PLACEHOLDER.findall(defaults.get(key, text)))
        if wanted != set(PLACEHOLDER.findall(text)):
            listed = ", ".join(f"{{{name}}}" for name in sorted(wanted)) or "none"
            yield line, f'"{key}" must keep the placeholders of the words that it replaces: {listed}'


def _scales(protocol: "Protocol") -> Problems:
    asked = {q.name: q for route in protocol.sample_routes for stage in route for q in stage.questions}
    numeric = {name: question for name, question in asked.items() if question.numeric}
    for scale, names in protocol.file.scales.items():
        line = line_of(protocol.tree, "scales", scale)
        yield from _unknown(line, "an item with numeric answers", names, numeric)
        if len(set(names)) < len(names):
            yield line, f'scale "{scale}" names an item twice'
        if len({(numeric[name].min, numeric[name].max) for name in names if name in numeric}) > 1:
            yield line, f'the items of scale "{scale}" have different ranges, so their mean has no meaning'


def _strata(protocol: "Protocol") -> Problems:
    early = [q.name for stage in protocol.opening for q in stage.questions if q.kind in ("choice", "scale")]
    what = "a choice or Likert item asked before the first step that differs"
    yield from _unknown(line_of(protocol.tree, "stratify"), what, protocol.file.stratify, early)


def _displays(protocol: "Protocol", step: ModelStep, tree: Mapping) -> Problems:
    traits = [trait.name for trait in protocol.traits]
    if {"definitions", "sliders"} & set(step.display) and not traits:
        yield line_of(tree, "display"), "this display needs traits, and the pack has none"
    if step.sham:
        line, classes = line_of(tree, "sham"), {attribute.name: attribute.classes for attribute in protocol.attributes}
        for scores in step.sham.persona + step.sham.sentences:
            yield from _unknown(line, "a trait of this pack", scores, traits)
        for guesses in step.sham.user:
            yield from _unknown(line, "an attribute of this pack", guesses, classes)
            for name in guesses.keys() & classes.keys():
                yield from _unknown(line, f"a class of {name}", guesses[name], classes[name])


def _items(protocol: "Protocol", step: Survey, tree: Mapping) -> Problems:
    classes = {attribute.name: attribute.classes for attribute in protocol.attributes}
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
            if question.min is not None and question.max is not None and question.min > question.max:
                yield line, f'"{question.name}" has its minimum above its maximum'
            if question.kind == "multi" and (question.min or 0) > len(question.options):
                yield line, f'"{question.name}" asks for more choices than it has'
            if item.accept:
                yield from _rule(line_of(tree, "items", index, "accept"), item.accept, question)


def _rule(line: int, rule: Comparison, question: Question) -> Problems:
    if rule.numeric and not question.numeric:
        yield line, f'min and max need numbers, and the answers to "{question.name}" are not numbers'
    for named in rule.any_of + rule.none_of:
        if question.options and not any(same(option, named) for option in question.options):
            yield line, f'"{named}" is not an answer to "{question.name}"{suggest(named, question.options)}'


def _columns(protocol: "Protocol", route: list[Stage]) -> Problems:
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


def _references(protocol: "Protocol", route: list[Stage]) -> Problems:
    """Steps may lean only on what this route has already been through."""
    asked: dict[str, Question] = {}
    written = False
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
        if needs_prompt and not written:
            yield (
                stage.tree.line,
                f'step "{stage.name}" needs a "system_prompt", or a design step that always comes first',
            )
        written |= isinstance(step, DesignStep) and step.when.keys() <= stage.levels.keys()
        asked |= {question.name: question for question in stage.questions}


def _when(stage: Stage, when: When, line: int, asked: dict[str, Question]) -> Problems:
    yield from _unknown(line, "a factor in force here, or an item on an earlier page", when, [*stage.levels, *asked])
    for name in when.keys() & asked.keys():
        yield from _rule(line, when[name], asked[name])
