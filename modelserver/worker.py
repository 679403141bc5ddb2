"""The model worker: a Celery worker that feeds one engine. It needs Redis and a pack, and no Django settings."""

import argparse
import logging
import os
import secrets
import socket
import sys
import threading
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Protocol

from kombu.exceptions import OperationalError

from modelserver.broker import celery_app, show_health, worker_thread
from modelserver.client import EngineError, EngineProcess
from modelserver.contracts import (
    GENERAL_QUEUE,
    RUN_TASK,
    STORE_TASK,
    Event,
    Heartbeat,
    Load,
    Pulse,
    Request,
    pack_queue,
)
from modelserver.manifest import DEFAULT_PACK, PackError, find_pack, read_manifest
from modelserver.streams import BEAT_SECONDS, RedisStreams, Streams, Unreachable

THREADS_FOR_SCORES = 8
REQUEUE_SECONDS = 0.25

log = logging.getLogger(__name__)


class Engine(Protocol):
    def submit(self, request: Request) -> Generator[Event]: ...

    def load(self) -> Load: ...

    def alive(self) -> bool: ...

    def wait_ready(self) -> None: ...

    def close(self) -> None: ...


class ModelWorker:
    def __init__(self, engine: Engine, pack: str, streams: Streams, redis_url: str) -> None:
        engine.wait_ready()
        self.engine, self.pack, self.streams = engine, pack, streams
        self.name = f"{socket.gethostname()}-{secrets.token_hex(3)}"
        # Each reply holds a thread. Those past the batch go back on the queue, for a worker with room.
        capacity = engine.load().capacity
        self._reply_threads = threading.Semaphore(capacity)
        self._threads = capacity + THREADS_FOR_SCORES
        self.app = celery_app("modelserver", redis_url)

        @self.app.task(name=RUN_TASK, shared=False)
        def run(id: str) -> None:
            try:
                self.run(id)
            except (Unreachable, OperationalError) as error:
                log.warning("Gave up a request, since Redis is away: %s", error)

    def run(self, id: str) -> None:
        request = self.streams.request(id)
        if request is None:
            return
        if request.kind == "score":
            self._relay(request)
        elif self._reply_threads.acquire(blocking=False):
            try:
                self._relay(request)
            finally:
                self._reply_threads.release()
        elif self.streams.publish(id, Pulse()):
            self.app.send_task(RUN_TASK, [id], queue=pack_queue(self.pack), countdown=REQUEUE_SECONDS)

    def _relay(self, request: Request) -> None:
        if not self.streams.claim(request.id):
            return
        with closing(self.engine.submit(request)) as events:
            if not all(self.streams.publish(request.id, event) for event in events):
                return
        self.app.send_task(STORE_TASK, [request.id], queue=GENERAL_QUEUE)

    def serve(self) -> None:
        """Work in the foreground until a signal stops it. Replies under way are finished first."""
        with self._beating():
            options = ["--pool=threads", f"--concurrency={self._threads}", f"--queues={pack_queue(self.pack)}"]
            quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
            self.app.worker_main(["--quiet", "worker", f"--hostname={self.name}", *options, *quiet])

    @contextmanager
    def in_background(self) -> Iterator[None]:
        with worker_thread(self.app, [pack_queue(self.pack)], self._threads), self._beating():
            yield

    @contextmanager
    def _beating(self) -> Iterator[None]:
        stop = threading.Event()

        def beat() -> None:
            if self.engine.alive():
                with suppress(Unreachable):
                    self.streams.beat(Heartbeat(worker=self.name, pack=self.pack, load=self.engine.load()))
                    show_health()

        def keep_beating() -> None:
            while not stop.wait(BEAT_SECONDS):
                beat()

        beat()
        threading.Thread(target=keep_beating, name="heartbeat", daemon=True).start()
        try:
            yield
        finally:
            stop.set()


def main() -> None:
    parser = argparse.ArgumentParser(prog="studyplatform-worker", description="Serve one pack's model from REDIS_URL.")
    parser.add_argument("--pack", default=os.environ.get("PACK") or DEFAULT_PACK, help="a bundled pack, or a folder")
    arguments = parser.parse_args()
    if not (url := os.environ.get("REDIS_URL")):
        sys.exit("Set REDIS_URL to the platform's Redis, such as rediss://:PASSWORD@HOST:6380/0.")
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    try:
        folder = find_pack(arguments.pack)
        manifest, pack = read_manifest(folder)
        with closing(EngineProcess(folder)) as engine:
            worker = ModelWorker(engine, pack, RedisStreams(url), url)
            print(f"{worker.name} serves {manifest.name} ({pack}) on {engine.load().device}.", file=sys.stderr)
            worker.serve()
    except (PackError, EngineError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
