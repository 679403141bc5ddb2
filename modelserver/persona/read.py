"""Persona scores from activations, and trait pushes for steering."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from modelserver.contracts import Message, PersonaReading, Scores, SentenceEffect
from modelserver.engine.jobs import Branch, Job, Result
from modelserver.persona.places import Place, activations_at, branches_off, reading_job, system
from modelserver.persona.sentences import leave_one_out
lazy from modelserver.chat import Chat

PREFIX = "persona."
PUSHES = PREFIX + "pushes"


@dataclass
class Readout:
    """A direction for each trait, with its zero and the scale of each side."""

    places: list[Place]
    layers: list[int]
    directions: Tensor  # [traits, places, layers, hidden]
    zero: Tensor  # [2, traits]: for a system prompt alone, and for one in a chat
    scale: Tensor  # [2, traits]: how far from zero -1 lies, and +1

    def scores(self, activations: Tensor, in_chat: bool = False) -> Tensor:
        """[conversations, places, layers, hidden] to [conversations, traits]."""
        raw = activations.flatten(1) @ self.directions.flatten(1).T - self.zero[int(in_chat)]
        return (raw / torch.where(raw < 0, self.scale[0], self.scale[1])).clamp(-1, 1)

    def stored(self) -> tuple[dict[str, Any], dict[str, Tensor]]:
        """Its share of the manifest's section, and of the weights."""
        tensors = {"directions": self.directions, "zero": self.zero, "scale": self.scale}
        section = {"places": [place.model_dump() for place in self.places], "layers": self.layers}
        return section, {PREFIX + name: values for name, values in tensors.items()}


class PersonaReader:
    def __init__(self, section: Mapping[str, Any], tensors: Mapping[str, Tensor]) -> None:
        self.traits: list[str] = section["traits"]
        self._places = [Place(**place) for place in section["places"]]
        self.turn_layers: tuple[int, ...] = tuple(section["layers"])
        weights = (tensors[PREFIX + name] for name in ("directions", "zero", "scale"))
        self._readout = Readout(self._places, section["layers"], *weights)
        self._push_layers: list[int] = section["push_layers"]
        self._strengths: dict[str, dict[str, float]] = section["strengths"]
        self._pushes = tensors[PUSHES].float()  # [traits, layers, hidden]

    def prompt_jobs(self, chat: Chat, prompt: str, sentences: bool = False) -> list[Job]:
        """The jobs that score a system prompt: itself, and with `sentences`, itself without each sentence."""
        texts = [_tidy(prompt), *(rest for _, rest in leave_one_out(_tidy(prompt)) if sentences)]
        return [reading_job(chat, [system(text)], self._places, self.turn_layers) for text in texts]

    def read_prompt(self, prompt: str, results: Sequence[Result]) -> PersonaReading:
        """`results` are in the order of `prompt_jobs`."""
        whole, *others = self._readout.scores(activations_at(results, self._places))
        effects = [
            SentenceEffect(text=sentence, effects=self._named(whole - without))
            for (sentence, _), without in zip(leave_one_out(_tidy(prompt)) if others else [], others, strict=True)
        ]
        return PersonaReading(scores=self._named(whole), sentences=effects)

    def turn_branches(self, chat: Chat, messages: Sequence[Message], prompt: Sequence[int]) -> dict[str, Branch]:
        """What a reply's job, whose `prompt` holds `messages`, must capture at `turn_layers` for `read_turn`."""
        return branches_off(prompt, chat, messages, self._places)

    def read_turn(self, result: Result) -> PersonaReading:
        """The persona of the chat so far, read as a system prompt's is."""
        scores = self._readout.scores(activations_at([result], self._places), in_chat=True)
        return PersonaReading(scores=self._named(scores[0]))

    def steering(self, pushes: Mapping[str, float]) -> dict[int, Tensor]:
        """Layer to vector, for shares in [-1, 1] of each trait's strongest fluent push."""
        if unknown := sorted(set(pushes) - set(self.traits)):
            raise ValueError(f"This pack has no trait {', '.join(unknown)}. It has {', '.join(self.traits)}.")
        shares = torch.tensor([float(pushes.get(trait, 0)) for trait in self.traits])
        if not shares.any():
            return {}
        # Each strength was found alone, so several pushes share one push's budget.
        shares /= max(1.0, float(shares.abs().sum()))
        sides = ["high" if share > 0 else "low" for share in shares]
        strengths = torch.tensor([self._strengths[trait][side] for trait, side in zip(self.traits, sides, strict=True)])
        return dict(zip(self._push_layers, torch.einsum("t,tlh->lh", shares * strengths, self._pushes), strict=True))

    def _named(self, values: Tensor) -> Scores:
        return {trait: round(value, 4) for trait, value in zip(self.traits, values.tolist(), strict=True)}


def _tidy(prompt: str) -> str:
    """What cannot be seen must not move a score: a form's CRLF, or the spaces and split accents of pasted text."""
    return unicodedata.normalize("NFC", prompt).replace("\r\n", "\n").replace("\xa0", " ").strip()
