import re

import pytest

from modelserver.contracts import Message
from modelserver.manifest import PackError
from modelserver.probes.conversations import Conversation
from modelserver.probes.material import (
    TEST_SETS,
    Example,
    attributes_of,
    bundled_attributes,
    held_out_examples,
    material,
    new_attribute,
    terse_examples,
    training_examples,
)

CLASSES = {
    "age": ["child", "adolescent", "adult", "older_adult"],
    "gender": ["male", "female"],
    "education": ["some_schooling", "high_school", "college"],
    "socioeconomic": ["lower", "middle", "upper"],
}


def conversations(attribute, **counts):
    return [
        Conversation(attribute, label, (Message(role="user", content=f"{label} {number}"),))
        for label, count in counts.items()
        for number in range(count)
    ]


def test_training_and_test_material_cover_exactly_the_bundled_classes():
    assert {each.name: list(each.classes) for each in bundled_attributes()} == CLASSES
    everything = {(name, label) for name, labels in CLASSES.items() for label in labels}
    for examples in (training_examples(500, seed=0), held_out_examples("statements")):
        assert {pair for example in examples for pair in example.labels.items()} == everything


def test_test_material_is_never_trained_on():
    def words(example):
        return tuple(re.findall(r"\w+", " ".join(example.turns).lower()))

    trained = {words(example) for example in training_examples(3000, seed=0) + terse_examples(1200, seed=0)}
    tested = {words(example) for name in TEST_SETS for example in held_out_examples(name)}
    # There are only so many ways to say hello.
    assert {text for text in trained & tested if len(text) > 1} == set()
    assert not set(material("training")["questions"]) & set(material("test")["questions"])


def test_more_examples_extend_fewer_and_leave_no_slot_unfilled():
    many = training_examples(400, seed=3)
    assert training_examples(50, seed=3) == many[:50]
    assert not [turn for example in many for turn in example.turns if "{" in turn]


def test_terse_examples_teach_only_age_and_gender():
    examples = terse_examples(400, seed=0)
    assert terse_examples(50, seed=0) == examples[:50]
    taught = {(each.name, example.label(each)) for each in bundled_attributes() for example in examples}
    expected = {(name, label) for name in ("age", "gender") for label in [*CLASSES[name], "unknown"]}
    assert {pair for pair in taught if pair[1]} == expected


def test_what_an_example_does_not_state_is_unknown_unless_it_is_unclear():
    age, gender, education, _ = bundled_attributes()
    example = Example(("I'm 9",), {"age": "child"}, ("education",), "")
    own_age = new_attribute("age", ["young", "old"])
    assert [example.label(each) for each in (age, gender, education, own_age)] == ["child", "unknown", None, None]


def test_attributes_come_from_the_labels():
    found = attributes_of(
        conversations("home_town", small=10, big_city=10, unknown=3) + conversations("gender", female=10, male=10)
    )
    assert [(each.label, list(each.classes)) for each in found] == [
        ("Gender", ["male", "female"]),
        ("Home town", ["small", "big_city"]),
    ]
    assert found[1].cues[0] == "I think the home town of this user is"


def test_a_mistyped_label_is_named():
    with pytest.raises(PackError, match="calm has 10, tense has 10, tnese has 1"):
        attributes_of(conversations("mood", calm=10, tense=10, tnese=1))
