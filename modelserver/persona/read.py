"""Persona scores from activations, and trait pushes for steering."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor

from modelserver.contracts import PersonaReading, Scores, SentenceEffect
from modelserver.engine.jobs import Job, Result
from modelserver.persona.places import Place, activations_at, reading_job
from modelserver.persona.sentences import leave_one_out

if TYPE_CHECKING:
    from modelserver.chat import Chat


@dataclass
class Readout:
    """A direction for each trait, with its zero and the scale of each side."""

    directions: Tensor  # [traits, places, layers, hidden]
    zero: Tensor  # [traits]
    scale: Tensor  # [traits, 2]: how far from zero a score of -1 and of +1 lie

    def scores(self, activations: Tensor) -> Tensor:
        """[prompts, places, layers, hidden] to [prompts, traits]."""
        raw = activations.flatten(1) @ self.directions.flatten(1).T - self.zero
        return (raw / torch.where(raw < 0, self.scale[:, 0], self.scale[:, 1])).clamp(-1, 1)

    def tensors(self, name: str) -> dict[str, Tensor]:
        return {f"persona.{name}.{field}": values for field, values in vars(self).items()}

    @classmethod
    def stored(cls, name: str, tensors: Mapping[str, Tensor]) -> "Readout":
        return cls(*(tensors[f"persona.{name}.{field}"].float() for field in ("directions", "zero", "scale")))


class PersonaReader:
    def __init__(self, section: Mapping[str, Any], tensors: Mapping[str, Tensor]) -> None:
        self.traits: list[str] = section["traits"]
        self._places = [Place(**place) for place in section["prompt"]["places"]]
        self._layers = tuple(section["prompt"]["layers"])
        self.turn_layers: tuple[int, ...] = tuple(section["turn"]["layers"])
        """What a reply's job must capture for `read_turn`."""
        self._prompt, self._turn = Readout.stored("prompt", tensors), Readout.stored("turn", tensors)
        self._push_layers: list[int] = section["steering"]["layers"]
        self._strengths: dict[str, dict[str, float]] = section["steering"]["strengths"]
        self._pushes = tensors["persona.pushes"].float()  # [traits, layers, hidden]

    def prompt_jobs(self, chat: "Chat", prompt: str, sentences: bool = False) -> list[Job]:
        """The jobs that score a system prompt: itself, and with `sentences`, itself without each sentence."""
        prompt = prompt.strip()
        texts = [prompt, *(rest for _, rest in leave_one_out(prompt) if sentences)]
        return [reading_job(chat, text, self._places, self._layers) for text in texts]

    def read_prompt(self, prompt: str, results: Sequence[Result]) -> PersonaReading:
        """`results` are in the order of `prompt_jobs`."""
        whole, *others = self._prompt.scores(torch.stack([activations_at(each, self._places) for each in results]))
        effects = [
            SentenceEffect(text=sentence, effects=self._named(whole - without))
            for (sentence, _), without in zip(leave_one_out(prompt.strip()) if others else [], others, strict=True)
        ]
        return PersonaReading(scores=self._named(whole), sentences=effects)

    def read_turn(self, result: Result) -> PersonaReading:
        """The persona that the model is about to answer with, from the last token before its reply."""
        if result.last is None:
            raise ValueError("The reply's job must capture the reader's turn_layers.")
        return PersonaReading(scores=self._named(self._turn.scores(result.last[None, None])[0]))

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
