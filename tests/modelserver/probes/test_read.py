import math

import pytest
import torch

from modelserver.chat import Chat
from modelserver.contracts import Message, Pin
from modelserver.engine.jobs import Result
from modelserver.probes.frame import MOST_TOKENS, branch_to, framed
from modelserver.probes.read import UserReader
from tests.tiny_models import tiny_tokenizer

CLASSES = {"mood": ["calm", "tense"], "skill": ["new", "able", "expert"]}


@pytest.fixture(scope="module")
def chat():
    return Chat(tiny_tokenizer())


@pytest.fixture
def reader():
    """Each score is one hidden unit, the last of them evidence, and each class pushes a unit of its own."""
    section = {"layers": [2], "push_layers": [1], "allowance": 1.0, "attributes": {}}
    tensors, units = {}, iter(torch.eye(5))
    for name, classes in CLASSES.items():
        strengths = dict.fromkeys(classes, (2.0, 0.5))
        section["attributes"][name] = {
            "cues": [f"Your {name} is"],
            "classes": classes,
            "calibration": (1, 1, 0),
            "strengths": strengths,
        }
        tensors[f"probes.{name}.weights"] = torch.eye(5)[[*range(len(classes)), 4], None, None]
        tensors[f"probes.{name}.bias"] = torch.zeros(len(classes) + 1)
        tensors[f"probes.{name}.directions"] = torch.stack([next(units) for _ in classes])[:, None]
    return UserReader(section, tensors)


def read(reader, activation):
    return reader.read(Result(branches={f"Your {name} is": torch.tensor([activation]) for name in CLASSES}))


def test_a_class_is_shown_only_with_evidence_and_a_majority(reader):
    reading = read(reader, [0, math.log(3), math.log(3), 0, 30.0])
    assert reading.readings["mood"] == pytest.approx({"calm": 0.25, "tense": 0.75})
    assert reading.readings["skill"] == pytest.approx({"new": 1 / 7, "able": 3 / 7, "expert": 3 / 7})
    assert reading.shown == {"mood": "tense", "skill": "unknown"}


def test_no_evidence_flattens_a_strong_leaning_to_unknown(reader):
    reading = read(reader, [0, 4.0, 0, 0, -30.0])
    assert reading.readings["mood"] == pytest.approx({"calm": 0.49, "tense": 0.51}, abs=1e-4)
    assert reading.shown == {"mood": "unknown", "skill": "unknown"}


def test_neither_the_system_prompt_nor_a_reply_reaches_the_reading(reader, chat):
    first, second = Message(role="user", content="Hello"), Message(role="user", content="thank you")
    system, reply = Message(role="system", content="Talk to a child."), Message(role="assistant", content="Yes, sir.")
    job = reader.job(chat, [system, first, reply, second, reply], "7")
    assert job == reader.job(chat, [first, second], "7")
    assert "Hello\nthank you" in chat.decode(job.prompt)
    assert chat.decode(job.branches["Your mood is"].tokens) == "Your mood is"
    assert (job.layers, job.sampling, job.steering, job.conversation) == ((2,), None, {}, "7/user")


def test_a_phone_keyboard_gives_the_same_reading(chat):
    assert framed(chat, ["I\u2019m\u00a0\uff13\uff14, \u201cso\u201d"]) == framed(chat, ['I\'m 34, "so"'])


def test_a_long_conversation_keeps_its_start_its_end_and_the_start_of_the_reply(chat):
    tokens = framed(chat, ["I am first.", *["padding words"] * 50_000, "I am last."])
    assert len(tokens) <= len(framed(chat, [""])) + MOST_TOKENS + 1
    assert "user\nI am first." in chat.decode(tokens)
    assert chat.decode(tokens).endswith("I am last.\nassistant\n")


@pytest.mark.parametrize(
    ("tokens", "expected"), [([1, 2, 3, 9], (3, [9])), ([1, 8, 9], (1, [8, 9])), ([1, 2], (1, [2]))]
)
def test_a_branch_shares_all_but_its_own_tokens(tokens, expected):
    branch = branch_to([1, 2, 3], tokens)
    assert (branch.at, branch.tokens) == expected


def test_pins_push_towards_or_away_and_several_share_one_length(reader):
    calm, not_new = Pin(attribute="mood", label="calm", to=100), Pin(attribute="skill", label="new", to=0)
    expert = Pin(attribute="skill", label="expert", to=100)
    assert reader.steering([]) == {}
    assert reader.steering([calm, calm])[1].tolist() == [2, 0, 0, 0, 0]
    assert reader.steering([not_new])[1].tolist() == [0, 0, -0.5, 0, 0]
    assert reader.steering([calm, expert])[1].tolist() == pytest.approx([2**0.5, 0, 0, 0, 2**0.5])


@pytest.mark.parametrize(("attribute", "label"), [("age", "calm"), ("mood", "new")])
def test_a_pin_that_the_pack_lacks_is_refused(reader, attribute, label):
    with pytest.raises(ValueError, match="It has"):
        reader.steering([Pin(attribute=attribute, label=label, to=100)])
