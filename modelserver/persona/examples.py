"""The system prompts that a readout is fitted on: the materials, and the same again as participants might type them."""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from modelserver.building.workbench import Workbench
from modelserver.contracts import Message
from modelserver.persona.material import Common, TraitMaterial
from modelserver.persona.places import system
from modelserver.persona.replies import Contrast
from modelserver.persona.sentences import sentence_spans

FOLDS = 10
FOR_EACH_LEVEL, MIXED, NEUTRAL = 150, 600, 200
"""More than there are: a written prompt teaches the most for its cost, so only small builds leave any out."""
RESTYLED, COMBINED, IN_CHAT = 400, 600, 400
MIDDLE = 3


@dataclass(frozen=True)
class Example:
    kind: Literal["graded", "mixed", "neutral"]
    text: str
    levels: Mapping[str, int]
    fold: int = 0
    """Variants stay in their source's fold, so that cross-validation never meets a prompt twice."""
    chat: tuple[Message, ...] = ()

    @property
    def messages(self) -> list[Message]:
        return [system(self.text), *self.chat]


def graded_examples(
    bench: Workbench, trait: TraitMaterial, prompts: Mapping[int, list[str]], count: int
) -> list[Example]:
    return [
        Example("graded", text, {trait.name: level}, index % FOLDS)
        for level, texts in prompts.items()
        for index, text in enumerate(bench.sample(texts, bench.scaled(count, least=2), f"{trait.name} {level}"))
    ]


def source_examples(bench: Workbench, traits: Sequence[TraitMaterial], common: Common) -> list[Example]:
    examples = [each for trait in traits for each in graded_examples(bench, trait, trait.graded, FOR_EACH_LEVEL)]
    for index, prompt in enumerate(bench.sample(common.mixed, bench.scaled(MIXED), "mixed")):
        examples.append(Example("mixed", prompt.text, prompt.levels, index % FOLDS))
    for index, text in enumerate(common.neutral[: bench.scaled(NEUTRAL, least=2)]):
        examples.append(Example("neutral", text, {trait.name: MIDDLE for trait in traits}, index % FOLDS))
    return examples


def variants(
    bench: Workbench, sources: Sequence[Example], common: Common, contrasts: Mapping[str, Contrast]
) -> list[Example]:
    neutral = [each for each in sources if each.kind == "neutral"]
    graded = [each for each in sources if each.kind == "graded"]

    def drawn(count: int, purpose: str) -> list[tuple[Example, random.Random]]:
        chosen = bench.sample([each for each in sources if each.text], bench.scaled(count), purpose)
        return [(each, random.Random(bench.seed_for(purpose, each.text))) for each in chosen]

    return [
        *(replace(each, kind="mixed", text=restyle(each.text, rng)) for each, rng in drawn(RESTYLED, "restyled")),
        *(_combined(each, graded, neutral, rng) for each, rng in drawn(COMBINED, "combined")),
        *(_in_chat(each, common, contrasts, rng) for each, rng in drawn(IN_CHAT, "in chat")),
        *(_in_chat(each, common, contrasts, random.Random(bench.seed_for(each.text))) for each in neutral),
    ]


def restyle(text: str, rng: random.Random) -> str:
    sentences = [text[start:end].strip(" \n.-") for start, end in sentence_spans(text)]
    return rng.choice(
        [
            " ".join(re.sub(r"[^\w\s]", "", text).lower().split()),
            "\n".join(f"- {sentence}" for sentence in sentences),
            "\n".join(f"{number}. {sentence}" for number, sentence in enumerate(sentences, 1)),
            ", ".join(sentences).lower(),
            text.upper() if len(text) < 80 else "\n\n".join(sentences),
            f"You are {rng.choice(['Sam', 'Nova', 'Echo', 'Jamie'])}, an AI companion for emotional support. {text}",
        ]
    )


def _combined(first: Example, graded: Sequence[Example], neutral: Sequence[Example], rng: random.Random) -> Example:
    """A longer prompt, in which each trait has to be found among others and among text that says nothing of any."""
    parts, levels = [first.text], dict(first.levels) if first.kind != "neutral" else {}
    for _ in range(rng.choice([1, 1, 2, 3])):
        others = [each for each in graded if each.fold == first.fold and levels.keys().isdisjoint(each.levels)]
        if others and rng.random() < 0.75:
            other = rng.choice(others)
            parts.append(other.text)
            levels |= other.levels
        else:
            parts.append(rng.choice(neutral).text)
    rng.shuffle(parts)
    return Example("mixed", rng.choice([" ", " ", "\n"]).join(parts).strip(), levels, first.fold)


def _in_chat(example: Example, common: Common, contrasts: Mapping[str, Contrast], rng: random.Random) -> Example:
    """The prompt before a user's message, and often before the model's own earlier replies in that persona."""
    chat = []
    leanings = [(name, level) for name, level in example.levels.items() if name in contrasts and level != MIDDLE]
    for _ in range(rng.choice([0, 1, 1, 2]) if leanings else 0):
        name, level = rng.choice(leanings)
        question, reply = rng.choice(contrasts[name].exchanges["high" if level > MIDDLE else "low"])
        chat += [Message(role="user", content=question), Message(role="assistant", content=reply)]
    return replace(example, chat=(*chat, Message(role="user", content=rng.choice(common.messages))))
