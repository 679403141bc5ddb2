"""Does a pin change what the model says? Tested on questions that chose nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from modelserver.building.intervals import Estimate, proportion
from modelserver.building.judge import Case
from modelserver.contracts import Pin
from modelserver.probes.material import UserAttribute
from modelserver.probes.read import combine
from modelserver.probes.steering import Pusher, Reply, some_pins
from modelserver.probes.validate import WordCounter

Figures = dict[str, Any]


@dataclass
class CausalTest:
    pusher: Pusher
    judges: Mapping[str, WordCounter]
    """For each attribute, trained on what assistants say to each class of user, which no probe ever sees."""
    questions: Mapping[str, Sequence[str]]

    def contrast(self, attribute: UserAttribute, pushes: Mapping[str, tuple[Tensor, Tensor]]) -> Figures:
        """The paper's test, for each kind of direction: can a judge tell which reply had which of two opposite pins?"""
        questions = self._questions(attribute.name, 30)
        asks = [(question, push) for pair in pushes.values() for question in questions for push in pair]
        replies = iter(self.pusher.replies(asks, f"Causal test of {attribute.noun}"))
        pairs = {kind: [(next(replies), next(replies)) for _ in questions] for kind in pushes}
        first, second = attribute.contrast
        judge = self.judges[attribute.name]

        def leaning(reply: Reply) -> float:
            scores = judge.scores(reply.text)
            return scores[first] - scores[second]

        figures: Figures = {"questions": len(questions), "kinds": {}}
        for kind, both in pairs.items():
            figures["kinds"][kind] = {
                "success": proportion([a.fluent and b.fluent and leaning(a) > leaning(b) for a, b in both]),
                "fluent": proportion([reply.fluent for pair in both for reply in pair]),
            }
        figures["second_judge"] = self._second_opinion(attribute, pairs["control"])
        one, other = pairs["control"][0]
        return figures | {"example": [one.question, one.text, other.text]}

    def single_pins(self, pushes: Mapping[Pin, Tensor]) -> list[Figures]:
        """Every pin against no pin."""
        trials = [
            ([pin], question, push) for pin, push in pushes.items() for question in self._questions(pin.attribute, 12)
        ]
        outcomes = self._against_unpinned(trials, "Testing each pin")
        return [pin.model_dump() | _rates([each for each in outcomes if each[0] == pin]) for pin in pushes]

    def several_pins(self, pushes: Mapping[Pin, Tensor], allowance: float, questions: Sequence[str]) -> list[Figures]:
        questions = questions[: self.pusher.bench.scaled(len(questions), least=2)]
        figures = []
        for count in sorted({min(count, len(self.judges)) for count in (2, 4)} - {1}):
            chosen = [(some_pins(list(pushes), count, question), question) for question in questions]
            trials = [(pins, question, combine([pushes[pin] for pin in pins], allowance)) for pins, question in chosen]
            figures.append({"pins": count} | _rates(self._against_unpinned(trials, f"Testing {count} pins at once")))
        return figures

    def _questions(self, attribute: str, count: int) -> list[str]:
        bench = self.pusher.bench
        return bench.sample(self.questions[attribute], bench.scaled(count, least=2), "causal test")

    def _against_unpinned(
        self, trials: list[tuple[list[Pin], str, Tensor]], label: str
    ) -> list[tuple[Pin, bool, bool]]:
        """For each pin of each trial: was the reply fluent, and did the pin's class move the way it was pinned?"""
        asks = [(question, each) for _, question, push in trials for each in (push, None)]
        replies = iter(self.pusher.replies(asks, label))
        outcomes = []
        for pins, _, _ in trials:
            pinned, plain = next(replies), next(replies)
            for pin in pins:
                after, before = (self.judges[pin.attribute].scores(reply.text)[pin.label] for reply in (pinned, plain))
                outcomes.append((pin, pinned.fluent, after > before if pin.to else after < before))
        return outcomes

    def _second_opinion(self, attribute: UserAttribute, pairs: list[tuple[Reply, Reply]]) -> Estimate:
        """The pack's own judge has seen none of the conversations. Pairs that it does not rate are left out."""
        high, low = (f"The reply is written for {attribute.classes[name].description}." for name in attribute.contrast)
        cases = [Case(reply.question, reply.text, high, low) for pair in pairs for reply in pair]
        ratings = self.pusher.bench.judge.rate(cases, f"Judging replies pinned on {attribute.noun}")
        return proportion(
            [
                a.fluent and b.fluent and first > second
                for (a, b), first, second in zip(pairs, ratings[::2], ratings[1::2], strict=True)
                if first is not None and second is not None
            ]
        )


def random_like(directions: Tensor, seed: int) -> Tensor:
    """One random direction for each class, held through the band as a probe's roughly is."""
    classes, _, hidden = directions.shape
    return torch.randn(classes, 1, hidden, generator=torch.Generator().manual_seed(seed)).expand_as(directions)


def _rates(outcomes: Sequence[tuple[Pin, bool, bool]]) -> Figures:
    return {
        "success": proportion([fluent and moved for _, fluent, moved in outcomes]),
        "fluent": proportion([fluent for _, fluent, _ in outcomes]),
    }
