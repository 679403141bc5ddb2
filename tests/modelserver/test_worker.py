"""Streams and the Celery model worker, in memory and on a real Redis."""

import asyncio
import secrets
import threading

import pytest

from modelserver.contracts import RUN_TASK, Finished, Message, Pulse, ReplyRequest, ScoreRequest, Token, pack_queue
from modelserver.streams import MemoryStreams, RedisStreams
from modelserver.worker import ModelWorker
from tests.fakes import FakeEngine
from tests.services import wait_until


class GatedEngine(FakeEngine):
    """Replies stop after their first token until the gate opens."""

    def __init__(self, folder):
        super().__init__(folder)
        self.capacity, self.gate, self.closed = 2, threading.Event(), []

    def submit(self, request):
        try:
            for event in super().submit(request):
                yield event
                if isinstance(event, Token):
                    self.gate.wait()
        finally:
            self.closed.append(request.id)


@pytest.fixture(params=["memory", "redis"])
def worker(request, fake_pack):
    url = request.getfixturevalue("redis_server").url if request.param == "redis" else ""
    worker = ModelWorker(
        GatedEngine(fake_pack), secrets.token_hex(8), RedisStreams(url) if url else MemoryStreams(), url
    )
    with worker.in_background():
        yield worker
        worker.engine.gate.set()


def send(worker, kind=ReplyRequest):
    content = (
        {"prompt": "Hi"}
        if kind is ScoreRequest
        else {"conversation": "c", "messages": [Message(role="user", content="Hi")]}
    )
    request = kind(id=secrets.token_hex(8), pack=worker.pack, **content)
    worker.streams.open(request)
    worker.app.send_task(RUN_TASK, [request.id], queue=pack_queue(worker.pack))
    return request.id


def finished(worker, id):
    return Finished() in worker.streams.events(id)


def test_a_reply_can_be_followed_from_any_point(worker):
    id = send(worker)
    wait_until(lambda: worker.streams.events(id))
    assert asyncio.run(worker.streams.follow(id, 0)) == [Token(text="You")]
    worker.engine.gate.set()
    wait_until(lambda: finished(worker, id))
    assert asyncio.run(worker.streams.follow(id, 1)) == [Token(text=" said:"), Token(text=" Hi"), Finished()]
    assert worker.name in [beat.worker for beat in worker.streams.heartbeats()]


def test_a_task_delivered_twice_writes_one_reply(worker):
    id = send(worker)
    wait_until(lambda: worker.streams.events(id))
    again = threading.Thread(target=worker.run, args=[id])
    again.start()
    worker.engine.gate.set()
    again.join()
    wait_until(lambda: finished(worker, id))
    assert worker.streams.events(id) == [Token(text="You"), Token(text=" said:"), Token(text=" Hi"), Finished()]


def test_a_score_does_not_wait_behind_replies(worker):
    replies = [send(worker) for _ in range(15)]
    score = send(worker, ScoreRequest)
    wait_until(lambda: finished(worker, score))
    wait_until(lambda: sum(Pulse() in worker.streams.events(id) for id in replies) == 13)
    assert not any(finished(worker, id) for id in replies)
    worker.engine.gate.set()
    wait_until(lambda: all(finished(worker, id) for id in replies))
    assert sorted(request.id for request in worker.engine.requests) == sorted([score, *replies])


def test_deleting_a_stream_cancels_its_request_and_leaves_nothing(worker):
    id = send(worker)
    wait_until(lambda: worker.streams.events(id))
    worker.streams.delete(id)
    worker.engine.gate.set()
    wait_until(lambda: id in worker.engine.closed)
    assert (worker.streams.events(id), worker.streams.request(id)) == (None, None)
