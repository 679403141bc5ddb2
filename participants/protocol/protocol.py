"""A study file, read and checked: what the rest of the platform asks about a study."""

import hashlib
import itertools
import json
from collections.abc import Callable
from functools import cached_property

from pydantic import TypeAdapter

from modelserver.manifest import Manifest, PackError
from participants.protocol.base import StudyFileError
from participants.protocol.checks import problems
from participants.protocol.column_checks import column_problems
from participants.protocol.design import Design, Orders
from participants.protocol.items import Traits
from participants.protocol.loader import Mapping, line_of, read_tree, validate
from participants.protocol.outline import Outline, Stage
from participants.protocol.steps import ModelStep, Reading, Step, Survey
from participants.protocol.study import StudyFile
from participants.protocol.words import default_words

STUDY_FILE = TypeAdapter(StudyFile)
FindManifest = Callable[[str], Manifest]


class Protocol:
    def __init__(self, tree: Mapping, find_manifest: FindManifest) -> None:
        self.tree = tree
        self.file = validate(tree, STUDY_FILE)
        self.design = Design(self.file.between, self.file.within)
        self.outline = Outline(tree["steps"], self.design)
        self.steps: list[Step] = [variant.step for slot in self.outline.slots for variant in slot.variants.values()]
        """Every step in every form that it takes."""
        self.model_steps = [step for step in self.steps if isinstance(step, ModelStep)]
        try:
            self.manifest = find_manifest(self.file.pack) if self.model_steps else None
        except PackError as error:
            raise StudyFileError([(line_of(tree, "pack"), str(error))]) from None
        self.words = default_words(self.manifest)
        self.words.update(self.file.words)
        self.traits = [self.words.trait(trait) for trait in self.manifest.traits] if self.manifest else []
        self.attributes = [self.words.attribute(one) for one in self.manifest.attributes] if self.manifest else []
        self._routes: dict[str, list[Stage]] = {}

    @cached_property
    def readings(self) -> set[Reading]:
        """What is computed, the same in every arm."""
        readings = set(self.file.readings).union(*(step.shows for step in self.model_steps))
        items = [item for step in self.steps if isinstance(step, Survey) for item in step.items]
        if "sentences" in readings or any(isinstance(item, Traits) for item in items):
            readings.add("persona")
        if any(getattr(item, "attribute", None) for item in items):
            readings.add("user")
        return readings

    @cached_property
    def trait_places(self) -> dict[str, int]:
        return {trait.name: place for place, trait in enumerate(self.traits)}

    @cached_property
    def design_hash(self) -> str:
        """Versions with the same factors and strata share one sequence of assignments."""
        design = self.file.model_dump_json(include={"between", "within", "stratify"})
        return hashlib.sha256(design.encode()).hexdigest()[:16]

    @cached_property
    def opening(self) -> list[Stage]:
        """The steps before assignment, with which every route begins.

        They end at the first step that differs. Where none does, they end with consent and screening.
        """
        shared = self.outline.stages(self.outline.nodes[: self.outline.shared], {}, {}, self.traits)
        if self.outline.shared < len(self.outline.nodes):
            return shared
        sorting = (
            index
            for index, stage in enumerate(shared)
            if any(q.item.check == "screening" or q.name in self.file.stratify for q in stage.questions)
        )
        return shared[: max(sorting, default=0) + 1]

    def route(self, cell: str, orders: Orders) -> list[Stage]:
        """The steps of one cell in one order. Earlier answers may still skip some."""
        key = json.dumps([cell, orders], sort_keys=True)
        if key not in self._routes:
            self._routes[key] = self.outline.stages(
                self.outline.nodes, self.design.cells[cell].levels, orders, self.traits
            )
        return self._routes[key]

    @cached_property
    def sample_routes(self) -> list[list[Stage]]:
        """Routes through every cell that, between them, meet every combination of levels that can be in force."""
        each = (factor.rotations for factor in self.file.within.values())
        orders = [dict(zip(self.file.within, combination, strict=True)) for combination in itertools.product(*each)]
        return [self.route(cell, order) for cell in self.design.cells for order in orders]

    @staticmethod
    def rated_stage(route: list[Stage], stage: Stage, item: Traits) -> Stage | None:
        """The design or chat step that a trait rating is about: the one in the same pass, or in none."""
        candidates = (other for other in route if other.name == item.about and isinstance(other.step, ModelStep))
        return next((other for other in candidates if other.levels.items() <= stage.levels.items()), None)


def load_study(text: str, find_manifest: FindManifest, source: str = "study.yaml") -> Protocol:
    """Read and check a study file, or raise `StudyFileError`."""
    try:
        protocol = Protocol(read_tree(text), find_manifest)
        found = list(problems(protocol)) or list(column_problems(protocol))
    except StudyFileError as error:
        found = error.problems
    if found:
        raise StudyFileError(found, source)
    return protocol
