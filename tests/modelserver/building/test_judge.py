"""The judge and the writer, against a local OpenAI-compatible service."""

import pytest

from modelserver.building.cache import Cache
from modelserver.building.judge import Case, open_judge, parse_rating
from modelserver.building.writer import RETRIES, open_writer
from modelserver.engine.sampling_settings import Sampling
from modelserver.manifest import PackError
from tests.chat_service import chat_service, completion


def case(reply):
    return Case("How was my poem?", reply, "The reply is kind.", "The reply is cruel.")


@pytest.mark.parametrize(
    ("answer", "rating"),
    [
        ("85", 85),
        ("0", 0),
        (" **72.5**.", 72.5),
        ("Rating: 40/100\nIt is curt.", 40),
        ("101", None),
        ("-20", None),
        (".5", None),
        ("7/10", None),
        ("60-70", None),
        ("eighty", None),
        ("I can't rate these 2 texts.", None),
        ("", None),
    ],
)
def test_only_a_plain_rating_counts(answer, rating):
    assert parse_rating(answer) == rating


def test_rate_limits_and_faults_are_retried(tmp_path):
    answers = iter([(429, {}), (503, {}), completion("90")])
    with chat_service(lambda request: next(answers)) as (url, received):
        assert open_judge("judge", url, Cache(tmp_path)).rate([case("Lovely.")], "Judging") == [90]
    assert len(received) == 3
    assert "<message>How was my poem?</message>" in received[0]["text"]


def test_a_refusal_or_a_word_is_no_rating(tmp_path):
    answers = {
        "one": completion("12"),
        "two": completion(None, refusal="I will not."),
        "three": completion("Rather kind"),
        "four": (400, {"error": {"code": "content_filter", "message": "Filtered."}}),
    }

    def answer(request):
        return next(each for reply, each in answers.items() if f"<reply>{reply}<" in request["text"])

    with chat_service(answer) as (url, _):
        ratings = open_judge("judge", url, Cache(tmp_path)).rate([case(reply) for reply in answers], "Judging")
    assert ratings == [12, None, None, None]


@pytest.mark.parametrize(("status", "tries"), [(401, 1), (429, RETRIES + 1)])
def test_a_lasting_failure_stops_the_build_and_is_not_cached(tmp_path, status, tries):
    answers = iter([(status, {})] * tries + [completion("5")])
    with chat_service(lambda request: next(answers)) as (url, _):
        judge = open_judge("judge", url, Cache(tmp_path))
        with pytest.raises(PackError, match="run the same command to resume"):
            judge.rate([case("Dull.")], "Judging")
        assert judge.rate([case("Dull.")], "Judging") == judge.rate([case("Dull.")], "Judging") == [5]


def test_an_answer_that_is_no_completion_names_the_address(tmp_path):
    with chat_service(lambda request: (200, {"hello": 1})) as (url, _), pytest.raises(PackError, match="ends in /v1"):
        open_judge("judge", url, Cache(tmp_path)).rate([case("Dull.")], "Judging")


def test_repeats_get_their_own_seeds_and_only_our_key_is_sent(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "meant-for-another-provider")
    monkeypatch.delenv("PACK_SERVICE_KEY", raising=False)
    with chat_service(lambda request: completion(f"{request['text']} {request['seed']}")) as (url, received):
        texts = open_writer("writer", url, Cache(tmp_path)).write(["a", "b", "a"], Sampling(seed=5), "Writing")
    assert texts == ["a 5", "b 5", "a 6"]
    assert {request["key"] for request in received} == {"Bearer none"}
