import pytest
from hypothesis import given
from hypothesis import strategies as st

from modelserver.persona.sentences import MOST_SENTENCES, leave_one_out, sentence_spans


@pytest.mark.parametrize(
    ("prompt", "sentences"),
    [
        ('Be kind. Say "well done!" Why not?', ["Be kind.", 'Say "well done!"', "Why not?"]),
        ("You are Dr. Lee, e.g. a GP of 3.5 years. Listen", ["You are Dr. Lee, e.g. a GP of 3.5 years.", "Listen"]),
        ("Rules:\n1. no jokes\n\n2. be brief\n- listen", ["Rules:", "1. no jokes", "2. be brief", "- listen"]),
        ("be nice and funny", ["be nice and funny"]),
        ("優しくして。冗談は言わないで。", ["優しくして。", "冗談は言わないで。"]),
    ],
)
def test_sentences_as_people_type_them(prompt, sentences):
    assert [sentence for sentence, _ in leave_one_out(prompt)] == sentences


def test_the_rest_keeps_its_wording():
    assert [rest for _, rest in leave_one_out("One. Two!\nThree")] == ["Two!\nThree", "One. Three", "One. Two!"]


@given(st.text("ab1 .!\n。", max_size=200))
def test_the_pieces_are_the_whole_prompt_and_never_too_many(prompt):
    spans = sentence_spans(prompt)
    assert "".join(prompt[start:end] for start, end in spans) == prompt
    assert 1 <= len(spans) <= MOST_SENTENCES
