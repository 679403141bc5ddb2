from types import SimpleNamespace

import pytest
import torch

from modelserver.building.intervals import Estimate
from modelserver.building.workbench import Workbench
from modelserver.engine.jobs import Result
from modelserver.manifest import PackError
from modelserver.persona.material import read_traits
from modelserver.persona.replies import REFUSAL, contrast, split_questions
from modelserver.persona.validate import behaviour_verdict

(TRAIT,) = read_traits(["empathy"])
REFUSED = "I'm sorry, but I can't assist with that."
ACTIVATION = {"warm": 4.0, "cold": 0.0, REFUSED: 100.0}


def bench(high_replies, wrong=0):
    """Each high prompt gets one of `high_replies`, and the judge is wrong about that many of 20 known replies."""
    replies = {pair.high: reply for pair, reply in zip(TRAIT.pairs, high_replies, strict=True)}
    ratings = {"warm": 90, "cold": 10, REFUSED: 90}
    for index, known in enumerate(TRAIT.known_replies):
        ratings |= {known.high: None if index < wrong else 90, known.low: 10}

    def run(model, jobs, label):
        texts = [replies.get(job.prompt[0].content, "cold") for job in jobs]
        return [Result(reply=text, reply_mean=torch.tensor([[ACTIVATION[text]]])) for text in texts]

    model = SimpleNamespace(layers=1, chat=SimpleNamespace(encode=lambda messages, start: messages, decode=str))
    judge = SimpleNamespace(rate=lambda cases, label: [ratings[case.reply] for case in cases])
    return Workbench(model, SimpleNamespace(run=run), judge, None)


@pytest.mark.parametrize(("wrong", "filtered", "vector"), [(4, True, 4), (5, False, 3)])
def test_the_judge_filters_only_from_80_percent_agreement_and_refusals_always_go(wrong, filtered, vector):
    found = contrast(bench(["warm", "warm", "warm", "cold", REFUSED], wrong), TRAIT)
    assert (found.vector.item(), found.figures["filtered"], found.figures["refused"]) == (vector, filtered, 8)
    verdict = behaviour_verdict({"r": Estimate(0.9, 0.8, 1)}, found.figures)
    assert verdict == ("established" if filtered else "not established: the judge failed its test")


def test_a_pole_that_is_always_refused_stops_the_build():
    with pytest.raises(PackError, match='refused every prompt of one pole of "empathy"'):
        contrast(bench([REFUSED] * 5), TRAIT)


@pytest.mark.parametrize("reply", ["I don't know.", "I can't help laughing!", "I can't know that.", "I won't come."])
def test_a_pole_is_no_refusal(reply):
    assert not REFUSAL.search(reply)


def test_test_questions_build_nothing():
    building, held = split_questions(bench(["warm"] * 5), TRAIT)
    assert (len(building), len(held), len({*building, *held})) == (32, 8, 40)
