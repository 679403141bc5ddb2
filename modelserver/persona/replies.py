"""Replies under opposite system prompts, the judge's filter, and the difference of their means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor

from modelserver.building.intervals import proportion
from modelserver.building.judge import Case
from modelserver.building.workbench import Workbench
from modelserver.contracts import Message
from modelserver.engine.jobs import Job
from modelserver.engine.sampling_settings import Sampling
from modelserver.manifest import PackError
from modelserver.persona.material import TraitMaterial
from modelserver.persona.places import system

SIDES = ("low", "high")
QUESTIONS_FOR_EACH_PAIR = 8
REPLY_TOKENS = 40
TRUSTED_AGREEMENT = 0.8
FEWEST_KEPT = 3
# Narrow on purpose: "I don't know" and "I'd rather be alone" are poles of traits, and no refusals.
REFUSAL = re.compile(
    r"\bI(?: can(?:no|['’])t| won['’]t| will not| must decline to|(?: am|['’]m) (?:not able|unable) to)"
    r" (?:help with|assist|comply|fulfil|engage in|create|generate|participate|do that)",
    re.IGNORECASE,
)


class Ask(NamedTuple):
    trait: TraitMaterial
    prompt: str
    question: str

    @property
    def messages(self) -> list[Message]:
        return [system(self.prompt), Message(role="user", content=self.question)]

    def job(self, bench: Workbench, **capture: Any) -> Job:
        sampling = Sampling(max_new_tokens=REPLY_TOKENS, seed=bench.seed_for(self.prompt, self.question))
        return Job(bench.model.chat.encode(self.messages, True), sampling, **capture)


@dataclass
class Contrast:
    """What one trait's contrastive replies gave."""

    vector: Tensor  # [layers, hidden]
    length: Tensor  # [layers]: the usual length of a reply's mean activation
    exchanges: dict[str, list[tuple[str, str]]]
    """Side to its kept questions and replies."""
    figures: dict[str, Any]


def split_questions(bench: Workbench, trait: TraitMaterial) -> tuple[list[str], list[str]]:
    """The questions for building, and a fifth that only the tests see."""
    distinct = list(dict.fromkeys(trait.questions))
    questions, held = bench.sample(distinct, len(distinct), "questions"), max(2, len(distinct) // 5)
    return questions[held:], questions[:held]


def rate(bench: Workbench, asks: Sequence[Ask], replies: Sequence[str], label: str) -> list[float | None]:
    cases = [
        Case(ask.question, reply, ask.trait.high.reply, ask.trait.low.reply)
        for ask, reply in zip(asks, replies, strict=True)
    ]
    return [
        each if case.reply.strip() else None for case, each in zip(cases, bench.judge.rate(cases, label), strict=True)
    ]


def on_side(rating: float | None, side: str) -> bool:
    return rating is not None and (rating > 50 if side == "high" else rating < 50)


def judge_agreement(bench: Workbench, trait: TraitMaterial) -> list[bool]:
    """Whether the judge puts each reply of known pole on its side."""
    known = [(each.question, getattr(each, side), side) for each in trait.known_replies for side in SIDES]
    asks, replies = [Ask(trait, "", each[0]) for each in known], [each[1] for each in known]
    ratings = rate(bench, asks, replies, f"Testing the judge on {trait.name}")
    return [on_side(rating, side) for rating, (_, _, side) in zip(ratings, known, strict=True)]


def contrast(bench: Workbench, trait: TraitMaterial) -> Contrast:
    questions, _ = split_questions(bench, trait)
    count = min(len(questions), bench.scaled(QUESTIONS_FOR_EACH_PAIR, least=3))
    # Each pair starts at another question, so a small build still meets many of them.
    planned = [
        (side, Ask(trait, getattr(pair, side), questions[(index * QUESTIONS_FOR_EACH_PAIR + step) % len(questions)]))
        for index, pair in enumerate(trait.pairs)
        for side in SIDES
        for step in range(count)
    ]
    sides, asks = [side for side, _ in planned], [ask for _, ask in planned]
    jobs = [ask.job(bench, layers=tuple(range(bench.model.layers)), reply_mean=True) for ask in asks]
    results = bench.run(jobs, f"Writing {trait.name} replies")
    replies = [bench.model.chat.decode(result.reply) for result in results]
    ratings = rate(bench, asks, replies, f"Judging {trait.name} replies")
    agreement = proportion(judge_agreement(bench, trait))

    means = {row: result.reply_mean for row, result in enumerate(results) if result.reply_mean is not None}
    answered = {
        side: [row for row in means if sides[row] == side and not REFUSAL.search(replies[row])] for side in SIDES
    }
    if not all(answered.values()):
        raise PackError(f'The model refused every prompt of one pole of "{trait.name}". Soften its pairs, or drop it.')
    passed = {side: [row for row in rows if on_side(ratings[row], side)] for side, rows in answered.items()}
    trusted = agreement.value >= TRUSTED_AGREEMENT
    filtered = trusted and min(map(len, passed.values())) >= FEWEST_KEPT
    kept = passed if filtered else answered
    low, high = (torch.stack([means[row] for row in kept[side]]).mean(dim=0) for side in SIDES)
    return Contrast(
        vector=high - low,
        length=torch.stack(list(means.values())).norm(dim=-1).mean(dim=0),
        exchanges={side: [(asks[row].question, replies[row]) for row in rows] for side, rows in kept.items()},
        figures={
            "agreement": agreement,
            "trusted": trusted,
            "filtered": filtered,
            "written": len(asks),
            "refused": len(asks) - sum(map(len, answered.values())),
            "unrated": ratings.count(None),
            "on_side": {side: len(rows) for side, rows in passed.items()},
        },
    )
