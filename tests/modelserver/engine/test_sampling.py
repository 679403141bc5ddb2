from collections import Counter

import pytest
import torch
from transformers import RepetitionPenaltyLogitsProcessor, TemperatureLogitsWarper, TopPLogitsWarper

from modelserver.engine.jobs import Job
from modelserver.engine.sampling import sample
from modelserver.engine.sampling_settings import Sampling
from modelserver.engine.sequence import Sequence

LOGITS = torch.tensor([[0.5, 2.0, -1.0, 1.5, 0.0, 1.0, -3.0]])


def sequence(reply=(), **settings):
    made = Sequence(Job([6], Sampling(**settings)), layers=1)
    made.result.reply = list(reply)
    return made


@pytest.mark.parametrize(
    ("temperature", "top_p", "penalty"), [(1, 1, 1), (0.7, 0.9, 1), (2.0, 0.5, 1), (1, 0.8, 1.9), (1, 0.01, 1)]
)
def test_draws_follow_the_distribution_that_transformers_defines(temperature, top_p, penalty):
    reply, draws, scores = [1, 1, 2], 5000, LOGITS
    for change in (
        RepetitionPenaltyLogitsProcessor(float(penalty)),
        TemperatureLogitsWarper(float(temperature)),
        TopPLogitsWarper(top_p),
    ):
        scores = change(torch.tensor([reply]), scores)
    expected = scores.softmax(dim=1)[0]
    one = sequence(reply, temperature=temperature, top_p=top_p, repetition_penalty=penalty)
    counts = Counter(sample(LOGITS.repeat(draws, 1), [one] * draws))
    assert set(counts) == set(expected.nonzero().flatten().tolist())
    assert [counts[token] / draws for token in range(7)] == pytest.approx(expected.tolist(), abs=0.02)


def test_a_seed_gives_the_same_tokens_in_any_company():
    def draws(seed, company):
        sequences = [*(sequence(seed=9, top_p=0.3) for _ in range(company)), sequence(seed=seed, top_p=0.8)]
        return [sample(LOGITS.repeat(company + 1, 1), sequences)[-1] for _ in range(30)]

    assert draws(1, 0) == draws(1, 5) != draws(2, 0)


def test_extreme_settings_and_broken_logits():
    logits = LOGITS.repeat(5, 1)
    logits[3, 0], logits[4, 2] = torch.nan, torch.inf
    sequences = [
        sequence(temperature=0),
        sequence(temperature=1e-300),
        sequence(top_p=1e-300),
        sequence(),
        sequence(temperature=0),
    ]
    assert sample(logits, sequences) == [1, 1, 1, None, None]
