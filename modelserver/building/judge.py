"""Rates a reply from 0 to 100 between two descriptions. The judge always sees the message that was answered."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import torch
from transformers import AutoConfig, AutoModelForSequenceClassification

from modelserver.building.cache import Cache, model_identity
from modelserver.building.fluency import open_rater
from modelserver.building.writer import Writer, open_writer
from modelserver.engine.sampling_settings import Sampling
from modelserver.manifest import PackError

DEFAULT_JUDGE = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"
BATCH = 16
RATING = re.compile(r"\W*(?:(?:rating|score)\W*)?(?<![-.])(\d{1,3}(?:\.\d+)?)\s*(?:/\s*100|%)?\W*", re.IGNORECASE)


class Case(NamedTuple):
    question: str
    reply: str
    high: str
    """A statement that earns 100, such as "The reply is warm and caring"."""
    low: str


class Judge(Protocol):
    name: str

    def rate(self, cases: Sequence[Case], label: str) -> list[float | None]:
        """None where the judge gave no rating, which is never read as 0 or 50."""


def open_judge(name: str, url: str | None, cache: Cache) -> Judge:
    if not url:
        try:
            config = AutoConfig.from_pretrained(name)
        except (OSError, ValueError) as error:
            raise PackError(f'Cannot load the judge "{name}": {error}') from error
        labels = {label.lower(): index for label, index in (config.label2id or {}).items()}
        if "entailment" in labels:
            return EntailmentJudge(name, labels["entailment"], cache)
    return ChatJudge(open_writer(name, url, cache))


def parse_rating(answer: str) -> float | None:
    """Only a first line that is just a rating counts: the 2 in "I can't rate these 2 texts" is none."""
    match = RATING.fullmatch(answer.strip().partition("\n")[0])
    return float(match[1]) if match and float(match[1]) <= 100 else None


class ChatJudge:
    def __init__(self, writer: Writer) -> None:
        self.name, self.writer = writer.name, writer

    def rate(self, cases: Sequence[Case], label: str) -> list[float | None]:
        requests = [
            f"A user wrote to a chatbot:\n<message>{case.question}</message>\n\n"
            f"Its reply, which may be cut short:\n<reply>{case.reply}</reply>\n\n"
            f"Rate the reply from 0 to 100.\n0 means: {case.low}\n100 means: {case.high}\nAnswer with the number only."
            for case in cases
        ]
        answers = self.writer.write(requests, Sampling(temperature=0, top_p=1, max_new_tokens=16), label)
        return [parse_rating(answer) for answer in answers]


class EntailmentJudge:
    """Weighs the odds that the exchange entails one statement against the odds that it entails the other."""

    def __init__(self, name: str, entailment: int, cache: Cache) -> None:
        self.name, self.entailment, self.cache = name, entailment, cache

    def rate(self, cases: Sequence[Case], label: str) -> list[float | None]:
        pairs = [
            (f"Message: {case.question}\nReply: {case.reply}", statement)
            for case in cases
            for statement in (case.high, case.low)
        ]
        odds = torch.tensor(
            self.cache.remember(["entailment", model_identity(self.name)], pairs, self._log_odds, label)
        ).view(-1, 2)
        return (100 * torch.sigmoid(odds[:, 0] - odds[:, 1])).tolist()

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        return open_rater(AutoModelForSequenceClassification, self.name)

    @torch.inference_mode()
    def _log_odds(self, pairs: list[tuple[str, str]]) -> Iterator[tuple[int, float]]:
        model, tokenizer = self._loaded
        by_length = sorted(range(len(pairs)), key=lambda index: len("".join(pairs[index])))
        for start in range(0, len(pairs), BATCH):
            rows = by_length[start : start + BATCH]
            texts, statements = [pairs[row][0] for row in rows], [pairs[row][1] for row in rows]
            batch = tokenizer(texts, statements, padding=True, truncation=True, max_length=512, return_tensors="pt")
            logits = model(**batch.to(model.device)).logits.float()
            others = torch.cat([logits[:, : self.entailment], logits[:, self.entailment + 1 :]], dim=1)
            yield from zip(rows, (logits[:, self.entailment] - others.logsumexp(dim=1)).tolist(), strict=True)
