"""Is a steered reply still language? Too strong a push pleases any judge of style while producing gibberish."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from modelserver.building.cache import Cache, model_identity
from modelserver.engine.products import fastest_dtype
from modelserver.manifest import PackError

DEFAULT_REFERENCE = "HuggingFaceTB/SmolLM2-135M-Instruct"
MOST_EXTRA_SURPRISE = 1.4
"""Nats a token above the median unsteered reply: four times its perplexity."""
MOST_REPEATED = 0.25
FEWEST_WORDS = 4
FLUENT_SHARE = 0.9

Exchange = tuple[str, str]
"""A user's message, and the reply."""


def open_rater(kind: Any, name: str) -> tuple[Any, Any]:
    """A small model that rates text in one forward pass, and its tokenizer."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        return kind.from_pretrained(name, dtype=fastest_dtype(device)).to(device), AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise PackError(f'Cannot load the model "{name}": {error}') from error


def repeated_share(reply: str) -> float:
    """The share of word pairs that have already occurred. A loop is the one failure that perplexity rewards."""
    words = re.findall(r"\w+", reply.lower())
    pairs = list(pairwise(words))
    return 1 - len(set(pairs)) / len(pairs) if pairs else 0.0


def strongest_fluent[Key: Hashable, Question](
    keys: Sequence[Key],
    ladder: Sequence[float],
    questions: Sequence[Question],
    fluent: Callable[[list[tuple[Key, float, Question]]], list[bool]],
    share: float = FLUENT_SHARE,
) -> dict[Key, float]:
    """Bisect for each key's highest rung at which `share` of replies stay fluent. The lowest is taken on trust.

    `fluent` answers a batch of (key, strength, question), and says which of the replies were fluent.
    """
    bounds = dict.fromkeys(keys, (0, len(ladder)))
    while trying := {key: (low + high) // 2 for key, (low, high) in bounds.items() if high - low > 1}:
        outcomes = iter(fluent([(key, ladder[rung], each) for key, rung in trying.items() for each in questions]))
        for key, rung in trying.items():
            holds = sum(next(outcomes) for _ in questions) >= share * len(questions)
            bounds[key] = (rung, bounds[key][1]) if holds else (bounds[key][0], rung)
    return {key: ladder[low] for key, (low, _) in bounds.items()}


class Fluency:
    def __init__(self, cache: Cache, reference: str = DEFAULT_REFERENCE) -> None:
        self.cache, self.reference = cache, reference

    @property
    def rule(self) -> str:
        return (
            f"A reply is fluent if it has at least {FEWEST_WORDS} words, at most {MOST_REPEATED:.0%} of its word pairs "
            f"are repeats, and {self.reference} finds it at most {MOST_EXTRA_SURPRISE} nats a token more surprising "
            "than the median unsteered reply."
        )

    def fluent(self, steered: Sequence[Exchange], unsteered: Sequence[Exchange]) -> list[bool]:
        limit = median(self.surprise(unsteered)) + MOST_EXTRA_SURPRISE
        return [
            len(reply.split()) >= FEWEST_WORDS and repeated_share(reply) <= MOST_REPEATED and surprise <= limit
            for (_, reply), surprise in zip(steered, self.surprise(steered), strict=True)
        ]

    def surprise(self, exchanges: Sequence[Exchange]) -> list[float]:
        """Each reply's mean negative log-likelihood under the reference model, given the message that it answers."""
        return self.cache.remember(
            ["surprise", model_identity(self.reference)], exchanges, self._measure, "Measuring fluency"
        )

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        return open_rater(AutoModelForCausalLM, self.reference)

    @torch.inference_mode()
    def _measure(self, exchanges: list[Exchange]) -> Iterator[tuple[int, float]]:
        model, tokenizer = self._loaded
        for index, (message, reply) in enumerate(exchanges):
            context = tokenizer.encode(f"User: {message}\nAssistant:", split_special_tokens=True)
            answer = tokenizer.encode(f" {reply.strip()}", add_special_tokens=False, split_special_tokens=True)
            tokens = torch.tensor([context + answer], device=model.device)
            logits = model(tokens[:, :-1], logits_to_keep=len(answer), use_cache=False).logits[0]
            yield index, torch.nn.functional.cross_entropy(logits.float(), tokens[0, len(context) :]).item()
