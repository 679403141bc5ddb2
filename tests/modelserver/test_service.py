from collections import defaultdict
from dataclasses import replace

import pytest

from modelserver.contracts import Failed, Finished, Message, Pin, ReplyRequest, ScoreRequest, Steering
from modelserver.engine.batching import BatchingEngine
from modelserver.engine.cache import Limits
from modelserver.engine.jobs import Job
from modelserver.engine.sampling_settings import Sampling
from modelserver.loading import load_model
from modelserver.manifest import PackError
from modelserver.pack import load_pack
from modelserver.service import Service
from tests.tiny_models import save_tiny_model, save_tiny_pack, tiny_model

GREEDY = Sampling(temperature=0, max_new_tokens=12)
SYSTEM, HELLO = Message(role="system", content="You are warm."), Message(role="user", content="Hello, thank you")
CHILD = Pin(attribute="age", label="child", to=100)


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return load_pack(save_tiny_pack(tmp_path_factory.mktemp("tiny")))


@pytest.fixture(scope="module")
def loaded(pack):
    return load_model(pack.manifest.model, dtype="float32", device="cpu")


@pytest.fixture
def model(loaded):
    limits = Limits(capacity=2, context=128, stored_tokens=1000, chunk=64, reading_rows=1)
    return replace(loaded, engine=BatchingEngine(tiny_model(), (), limits))


@pytest.fixture
def service(pack, model):
    return Service(pack, model, queue_limit=4)


@pytest.fixture
def reply(pack):
    usual = {"id": "r", "pack": pack.hash, "conversation": "c", "messages": [SYSTEM, HELLO], "sampling": GREEDY}
    return lambda **changes: ReplyRequest(**(usual | changes))


def drain(service):
    events = defaultdict(list)
    while service.busy:
        for key, event in service.step():
            events[key].append(event)
    for stream in events.values():
        assert [event for event in stream if isinstance(event, Finished | Failed)] == stream[-1:]
    return events


def serve(service, *requests):
    for key, request in enumerate(requests):
        service.submit(key, request)
    events = drain(service)
    return [events[key] for key in range(len(requests))]


def text(events):
    return "".join(event.text for event in events if event.type == "token")


def offline(loaded, *jobs):
    return [result for _, result in sorted(loaded.engine.run(jobs), key=lambda each: each[0])]


def test_a_reply_streams_its_readings_and_then_its_text(service, reply, pack, loaded):
    prompt = loaded.chat.encode([SYSTEM, HELLO], True)
    job = Job(
        prompt, GREEDY, pack.persona.turn_layers, pack.persona.turn_branches(loaded.chat, [SYSTEM, HELLO], prompt)
    )
    turn, user = offline(loaded, job, pack.user.job(loaded.chat, [HELLO]))
    [events] = serve(service, reply(read=["persona", "user"]))
    assert events[0].readings["age"] == pytest.approx(pack.user.read(user).readings["age"], abs=1e-4)
    assert events[1].scores == pytest.approx(pack.persona.read_turn(turn).scores, abs=2e-4)
    assert {event.type for event in events[2:-1]} == {"token"}
    assert text(events) == loaded.chat.decode(turn.reply).rstrip("\ufffd")
    assert events[-1] == Finished(stop="length", prompt_tokens=len(prompt), reply_tokens=12)


def test_pins_and_traits_add_up_and_leave_the_readings_alone(service, reply, pack, loaded):
    pushes = pack.persona.steering({"empathy": 1})
    pushes[1] = pushes[1] + pack.user.steering([CHILD])[1]
    [expected] = offline(loaded, Job(loaded.chat.encode([SYSTEM, HELLO], True), GREEDY, steering=pushes))
    steering = Steering(pins=[CHILD], traits={"empathy": 1})
    steered, plain = serve(service, reply(read=["persona", "user"], steering=steering), reply(read=["persona", "user"]))
    assert text(plain) != text(steered) == loaded.chat.decode(expected.reply).rstrip("\ufffd")
    assert steered[0].readings["age"] == pytest.approx(plain[0].readings["age"], abs=1e-4)
    assert steered[1].scores == pytest.approx(plain[1].scores, abs=2e-4)


def test_a_score_passes_every_reply_and_a_full_queue_refuses_more(service, reply, pack, loaded):
    for key in range(5):
        service.submit(key, reply(read=["user"]))
    prompt = "Be warm. Be good."
    service.submit(9, ScoreRequest(id="s", pack=pack.hash, prompt=prompt, sentences=True))
    assert (service.load().running, service.load().waiting) == (0, 5)
    ends = [(key, event) for _ in range(99) for key, event in service.step() if event.type not in {"token", "user"}]
    assert [key for key, _ in ends] == [4, 9, 9, 0, 1, 2, 3]
    assert ends[0][1].reason == "queue_full"
    expected = pack.persona.read_prompt(prompt, offline(loaded, *pack.persona.prompt_jobs(loaded.chat, prompt, True)))
    assert ends[1][1].scores == pytest.approx(expected.scores, abs=2e-4)
    assert [sentence.text for sentence in ends[1][1].sentences] == ["Be warm.", "Be good."]


def test_the_oldest_whole_turns_go_and_the_system_prompt_stays(service, reply, model):
    turns = [Message(role=role, content=f"{n}" * 15) for n in range(6) for role in ("user", "assistant")]
    kept = [SYSTEM, *turns[-4:], HELLO]
    assert len(model.chat.encode(kept, True)) <= 128 - 12 < len(model.chat.encode([*kept, *turns[:2]], True))
    long, short = serve(service, reply(messages=[SYSTEM, *turns, HELLO]), reply(messages=kept))
    assert (long[-1].dropped_messages, short[-1].dropped_messages) == (8, 0)
    assert (text(long), long[-1].prompt_tokens) == (text(short), short[-1].prompt_tokens)


def test_turns_also_go_to_make_room_for_the_readings(service, reply):
    messages = [SYSTEM, Message(role="user", content="7" * 83), Message(role="assistant", content="7"), HELLO]
    short = {"messages": messages, "sampling": Sampling(temperature=0, max_new_tokens=3)}
    plain, read = serve(service, reply(**short), reply(**short, read=["persona"]))
    assert (plain[-1].prompt_tokens, plain[-1].dropped_messages, read[-1].dropped_messages) == (125, 0, 2)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"messages": [Message(role="system", content="7" * 120), HELLO]}, "too_long"),
        ({"messages": [SYSTEM, Message(role="user", content="secret " * 1_000_000)]}, "too_long"),
        ({"sampling": Sampling(max_new_tokens=2048)}, "too_long"),
        ({"messages": []}, "error"),
        ({"messages": [Message(role="user", content="secret \ud800")]}, "error"),
        ({"pack": "another"}, "error"),
        ({"steering": Steering(traits={"wit": 1})}, "error"),
        ({"steering": Steering(pins=[Pin(attribute="age", label="elf", to=0)])}, "error"),
    ],
)
def test_a_refused_request_harms_no_other(service, reply, changes, reason):
    [alone] = serve(service, reply())
    [failed], neighbour = serve(service, reply(read=["user"], **changes), reply())
    assert (failed.reason, "secret" in failed.detail, text(neighbour)) == (reason, False, text(alone))


@pytest.mark.parametrize("length", [200, 10_000_000])
def test_a_prompt_that_is_too_long_is_never_scored_in_part(service, pack, length):
    [[failed]] = serve(service, ScoreRequest(id="s", pack=pack.hash, prompt="7" * length))
    assert failed.reason == "too_long"


def test_a_reply_without_text_fails(service, reply):
    service.engine.stop_tokens = frozenset(range(400))
    assert serve(service, reply()) == [[Failed(reason="empty", detail="The model's reply had no text.")]]


def test_cancelling_frees_the_row_for_the_next_request(service, reply):
    for key in range(3):
        service.submit(key, reply())
    for _ in range(4):
        service.step()
    service.cancel(0)
    service.cancel(0)
    service.step()
    assert (service.load().running, service.load().waiting) == (2, 0)
    assert {key: events[-1].type for key, events in drain(service).items()} == {1: "finished", 2: "finished"}


def test_the_load_counts_cache_hits(service, reply):
    [first], [second] = serve(service, reply()), serve(service, reply())
    size = first[-1].prompt_tokens
    assert (second[-1].cached_tokens, service.load().cached_tokens) == (size - 1, size - 1)
    assert service.load().prompt_tokens == 2 * size


def test_a_pack_is_refused_once_its_models_weights_have_changed(tmp_path):
    folder = save_tiny_pack(tmp_path)
    save_tiny_model(tmp_path / "model", seed=1)
    with pytest.raises(PackError, match="revision"):
        Service.open(folder)
