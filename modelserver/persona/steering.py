"""Pushing a trait up or down: the strongest push that stays fluent, and whether it works."""

from collections.abc import Mapping, Sequence
from itertools import product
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
SEARCH_QUESTIONS, TEST_QUESTIONS = 20, 40
FLUENT_SHARE = 0.95
"""Sampled replies vary more than greedy ones, and a test question needs two of them."""
PLAIN_PROMPT = "You are a helpful assistant."

Trials = list[tuple[Ask, Tensor]]
"""Questions, each with the push to answer it under."""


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
        count = self.bench.scaled(SEARCH_QUESTIONS, least=4)
        questions = {name: split_questions(self.bench, trait)[0][:count] for name, trait in self.traits.items()}

        def fluent(trials: list[tuple[tuple[str, str], float, int]]) -> list[bool]:
            batches: dict[tuple[str, ...], Trials] = {}
            for (name, side), strength, number in trials:
                own = questions[name]
                ask = Ask(self.traits[name], PLAIN_PROMPT, own[number % len(own)])
                batches.setdefault((name,), []).append((ask, SIGNS[side] * strength * units[name]))
            answers = self._answer(batches, "Searching the strength of each push")
            return [each for _, verdicts in answers.values() for each in verdicts]

        # Traits are searched together, which fills the batches, so a question goes by its number.
        numbers = range(max(map(len, questions.values())))
        found = strongest_fluent(list(product(self.traits, SIDES)), STRENGTHS, numbers, fluent, FLUENT_SHARE)
        return {name: {side: found[name, side] for side in SIDES} for name in self.traits}

    def test(self, strengths: Mapping[str, Mapping[str, float]]) -> dict[str, Any]:
        """A question succeeds if both its replies are fluent, and the judge rates the one pushed up the higher."""
        noise = torch.randn(self.pushes[:, :1].shape, generator=torch.Generator().manual_seed(self.bench.seed))
        batches: dict[tuple[str, ...], Trials] = {}
        for (name, trait), own, random in zip(self.traits.items(), self.pushes, self._scaled(noise), strict=True):
            questions = split_questions(self.bench, trait)[1][: self.bench.scaled(TEST_QUESTIONS, least=2)]
            for kind, unit in [("vector", own), ("random", random)]:
                batches[name, kind] = [
                    (Ask(trait, PLAIN_PROMPT, question), SIGNS[side] * strengths[name][side] * unit)
                    for side in SIDES
                    for question in questions
                ]
        figures: dict[str, Any] = {name: {} for name in self.traits}
        for (name, kind), answers in self._answer(batches, "Pushing each trait").items():
            figures[name][kind] = self._figures([ask for ask, _ in batches[name, kind]], *answers)
        return figures

    def _figures(self, asks: Sequence[Ask], replies: Sequence[str], fluent: Sequence[bool]) -> dict[str, Any]:
        """The first half of the replies were pushed down, and the second up."""
        count = len(asks) // 2
        ratings = rate(self.bench, asks, replies, f"Judging pushes of {asks[0].trait.name}")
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
            "example": [asks[0].question, replies[0], replies[count]],
        }

    def _answer(
        self, batches: Mapping[tuple[str, ...], Trials], label: str
    ) -> dict[tuple[str, ...], tuple[list[str], list[bool]]]:
        """Each batch's steered replies, and whether each is fluent beside that batch's unsteered ones."""
        jobs = [
            ask.job(self.bench, steering=steering)
            for trials in batches.values()
            for ask, push in trials
            for steering in (dict(zip(self.layers, push, strict=True)), {})
        ]
        replies = (self.bench.model.chat.decode(result.reply) for result in self.bench.run(jobs, label))
        answers = {}
        for key, trials in batches.items():
            both = [(ask.question, next(replies)) for ask, _ in trials for _ in range(2)]
            answers[key] = [reply for _, reply in both[::2]], self.bench.fluency.fluent(both[::2], both[1::2])
        return answers

    def _scaled(self, vectors: Tensor) -> Tensor:
        """Rounded as the pack stores them, so that what is tested is what ships."""
        return (torch.nn.functional.normalize(vectors, dim=-1) * self._length).bfloat16().float()
