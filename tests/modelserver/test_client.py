"""These start real engine processes, each of which takes seconds, so they share them."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from modelserver.client import EngineError, EngineProcess
from modelserver.contracts import Failed, Message, Pulse, ReplyRequest, ScoreRequest
from modelserver.engine.sampling_settings import Sampling
from modelserver.manifest import read_manifest
from tests.tiny_models import save_tiny_pack


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return save_tiny_pack(tmp_path_factory.mktemp("tiny"))


@pytest.fixture(scope="module")
def engine(pack):
    with closing(EngineProcess(pack, pulse_seconds=0.05)) as engine:
        yield engine


@pytest.fixture
def reply(pack):
    def make(id="r", length=8):
        return ReplyRequest(
            id=id,
            pack=read_manifest(pack)[1],
            conversation=id,
            messages=[Message(role="user", content="Hello\n\u2028😀")],
            sampling=Sampling(temperature=0, max_new_tokens=length),
            read=["persona"],
        )

    return make


def without_pulses(events):
    return [event for event in events if event != Pulse()]


def until_first_token(events):
    next(event for event in events if event.type == "token")
    return events


def test_a_slow_listener_gets_the_same_text_in_one_piece(engine, reply):
    late = engine.submit(reply(length=30))
    text = "".join(event.text for event in engine.submit(reply(length=30)) if event.type == "token")
    events = without_pulses(late)
    assert ([event.type for event in events], events[1].text) == (["persona", "token", "finished"], text)


def test_many_threads_each_get_their_own_events(engine, reply):
    """They may start before the engine is ready, and they share one id."""
    with ThreadPoolExecutor(40) as pool:
        streams = list(pool.map(lambda length: without_pulses(engine.submit(reply(length=length))), range(8, 48)))
    assert [(events[0].type, events[-1].reply_tokens) for events in streams] == [("persona", n) for n in range(8, 48)]
    assert (engine.alive(), engine.load().running, engine.load().waiting) == (True, 0, 0)


def test_cancelling_and_closing_both_stop_the_work(engine, reply):
    cancelled, closed = (until_first_token(engine.submit(reply(id, 2048))) for id in "ab")
    engine.submit(reply("never read", 2048)).close()
    engine.cancel("a")
    closed.close()
    assert list(cancelled)[-1].reason == "cancelled"
    assert list(engine.submit(reply()))[-1].type == "finished"
    assert (engine.load().running, engine.load().waiting) == (0, 0)


def test_a_hung_engine_times_out_and_a_dead_one_fails_and_each_is_replaced(engine, reply, monkeypatch):
    engine.wait_ready()
    first = engine.pid
    os.kill(first, signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setattr(engine, "hang_seconds", 0.5)
        *pulses, end = engine.submit(reply())
    assert (set(pulses), end.reason) == ({Pulse()}, "timeout")

    events = until_first_token(engine.submit(reply(length=2048)))
    assert engine.pid != first
    os.kill(engine.pid, signal.SIGKILL)
    assert list(events)[-1] == Failed(reason="error", detail="The engine's process ended with code -9.")
    assert list(engine.submit(reply()))[-1].type == "finished"


def test_closing_fails_what_is_in_flight_and_what_comes_later(engine, reply):
    events = until_first_token(engine.submit(reply(length=2048)))
    engine.close()
    gone = Failed(reason="error", detail="The model worker has shut down.")
    assert (list(events)[-1], list(engine.submit(reply())), engine.alive()) == (gone, [gone], False)


def test_an_engine_that_cannot_start_says_why(tmp_path):
    with closing(EngineProcess(tmp_path)) as engine:
        with pytest.raises(EngineError, match="No pack"):
            engine.wait_ready()
        [failed] = without_pulses(engine.submit(ScoreRequest(id="s", pack="p", prompt="Hi")))
    assert failed.detail.startswith("No pack")


def test_the_client_imports_no_torch_and_its_child_dies_with_it(pack):
    script = """
import os, signal, sys, time
from modelserver.client import EngineProcess
engine = EngineProcess(sys.argv[1])
while not engine.pid:
    time.sleep(0.01)
print("torch" in sys.modules, flush=True)
os.kill(os.getpid(), signal.SIGKILL)
"""
    # The child shares the parent's stderr, which therefore ends only once both are gone.
    parent = subprocess.run([sys.executable, "-c", script, pack], capture_output=True, text=True, timeout=120)
    assert (parent.returncode, parent.stdout, parent.stderr) == (-signal.SIGKILL, "False\n", "")
