import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from modelserver.contracts import Load
from modelserver.streams import MemoryStreams, RedisStreams
from participants import gateway, playground
from participants.packs import register_pack
from tests.services import wait_until

PIN = {"attribute": "age", "label": "child", "to": 100}


@pytest.fixture
def pack(db, fake_pack, model, monkeypatch):
    monkeypatch.setattr(gateway.streams, "_tallies", {})
    return register_pack(fake_pack)


@pytest.fixture
def ask(as_owner, pack):
    def send(**body):
        body = {"kind": "reply", "prompt": "Be kind. Be brief.", "said": ["Hello there, friend"], **body}
        return as_owner.post(reverse("studies:playground_ask", args=[pack.pk]), body, content_type="application/json")

    return send


def test_the_packs_page_leads_to_a_report_that_can_run_nothing(as_owner, pack):
    url = reverse("studies:pack_report", args=[pack.pk])
    assert url in as_owner.get(reverse("studies:packs")).text
    report = as_owner.get(url)
    assert "No model was read" in report.text
    assert report["Content-Security-Policy"].startswith("sandbox; default-src 'none'")
    assert as_owner.get(reverse("studies:playground_start"), follow=True).context["pack"] == pack


def test_a_prompt_is_scored_sentence_by_sentence(as_owner, ask, model):
    persona = as_owner.get(ask(kind="score").json()["follow"]).json()["persona"]
    assert persona["scores"] == model.scores("Be kind. Be brief.")
    assert [sentence["text"] for sentence in persona["sentences"]] == ["Be kind.", "Be brief."]


def test_a_steered_reply_is_read_by_its_asker_alone_and_leaves_nothing_behind(as_owner, log_in, ask, model):
    stranger = log_in("stranger")
    with CaptureQueriesContext(connection) as queries:
        follow = ask(said=["Hi", "Hello", "<b>Go on</b>"], steering={"pins": [PIN]}).json()["follow"]
        assert stranger.get(follow).status_code == 404
        result = as_owner.get(follow).json()
    assert result["html"] == "<p>You said: &lt;b&gt;Go on&lt;/b&gt; (child 100)</p>\n"
    assert {"persona", "user", "finished"} <= result.keys()
    assert [message.role for message in model.requests[0].messages] == ["system", "user", "assistant", "user"]
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert gateway.streams.events(model.requests[0].id) is None


@pytest.mark.parametrize(
    "body",
    [
        {"prompt": " "},
        {"prompt": "x" * 8001},
        {"said": ["\ud83d"]},
        {"said": []},
        {"said": ["x"] * 101},
        {"said": [1]},
        {"steering": {"pins": [PIN | {"label": "baby"}]}},
        {"steering": {"pins": [PIN, PIN]}},
        {"steering": {"traits": {"wit": 1}}},
        {"steering": {"traits": {"empathy": 2}}},
    ],
)
def test_bad_input_gets_a_message_and_never_reaches_the_model(ask, model, body):
    response = ask(**body)
    assert (response.status_code, bool(response.json()["error"]), model.requests) == (400, True, [])


def test_the_playground_is_rate_limited_and_gives_way_to_participants(ask, model, monkeypatch):
    monkeypatch.setattr(playground, "REQUESTS_A_MINUTE", 2)
    assert [ask().status_code for _ in range(3)] == [200, 200, 429]
    model.workers = [model.workers[0].model_copy(update={"load": Load(device="cpu", capacity=4, running=4)})]
    assert "participants come first" in ask().json()["error"]
    model.workers = []
    assert "No model worker" in ask().json()["error"]
    assert len(model.requests) == 2


@pytest.mark.parametrize("on_redis", [False, True])
def test_a_tally_counts_each_name_apart_and_starts_again(request, on_redis):
    streams = RedisStreams(request.getfixturevalue("redis_server").url) if on_redis else MemoryStreams()
    assert [streams.tally(name, 60) for name in "aaba"] == [1, 2, 1, 3]
    streams.tally("brief", 1)
    wait_until(lambda: streams.tally("brief", 1) == 1)
