"""Reads what the model thinks of its user, and turns pins into steering vectors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from modelserver.contracts import UNKNOWN, Contract, Message, Pin, UserReading
from modelserver.engine.jobs import Branch, Job, Result
from modelserver.probes.frame import framed
lazy from modelserver.chat import Chat

SHOWN_FROM = 0.5
"""A class is shown once it is likelier than all others together, and evidence is likelier than none."""
FLATTEST = 0.01


class ProbeSettings(Contract):
    cues: tuple[str, ...]
    """Each is begun as the assistant's reply, and read at its last token."""
    classes: list[str]
    calibration: tuple[float, float, float]
    """What multiplies the class scores when evidence is certain, and the slope and offset of the way there."""
    strengths: dict[str, tuple[float, float]] = {}
    """For each class, the push that pins it to 100% and the push that pins it to 0%."""


@dataclass
class Probe:
    """One attribute's linear map from activations to a score for each class and, last, a score for evidence."""

    settings: ProbeSettings
    weights: Tensor  # [classes + 1, cues, layers, hidden]
    bias: Tensor  # [classes + 1]

    def read(self, activations: Tensor) -> tuple[dict[str, float], str]:
        scores = torch.einsum("cqlh,qlh->c", self.weights.float(), activations.float()) + self.bias
        chances = probabilities(scores, torch.tensor(self.settings.calibration))
        known = scores[-1].sigmoid() > SHOWN_FROM and chances.max() > SHOWN_FROM
        classes = self.settings.classes
        return dict(zip(classes, chances.tolist(), strict=True)), classes[int(chances.argmax())] if known else UNKNOWN


def probabilities(scores: Tensor, calibration: Tensor) -> Tensor:
    """Weak evidence flattens the probabilities, and never reorders them."""
    sharpest, slope, offset = calibration
    sharpness = sharpest * (slope * scores[..., -1:] + offset).sigmoid()
    return (scores[..., :-1] * sharpness.clamp_min(FLATTEST)).softmax(dim=-1)


def combine(pushes: Sequence[Tensor], allowance: float) -> Tensor:
    """Each strength was found alone, so a sum is cut back to `allowance` times its parts' mean length."""
    if len(pushes) == 1:
        return pushes[0]
    total, longest = torch.stack(list(pushes)).sum(dim=0), allowance * sum(map(torch.norm, pushes)) / len(pushes)
    return total * min(1.0, float(longest / total.norm().clamp_min(1e-12)))


class UserReader:
    def __init__(self, section: Mapping[str, Any], tensors: Mapping[str, Tensor]) -> None:
        self.layers = tuple(section["layers"])
        self.probes = {
            name: Probe(ProbeSettings(**settings), tensors[f"probes.{name}.weights"], tensors[f"probes.{name}.bias"])
            for name, settings in section["attributes"].items()
        }
        self._push_layers, self._allowance = section["push_layers"], section["allowance"]
        self._directions = {name: tensors[f"probes.{name}.directions"].float() for name in self.probes}

    def job(self, chat: Chat, messages: Sequence[Message], conversation: str | None = None) -> Job:
        """A job of its own, which only reads, and which sees only what the user wrote."""
        prompt = framed(chat, [message.content for message in messages if message.role == "user"])
        branches = {
            cue: Branch(len(prompt), chat.encode_text(cue))
            for probe in self.probes.values()
            for cue in probe.settings.cues
        }
        return Job(prompt, layers=self.layers, branches=branches, conversation=conversation and f"{conversation}/user")

    def read(self, result: Result) -> UserReading:
        found = {
            name: probe.read(torch.stack([result.branches[cue] for cue in probe.settings.cues]))
            for name, probe in self.probes.items()
        }
        return UserReading(
            readings={name: chances for name, (chances, _) in found.items()},
            shown={name: shown for name, (_, shown) in found.items()},
        )

    def steering(self, pins: Sequence[Pin]) -> dict[int, Tensor]:
        """Layer to vector. 100% pushes along a class's control probe, and 0% against it."""
        pushes = [self._push(pin) for pin in dict.fromkeys(pins)]
        return dict(zip(self._push_layers, combine(pushes, self._allowance), strict=True)) if pushes else {}

    def _push(self, pin: Pin) -> Tensor:
        if pin.attribute not in self.probes:
            raise ValueError(f'This pack has no attribute "{pin.attribute}". It has {", ".join(self.probes)}.')
        settings = self.probes[pin.attribute].settings
        if pin.label not in settings.classes:
            raise ValueError(f'{pin.attribute} has no class "{pin.label}". It has {", ".join(settings.classes)}.')
        towards, away = settings.strengths[pin.label]
        return self._directions[pin.attribute][settings.classes.index(pin.label)] * (towards if pin.to else -away)
