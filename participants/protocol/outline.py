"""From the file's steps, with their `by` and `repeat`, to the flat list that one participant takes."""

import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from modelserver.manifest import Trait
from participants.protocol.base import StudyFileError, suggest
from participants.protocol.design import Design, Levels, Orders
from participants.protocol.items import Question
from participants.protocol.loader import Mapping, Sequence, line_of, validate
from participants.protocol.rules import When, applies, same
from participants.protocol.steps import AnyStep, Repeat, Step, Survey

MAX_STAGES = 200
MAX_RESOLVED_VALUES = 200_000
STEP: TypeAdapter[Step | Repeat] = TypeAdapter(AnyStep)


@dataclass(frozen=True)
class Variant:
    """A step with every `by` settled, and the part of the file that it came from."""

    step: Step
    tree: Mapping


@dataclass(frozen=True)
class Slot:
    name: str
    by: tuple[str, ...]
    variants: dict[tuple[str, ...], Variant]
    differs: bool
    """It mentions a factor, so a participant must have been assigned."""


@dataclass(frozen=True)
class Loop:
    factor: str
    nodes: list[Slot | Loop]


class Pass(NamedTuple):
    loop: Loop
    level: str
    fixed: bool
    """The loop's order is the same for everyone."""


@dataclass(frozen=True)
class Stage:
    """One step on one participant's route."""

    name: str
    step: Step
    levels: Levels
    """The between and within levels in force."""
    passes: tuple[Pass, ...]
    """One for each `repeat` around it, outermost first."""
    questions: list[Question]
    """Those that this cell can be asked. Earlier answers may hide some."""
    tree: Mapping

    @cached_property
    def suffix(self) -> str:
        return "".join(f"_{one.level}" for one in self.passes)

    @property
    def key(self) -> str:
        return self.name + self.suffix

    def always_follows(self, earlier: Stage) -> bool:
        """Whether a stage that comes earlier on this route does so in every order."""
        for mine, theirs in zip(self.passes, earlier.passes, strict=False):
            if mine.loop is not theirs.loop or mine.level != theirs.level:
                return mine.loop is not theirs.loop or mine.fixed
        return True

    def column(self, question: Question) -> str:
        return question.name + self.suffix


class Outline:
    def __init__(self, steps: Sequence, design: Design) -> None:
        self.design = design
        self.slots: list[Slot] = []
        self.repeated: set[str] = set()
        self._unnamed: Counter[str] = Counter()
        self._values = self._stages = 0
        self._problems: list[tuple[int, str]] = []
        self.nodes = self._read(steps, list(design.between), 1)
        if self._problems:
            raise StudyFileError(self._problems)

    @property
    def shared(self) -> int:
        """How many steps come before the first that differs."""
        differing = (i for i, node in enumerate(self.nodes) if isinstance(node, Loop) or node.differs)
        return next(differing, len(self.nodes))

    def stages(self, nodes: list[Slot | Loop], levels: Levels, orders: Orders, traits: list[Trait]) -> list[Stage]:
        return list(self._walk(nodes, levels, orders, traits, ()))

    def _walk(
        self, nodes: list[Slot | Loop], levels: Levels, orders: Orders, traits: list[Trait], passes: tuple[Pass, ...]
    ) -> Iterator[Stage]:
        for node in nodes:
            if isinstance(node, Loop):
                for within in self.design.passes(node.factor, orders):
                    this = Pass(node, within[node.factor], self.design.within[node.factor].order == "fixed")
                    yield from self._walk(node.nodes, levels | within, orders, traits, (*passes, this))
                continue
            variant = node.variants[tuple(levels[factor] for factor in node.by)]
            if _open_to(variant.step.when, levels):
                items = variant.step.items if isinstance(variant.step, Survey) else []
                questions = [q for item in items if _open_to(item.when, levels) for q in item.questions(traits)]
                yield Stage(node.name, variant.step, levels, passes, questions, variant.tree)

    def _read(self, steps: Sequence, in_force: list[str], passes: int) -> list[Slot | Loop]:
        nodes: list[Slot | Loop] = []
        for index, tree in enumerate(steps):
            if self._stages > MAX_STAGES or self._values > MAX_RESOLVED_VALUES:
                break
            try:
                if not isinstance(tree, Mapping):
                    raise StudyFileError([(steps.lines[index], 'a step begins with "- type: ..."')])
                repeats = str(tree.get("type")).strip().lower() == "repeat"
                nodes.append((self._loop if repeats else self._slot)(tree, in_force, passes))
            except StudyFileError as error:
                self._problems += error.problems
        return nodes

    def _loop(self, tree: Mapping, in_force: list[str], passes: int) -> Loop:
        repeat = validate(tree, STEP)
        assert isinstance(repeat, Repeat)
        free = [name for name, factor in self.design.within.items() if not factor.over and name not in in_force]
        if repeat.factor not in free:
            message = f'"{repeat.factor}" is not a within factor to repeat here{suggest(repeat.factor, free)}'
            raise StudyFileError([(line_of(tree, "for"), message)])
        added = [name for name, factor in self.design.within.items() if repeat.factor in (name, factor.over)]
        self.repeated.update(added)
        levels = len(self.design.within[repeat.factor].levels)
        return Loop(repeat.factor, self._read(tree["steps"], in_force + added, passes * levels))

    def _slot(self, tree: Mapping, in_force: list[str], passes: int) -> Slot:
        self._stages += passes
        if self._stages > MAX_STAGES:
            raise StudyFileError([(tree.line, f"with its repeats, the study passes the limit of {MAX_STAGES} steps")])
        if _varies(tree):
            raise StudyFileError([(tree.line, 'a whole step cannot vary; put "by" on its values, or use "when"')])
        for key in ("type", "name"):
            if isinstance(tree.get(key), Mapping):
                raise StudyFileError(
                    [(line_of(tree, key), f'a step\'s "{key}" cannot vary; use two steps with "when"')]
                )
        label = f'step "{tree.get("name") or tree.get("type")}"'
        by = tuple(dict.fromkeys(self._factors_in(tree, label, in_force)))
        variants = {}
        for combination in itertools.product(*(self.design.factors[factor].levels for factor in by)):
            settled = self._settle(tree, dict(zip(by, combination, strict=True)))
            step = validate(settled, STEP)
            assert isinstance(step, Step)
            variants[combination] = Variant(step, settled)
        whens = [located for variant in variants.values() for located in _whens(variant)]
        for when, line in whens:
            self._check_when(when, line)
        differs = bool(by) or any(name in self.design.factors for when, _ in whens for name in when)
        first = next(iter(variants.values())).step
        self.slots.append(Slot(first.name or self._default_name(first.type), by, variants, differs))
        return self.slots[-1]

    def _default_name(self, kind: str) -> str:
        self._unnamed[kind] += 1
        return kind if self._unnamed[kind] == 1 else f"{kind}_{self._unnamed[kind]}"

    def _factors_in(self, tree: Any, label: str, in_force: list[str]) -> Iterator[str]:
        if _varies(tree):
            self._check_by(tree, label, in_force)
            yield tree["by"]
        for child in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
            yield from self._factors_in(child, label, in_force)

    def _check_by(self, tree: Mapping, label: str, in_force: list[str]) -> None:
        name, line = tree["by"], line_of(tree, "by")
        if name in self.design.within and name not in in_force:
            raise StudyFileError([(line, f'{label} uses the within factor "{name}" outside its repeat step')])
        if name not in in_force:
            raise StudyFileError([(line, f'{label} uses factor "{name}"{suggest(name, in_force)}')])
        levels = self.design.factors[name].levels
        for key in tree.keys() - {"by", "otherwise", *levels}:
            raise StudyFileError([(line_of(tree, key), f'"{key}" is not a level of "{name}"{suggest(key, levels)}')])
        if "otherwise" not in tree and (missing := [level for level in levels if level not in tree]):
            raise StudyFileError([(line, f'{label} gives no value for "{missing[0]}"; add it, or "otherwise"')])

    def _check_when(self, when: When, line: int) -> None:
        """A misspelt level would hide its step from every route, where no later check could see it."""
        for name in when.keys() & self.design.factors.keys():
            rule, levels = when[name], self.design.factors[name].levels
            if rule.numeric:
                raise StudyFileError([(line, f'"{name}" is a factor; list its levels instead of min and max')])
            for named in rule.any_of + rule.none_of:
                if not any(same(level, named) for level in levels):
                    raise StudyFileError([(line, f'"{named}" is not a level of "{name}"{suggest(named, levels)}')])

    def _settle(self, tree: Any, levels: Levels) -> Any:
        """Copy a tree with each `by` replaced by its level's value. An empty value leaves its key or entry out."""
        self._values += 1
        if _varies(tree):
            return self._settle(tree.get(levels[tree["by"]], tree.get("otherwise")), levels)
        if not isinstance(tree, Mapping | Sequence):
            return tree
        if self._values > MAX_RESOLVED_VALUES:
            raise StudyFileError(
                [(tree.line, f"written out by condition, the steps pass {MAX_RESOLVED_VALUES:,} values")]
            )
        copy = type(tree)(tree.line)
        for key, child in tree.items() if isinstance(tree, Mapping) else enumerate(tree):
            value = self._settle(child, levels)
            if value is None and _varies(child):
                continue
            if isinstance(copy, Sequence):
                copy.lines[len(copy)] = tree.lines[key]
                copy.append(value)
            else:
                copy[str(key)], copy.lines[key] = value, tree.lines[key]
        return copy


def _whens(variant: Variant) -> Iterator[tuple[When, int]]:
    yield variant.step.when, line_of(variant.tree, "when")
    for index, item in enumerate(variant.step.items if isinstance(variant.step, Survey) else []):
        yield item.when, line_of(variant.tree, "items", index, "when")


def _varies(tree: Any) -> bool:
    return isinstance(tree, Mapping) and isinstance(tree.get("by"), str)


def _open_to(when: When, levels: Levels) -> bool:
    return applies({name: rule for name, rule in when.items() if name in levels}, levels)
