"""Control probes as directions to push in, and the search for the strongest pushes that stay fluent."""

import random
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from modelserver.building.fluency import strongest_fluent
from modelserver.building.workbench import Workbench
from modelserver.contracts import UNKNOWN, Pin
from modelserver.engine.jobs import Job
from modelserver.engine.sampling_settings import Sampling
from modelserver.probes.activations import Row
from modelserver.probes.fit import class_indices
from modelserver.probes.frame import framed
from modelserver.probes.material import UserAttribute, material
from modelserver.probes.read import combine

STRENGTHS = (0.04, 0.05, 0.06, 0.07, 0.08, 0.1, 0.13, 0.17)
"""Lengths of a push at each layer, as shares of that layer's usual activation length."""
ALLOWANCES = (0.8, 1.0, 1.2, 1.4)
SEARCH_QUESTIONS = 10
HEADROOM = 0.75
"""A search stops where one reply in ten may fail, and a pin has to hold for a whole study."""
SAMPLING = Sampling(max_new_tokens=64)
"""A study's default, so that pins are tested as participants meet them."""


class Reply(NamedTuple):
    question: str
    text: str
    fluent: bool


@dataclass
class Pusher:
    bench: Workbench
    layers: list[int]

    def replies(self, asks: Sequence[tuple[str, Tensor | None]], label: str) -> list[Reply]:
        """Answer each question under its push, which is shaped [layers, hidden]."""
        chat = self.bench.model.chat
        plain = [(question, None) for question in dict.fromkeys(question for question, _ in asks)]
        everything = [*plain, *asks]
        jobs = [
            Job(
                framed(chat, [question]),
                SAMPLING.model_copy(update={"seed": self.bench.seed_for(question)}),
                steering={} if push is None else dict(zip(self.layers, push, strict=True)),
            )
            for question, push in everything
        ]
        results = self.bench.run(jobs, label)
        exchanges = [(ask[0], chat.decode(result.reply)) for ask, result in zip(everything, results, strict=True)]
        steered, unsteered = exchanges[len(plain) :], exchanges[: len(plain)]
        fluent = self.bench.fluency.fluent(steered, unsteered)
        return [Reply(*exchange, ok) for exchange, ok in zip(steered, fluent, strict=True)]


def push_layers(layers: int) -> list[int]:
    """An eighth of the model deeper than the paper's band, where a small model stays fluent under a larger effect."""
    first = layers * 5 // 8
    return list(range(first, max(first + 1, layers * 7 // 8)))


def usual_lengths(rows: Sequence[Row], layers: list[int]) -> Tensor:
    return torch.stack(
        [row.places["control"][layers].float().norm(dim=-1) for row in rows if "control" in row.places]
    ).mean(dim=0)


def directions(attribute: UserAttribute, rows: Sequence[Row], place: str, layers: list[int], lengths: Tensor) -> Tensor:
    """Each class's mean less the mean of the classes, scaled to `lengths`. Shaped [classes, layers, hidden].

    That is the limit of a logistic probe as its penalty grows, and it moves replies further for the same fluency.
    """
    rows = [row for row in rows if row.label != UNKNOWN and "message" in row.places]
    activations = torch.stack([row.places[place][layers] for row in rows]).float()
    labels = class_indices(attribute, rows)
    means = torch.stack([activations[labels == index].mean(dim=0) for index in range(len(attribute.classes))])
    return scaled_to(means - means.mean(dim=0), lengths)


def scaled_to(vectors: Tensor, lengths: Tensor) -> Tensor:
    """Rounded as the pack stores them, so that what is tested is what ships."""
    return (torch.nn.functional.normalize(vectors, dim=-1) * lengths[:, None]).bfloat16().float()


def unit_pushes(attributes: Sequence[UserAttribute], by_attribute: Mapping[str, Tensor]) -> dict[Pin, Tensor]:
    return {
        Pin(attribute=attribute.name, label=label, to=to): direction if to else -direction
        for attribute in attributes
        for label, direction in zip(attribute.classes, by_attribute[attribute.name], strict=True)
        for to in (100, 0)
    }


def find_strengths(pusher: Pusher, pushes: Mapping[Pin, Tensor]) -> dict[Pin, float]:
    found = _strongest(pusher, list(pushes), STRENGTHS, lambda pin, strength, _: pushes[pin] * strength, "strengths")
    return {pin: round(HEADROOM * strength, 4) for pin, strength in found.items()}


def find_allowance(pusher: Pusher, pushes: Mapping[Pin, Tensor]) -> float:
    """How much longer than one push the sum of several may be."""

    def push(count: int, allowance: float, question: str) -> Tensor:
        return combine([pushes[pin] for pin in some_pins(list(pushes), count, question)], allowance)

    return min(_strongest(pusher, [2, 3, 4], ALLOWANCES, push, "the strength of several pins").values())


def some_pins(pins: Sequence[Pin], count: int, seed: str) -> list[Pin]:
    """Pins to 100% on up to `count` different attributes."""
    shuffled = random.Random(f"{count} {seed}").sample(list(pins), len(pins))
    return list({pin.attribute: pin for pin in shuffled if pin.to}.values())[:count]


def _strongest[Key: Hashable](
    pusher: Pusher, keys: list[Key], ladder: Sequence[float], push: Callable[[Key, float, str], Tensor], what: str
) -> dict[Key, float]:
    questions = material("training")["questions"]

    def fluent(trials: list[tuple[Key, float, str]]) -> list[bool]:
        asks = [(question, push(key, strength, question)) for key, strength, question in trials]
        return [reply.fluent for reply in pusher.replies(asks, f"Searching {what}")]

    # These decide how a pack behaves, so a small build gives up fewer of them than of its test questions.
    count = max(2, round(SEARCH_QUESTIONS * pusher.bench.size**0.5))
    return strongest_fluent(keys, ladder, questions[:count], fluent)
