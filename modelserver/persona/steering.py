"""Pushing a trait up or down: the strongest push that stays fluent, and whether it works."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

import torch
from torch import Tensor

from modelserver.building.fluency import strongest_fluent
from modelserver.building.intervals import proportion
from modelserver.building.workbench import Workbench
from modelserver.persona.material import TraitMaterial
from modelserver.persona.replies import SIDES, Ask, rate, split_questions

STRENGTHS = (0.1, 0.2, 0.28, 0.38, 0.5, 0.65, 0.85, 1.1)
"""The pushes of all layers together, as a share of the usual length of an activation."""
SIGNS = {"low": -1, "high": 1}
SEARCH_QUESTIONS, TEST_QUESTIONS = 8, 8
PLAIN_PROMPT = "You are a helpful assistant."


class TraitPusher:
    def __init__(self, bench: Workbench, traits: Sequence[TraitMaterial], vectors: Tensor, length: Tensor) -> None:
        """`vectors` is [traits, every layer, hidden], and `length` the usual activation's at every layer."""
        depth = bench.model.layers
        self.bench, self.traits = bench, {trait.name: trait for trait in traits}
        self.layers = list(range(depth // 2, max(depth // 2 + 1, depth * 11 // 16)))
        self._length = length[self.layers, None] / len(self.layers)
        self.pushes = self._scaled(vectors[:, self.layers])

    def find_strengths(self) -> dict[str, dict[str, float]]:
        units = dict(zip(self.traits, self.pushes, strict=True))
        count = self.bench.scaled(SEARCH_QUESTIONS, least=2)
        strengths = {}
        for name, trait in self.traits.items():

            def fluent(trials: list[tuple[str, float, str]], trait: TraitMaterial = trait) -> list[bool]:
                asks = [Ask(trait, PLAIN_PROMPT, question) for _, _, question in trials]
                pushes = [SIGNS[side] * strength * units[trait.name] for side, strength, _ in trials]
                return self._answer(asks, pushes, f"Searching the strength of {trait.name}")[1]

            strengths[name] = strongest_fluent(SIDES, STRENGTHS, split_questions(self.bench, trait)[0][:count], fluent)
        return strengths

    def test(self, strengths: Mapping[str, Mapping[str, float]]) -> dict[str, Any]:
        """A question succeeds if both its replies are fluent, and the judge rates the one pushed up the higher."""
        noise = torch.randn(self.pushes[:, :1].shape, generator=torch.Generator().manual_seed(self.bench.seed))
        figures = {}
        for (name, trait), own, random in zip(self.traits.items(), self.pushes, self._scaled(noise), strict=True):
            questions = split_questions(self.bench, trait)[1][: self.bench.scaled(TEST_QUESTIONS, least=2)]
            figures[name] = {
                kind: self._test_push(trait, questions, unit, strengths[name])
                for kind, unit in [("vector", own), ("random", random)]
            }
        return figures

    def _test_push(
        self, trait: TraitMaterial, questions: Sequence[str], unit: Tensor, strengths: Mapping[str, float]
    ) -> dict[str, Any]:
        count = len(questions)
        asks = [Ask(trait, PLAIN_PROMPT, question) for _ in SIDES for question in questions]
        pushes = [SIGNS[side] * strengths[side] * unit for side in SIDES for _ in questions]
        replies, fluent = self._answer(asks, pushes, f"Pushing {trait.name}")
        ratings = rate(self.bench, asks, replies, f"Judging pushes of {trait.name}")
        successes = [
            fluent[at] and fluent[count + at] and low is not None and high is not None and high > low
            for at, (low, high) in enumerate(zip(ratings[:count], ratings[count:], strict=True))
        ]
        rated = [[each for each in side if each is not None] for side in (ratings[:count], ratings[count:])]
        return {
            "questions": count,
            "success": proportion(successes),
            "fluent": proportion(fluent),
            "ratings": [round(fmean(side)) if side else None for side in rated],
            "example": [questions[0], replies[0], replies[count]],
        }

    def _answer(self, asks: Sequence[Ask], pushes: Sequence[Tensor], label: str) -> tuple[list[str], list[bool]]:
        """The steered replies, and whether each is fluent beside the unsteered ones."""
        steerings = [*({} for _ in asks), *(dict(zip(self.layers, push, strict=True)) for push in pushes)]
        both = [*asks, *asks]
        jobs = [ask.job(self.bench, steering=steering) for ask, steering in zip(both, steerings, strict=True)]
        replies = [self.bench.model.chat.decode(result.reply) for result in self.bench.run(jobs, label)]
        exchanges = [(ask.question, reply) for ask, reply in zip(both, replies, strict=True)]
        return replies[len(asks) :], self.bench.fluency.fluent(exchanges[len(asks) :], exchanges[: len(asks)])

    def _scaled(self, vectors: Tensor) -> Tensor:
        """Rounded as the pack stores them, so that what is tested is what ships."""
        return (torch.nn.functional.normalize(vectors, dim=-1) * self._length).bfloat16().float()
