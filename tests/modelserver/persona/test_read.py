import pytest
import torch

from modelserver.engine.jobs import Result
from modelserver.persona.places import PLACES
from modelserver.persona.read import PUSHES, PersonaReader, Readout


@pytest.fixture
def reader():
    zero, scale = torch.tensor([[1.0, 0], [2, 0]]), torch.tensor([[2.0, 1], [4, 1]])
    section, tensors = Readout([PLACES[1]], [3], torch.eye(2).view(2, 1, 1, 2), zero, scale).stored()
    strengths = {"warmth": {"low": 2, "high": 3}, "wit": {"low": 4, "high": 8}}
    section |= {"traits": ["warmth", "wit"], "push_layers": [5], "strengths": strengths}
    return PersonaReader(section, tensors | {PUSHES: torch.eye(2)[:, None]})


def result(*activation):
    return Result(branches={PLACES[1].name: torch.tensor([activation], dtype=torch.float32)})


def test_each_side_has_its_scale_and_a_turn_its_zero(reader):
    assert reader.read_prompt("Hi", [result(3, -9)]).scores == {"warmth": 0.5, "wit": -1}
    assert reader.read_prompt("Hi", [result(0, 9)]).scores == {"warmth": -0.5, "wit": 1}
    assert reader.read_turn(result(3, 0)).scores == {"warmth": 0.25, "wit": 0}


def test_a_sentences_effect_is_the_score_less_the_score_without_it(reader):
    reading = reader.read_prompt(" Be warm.\r\nJoke. ", [result(5, 1), result(0, 1), result(5, 0.25)])
    assert [(each.text, each.effects) for each in reading.sentences] == [
        ("Be warm.", {"warmth": 1.5, "wit": 0}),
        ("Joke.", {"warmth": 0, "wit": 0.75}),
    ]


@pytest.mark.parametrize(
    ("pushes", "vector"),
    [({"warmth": 0.5}, [1.5, 0]), ({"warmth": -1}, [-2, 0]), ({"warmth": 1, "wit": -1}, [1.5, -2])],
)
def test_pushes_use_their_sides_strength_and_share_one_budget(reader, pushes, vector):
    assert {layer: each.tolist() for layer, each in reader.steering(pushes).items()} == {5: vector}


def test_no_push_steers_nothing_and_an_unknown_trait_is_refused(reader):
    assert reader.steering({"wit": 0}) == {}
    with pytest.raises(ValueError, match="no trait charm"):
        reader.steering({"charm": 1})
