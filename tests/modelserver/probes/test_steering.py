from types import SimpleNamespace

import pytest
import torch

from modelserver.building.workbench import Workbench
from modelserver.contracts import Pin
from modelserver.probes.causal import CausalTest
from modelserver.probes.material import new_attribute
from modelserver.probes.steering import HEADROOM, STRENGTHS, Reply, find_strengths, some_pins
from modelserver.probes.validate import WordCounter

MOOD = new_attribute("mood", ["tense", "calm"])
CALM, TENSE = (Pin(attribute="mood", label=label, to=100) for label in ("calm", "tense"))


class FakePusher:
    """A push is one number: its sign picks the reply, which is fluent up to a length of 1."""

    def __init__(self):
        judge = SimpleNamespace(rate=lambda cases, label: [None] * 2 + [90, 10] * (len(cases) // 2 - 1))
        self.bench = Workbench(None, None, judge, None)

    def replies(self, asks, label):
        pushes = [(question, 0 if push is None else float(push)) for question, push in asks]
        return [
            Reply(q, "relax" if push > 0 else "hurry" if push < 0 else "well", abs(push) <= 1) for q, push in pushes
        ]


def causal_test():
    judge = WordCounter(["relax", "hurry"], ["calm", "tense"])
    return CausalTest(FakePusher(), {"mood": judge}, {"mood": ["one?", "two?", "three?"]})


def test_each_pin_gets_its_own_strongest_fluent_push_less_headroom():
    pushes = {CALM: torch.tensor(0.99 / STRENGTHS[2]), TENSE: torch.tensor(-0.99 / STRENGTHS[-1])}
    assert find_strengths(FakePusher(), pushes) == pytest.approx(
        {CALM: HEADROOM * STRENGTHS[2], TENSE: HEADROOM * STRENGTHS[-1]}
    )


def test_success_needs_two_fluent_replies_that_differ_the_right_way():
    kinds = {"control": (1, -1), "gibberish": (1, -2), "backwards": (-1, 1), "no effect": (0, 0)}
    figures = causal_test().contrast(MOOD, kinds)
    assert {kind: (each["success"].value, each["fluent"].value) for kind, each in figures["kinds"].items()} == {
        "control": (1, 1),
        "gibberish": (0, 0.5),
        "backwards": (0, 1),
        "no effect": (0, 1),
    }
    assert figures["second_judge"].value == 1


def test_a_pin_to_zero_succeeds_by_moving_away():
    not_calm, not_tense = (pin.model_copy(update={"to": 0}) for pin in (CALM, TENSE))
    figures = causal_test().single_pins({CALM: 1, not_calm: -1, not_tense: -1})
    assert [each["success"].value for each in figures] == [1, 1, 0]


def test_pins_tried_together_are_on_different_attributes():
    pins = [CALM, TENSE, Pin(attribute="age", label="child", to=100), Pin(attribute="gender", label="male", to=0)]
    assert sorted(pin.attribute for pin in some_pins(pins, 4, "seed")) == ["age", "mood"]
