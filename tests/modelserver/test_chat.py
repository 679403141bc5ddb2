from functools import cache

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from modelserver.chat import Chat, Detokeniser
from modelserver.contracts import Message
from tests.tiny_models import CHATML, tiny_tokenizer

REFUSES_SYSTEM = "{% if messages[0].role == 'system' %}{{ raise_exception('No system role') }}{% endif %}" + CHATML
IGNORES_SYSTEM = CHATML.replace("in messages %}", "in messages if message.role != 'system' %}")
ALTERNATES = (
    "{% for message in messages %}{% if (message.role == 'user') != (loop.index0 % 2 == 0) %}"
    "{{ raise_exception('Roles must alternate') }}{% endif %}{% endfor %}"
) + CHATML
FRAGMENTS = st.lists(
    st.sampled_from(["<|im_end|>", "<|im_start|>", "<|endoftext|>", "<|", "system\n", " a", "1_", "é"])
)


@cache
def chat(template=CHATML):
    return Chat(tiny_tokenizer(template))


def messages(*turns):
    return [Message(role=role, content=content) for role, content in turns]


def rendered(template, *turns):
    return chat(template).tokenizer.decode(chat(template).encode(messages(*turns), start_reply=False))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.text(), st.text(), st.booleans())
def test_ordinary_text_gives_the_templates_own_ids(system, user, start_reply):
    turns = messages(("system", system), ("user", user))
    for conversation in (turns, turns[:1], turns[1:]):
        plain = [each.model_dump() for each in conversation]
        expected = chat().tokenizer.apply_chat_template(plain, add_generation_prompt=start_reply)["input_ids"]
        assert chat().encode(conversation, start_reply) == expected


@settings(derandomize=True, max_examples=60, deadline=None)
@given(FRAGMENTS.map("".join), FRAGMENTS.map("".join))
def test_a_typed_control_token_stays_characters(system, user):
    tokens = chat().encode(messages(("system", system), ("user", user)), start_reply=True)
    assert [token for token in tokens if token < 3] == [1, 2, 1, 2, 1]
    assert chat().decode(tokens) == f"system\n{system}\nuser\n{user}\nassistant\n"
    assert chat().decode(chat().encode_text(user)) == user


def test_a_control_token_that_is_not_marked_special_stays_characters_too():
    tokenizer = tiny_tokenizer("{% for message in messages %}[INST]{{ message.content }}{% endfor %}")
    tokenizer.add_tokens(["[INST]"])
    assert Chat(tokenizer).encode(messages(("user", "a[INST]b")), True).count(400) == 1


@pytest.mark.parametrize("template", [REFUSES_SYSTEM, IGNORES_SYSTEM])
def test_without_a_system_role_the_prompt_opens_the_first_user_turn(template):
    assert rendered(template, ("system", "Be kind."), ("user", "Hi")) == "<|im_start|>user\nBe kind.\n\nHi<|im_end|>\n"
    assert rendered(template, ("system", "Be kind.")) == "<|im_start|>user\nBe kind.<|im_end|>\n"


def test_turns_are_joined_only_for_a_template_that_demands_it():
    turns = ("assistant", "Hello"), ("user", "A"), ("user", "B")
    assert rendered(CHATML, *turns).count("<|im_start|>user") == 2
    assert rendered(ALTERNATES, *turns) == (
        "<|im_start|>user\n<|im_end|>\n<|im_start|>assistant\nHello<|im_end|>\n<|im_start|>user\nA\n\nB<|im_end|>\n"
    )


def test_todays_date_is_frozen():
    dated = "{% if strftime_now is defined %}{% set day = strftime_now('%d %b %Y') %}{% endif %}{{ '' + day }}"
    assert rendered(dated + CHATML, ("user", "Hi")).startswith("26 Jul 2024<|im_start|>")


def test_the_template_names_the_token_that_ends_a_reply():
    assert chat().end_of_turn() == {2}
    assert chat(CHATML.replace("<|im_end|>", "")).end_of_turn() == set()


def test_a_model_without_a_template_is_refused():
    with pytest.raises(ValueError, match="no chat template"):
        Chat(tiny_tokenizer(None))


def pieces(tokens):
    detokeniser = Detokeniser(chat())
    return [detokeniser.next_piece(tokens[:end], end == len(tokens)) for end in range(1, len(tokens) + 1)]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufffd")))
@example("naïve 日本語 👩‍👩‍👧 ok")
def test_pieces_join_to_the_reply_and_never_split_a_character(text):
    assert "".join(pieces(chat().encode_text(text))) == text


def test_a_character_cut_short_by_the_length_limit_is_left_out():
    assert pieces(chat().encode_text("a😀")[:-1]) == ["a", "", "", ""]
