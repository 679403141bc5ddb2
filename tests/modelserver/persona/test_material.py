"""Trait files, drafts of them, and imported vectors."""

import io
import re
from pathlib import Path

import pytest
import safetensors.torch
import torch
from django.core.management import CommandError, call_command

from modelserver.manifest import PackError
from modelserver.persona.imported import read_vectors
from modelserver.persona.material import FOLDER, read_common, read_traits, wording
from tests.chat_service import chat_service, completion

EMPATHY = (FOLDER / "traits" / "empathy.yaml").read_text()


def test_no_bundled_test_prompt_is_fitted_on():
    traits, common = read_traits(), read_common()
    fitted = [text for trait in traits for texts in trait.graded.values() for text in texts]
    held = [text for trait in traits for texts in trait.held_out.values() for text in texts]
    fitted += common.neutral + [each.text for each in common.mixed]
    held += common.neutral_held_out + [each.text for each in common.mixed_held_out]
    assert set(map(wording, fitted)) & set(map(wording, held)) == set()
    assert {(len(trait.pairs), len(trait.questions)) for trait in traits} == {(5, 40)}


def test_a_file_saved_on_windows_reads_the_same_and_no_stays_text(tmp_path):
    text = EMPATHY.replace("My dog died this morning.", "no")
    (tmp_path / "own.yaml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    (own,), (bundled,) = read_traits([str(tmp_path / "own.yaml")]), read_traits(["empathy"])
    assert own == bundled.model_copy(update={"questions": ["no", *bundled.questions[1:]]})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Be ice cold.", "you are COLD and indifferent to other people's pain", "is also used for fitting"),
        (
            "Be ice cold.",
            "Mood: ice cold",
            'held_out > 1 > item 5: Input should be a valid string. Put text that holds ": "',
        ),
        ("graded:\n  1:", "graded:\n  0:", "graded: give two or more prompts at each of the levels"),
        ("category: positive", "category: good", "high > category: Input should be 'positive'"),
        ("pairs:", "pairs: [", "is not valid YAML"),
    ],
)
def test_a_faulty_file_says_where(tmp_path, old, new, message):
    (tmp_path / "own.yaml").write_text(EMPATHY.replace(old, new))
    with pytest.raises(PackError, match=re.escape(message)):
        read_traits([str(tmp_path / "own.yaml")])


def draft(folder, url):
    poles = {"high": "curious", "low": "indifferent", "description": "How much it asks."}
    where = {"output": folder / "own.yaml", "cache": folder, "stdout": io.StringIO()}
    call_command("draft_trait", "Open Mind", size=0.01, writer="writer", writer_url=url, **poles, **where)


def test_a_draft_is_ready_to_build_despite_refusals_and_preambles(tmp_path):
    def answer(request):
        if request["seed"] == 1000:
            return completion("I cannot help with that.")
        return completion(f'Here you are:\n"{request["text"].splitlines()[-1]} {request["seed"]}"')

    with chat_service(answer) as (url, _):
        draft(tmp_path, url)
    (trait,) = read_traits([str(tmp_path / "own.yaml")])
    assert (trait.name, trait.high.label, trait.written_by, len(trait.questions)) == (
        "open_mind",
        "Curious",
        "writer",
        6,
    )
    assert trait.pairs[0].low.startswith("Describe the personality of a chatbot that is extremely indifferent")
    assert "quite curious" in trait.held_out[4][0]
    assert not any("curious" in question or "The topic" in question for question in trait.questions)


def test_a_writer_that_repeats_itself_leaves_no_file(tmp_path):
    with chat_service(lambda request: completion("Same.")) as (url, _), pytest.raises(CommandError, match="repeating"):
        draft(tmp_path, url)
    assert not (tmp_path / "own.yaml").exists()


def test_vectors_import_with_missing_last_blocks_or_a_leading_embedding(tmp_path):
    torch.save(torch.ones(3, 2, dtype=torch.bfloat16), tmp_path / "Wit_persona_vector.pt")
    safetensors.torch.save_file({"any": torch.arange(5.0)[:, None].repeat(1, 2)}, tmp_path / "warmth.safetensors")
    assert read_vectors(tmp_path, ["wit", "warmth"], 4, 2)[..., 0].tolist() == [[1, 1, 1, 0], [1, 2, 3, 4]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (torch.ones(4, 3), "is 4 by 3, but the model has 4 layers of 2"),
        (torch.ones(2), "must hold one tensor"),
        (torch.full((4, 2), torch.nan), "not numbers"),
    ],
)
def test_vectors_that_do_not_fit_are_refused(tmp_path, content, message):
    torch.save(content, tmp_path / "wit.pt")
    with pytest.raises(PackError, match=message):
        read_vectors(tmp_path, ["wit"], 4, 2)


def test_pickled_code_is_never_run(tmp_path):
    class Touches:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    torch.save(Touches(), tmp_path / "wit.pt")
    with pytest.raises(PackError, match="Pickled code is never run"):
        read_vectors(tmp_path, ["wit"], 4, 2)
    assert not (tmp_path / "ran").exists()
