"""python -m benchmarks.serving.workers: whether a second Celery model worker adds capacity, on a real Redis."""

import argparse
import asyncio
import json
import os
import random
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from benchmarks.serving.__main__ import outline, positive
from modelserver.broker import celery_app
from modelserver.contracts import RUN_TASK, Failed, Finished, Message, ReplyRequest, Token, pack_queue
from modelserver.engine.sampling_settings import Sampling
from modelserver.manifest import DEFAULT_PACK, PackError, find_pack, read_manifest
from modelserver.streams import RedisStreams, Unreachable

TOPICS = ["sleep", "running", "cooking", "money", "friends", "travel", "reading", "gardening", "music", "work"]


class Crowd:
    """People who each write again as soon as their reply ends. Each has a system prompt of their own."""

    def __init__(self, url: str, pack: str) -> None:
        self.streams, self.app, self.pack = RedisStreams(url), celery_app("benchmark", url), pack
        self.turns: list[tuple[int, Finished]] = []

    async def talk(self, people: int, turns: int) -> None:
        await asyncio.gather(*(self._chat(person, turns) for person in range(people)))

    async def _chat(self, person: int, turns: int) -> None:
        chance = random.Random(person)
        messages = [Message(role="system", content=f"You are adviser {person}, who is patient and gives full answers.")]
        for turn in range(turns):
            topics = ", ".join(chance.sample(TOPICS, 3))
            messages.append(Message(role="user", content=f"Please give me detailed advice about {topics} and life."))
            request = ReplyRequest(
                id=uuid4().hex,
                pack=self.pack,
                conversation=str(person),
                messages=messages,
                sampling=Sampling(max_new_tokens=chance.randint(24, 56), seed=person),
            )
            messages.append(Message(role="assistant", content=await self._reply(request, turn)))

    async def _reply(self, request: ReplyRequest, turn: int) -> str:
        self.streams.open(request)
        self.app.send_task(RUN_TASK, [request.id], queue=pack_queue(self.pack))
        text, seen = "", 0
        while (events := await self.streams.follow(request.id, seen)) or self.streams.heartbeats():
            seen += len(events)
            text += "".join(event.text for event in events if isinstance(event, Token))
            match events:
                case [*_, Finished() as finished]:
                    self.turns.append((turn, finished))
                    return text
                case [*_, Failed() as failed]:
                    raise RuntimeError(f"A reply failed: {failed.detail}")
        raise RuntimeError("The model workers have stopped.")


def measure(folder: Path, workers: int, people: int, turns: int) -> dict[str, float]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    password = uuid4().hex
    url = f"redis://:{password}@127.0.0.1:{port}/0"
    crowd = Crowd(url, read_manifest(folder)[1])
    with ExitStack() as stack:
        settings = ["--port", str(port), "--bind", "127.0.0.1", "--requirepass", password, "--save", ""]
        scratch = stack.enter_context(tempfile.TemporaryDirectory())
        processes = [stack.enter_context(running("redis-server", *settings, "--dir", scratch))]
        wait_until(lambda: crowd.streams.heartbeats() == [], processes)
        for _ in range(workers):
            command = [sys.executable, "-m", "modelserver.worker", "--pack", str(folder)]
            processes.append(stack.enter_context(running(*command, REDIS_URL=url, OMP_NUM_THREADS="1")))
        wait_until(lambda: len(crowd.streams.heartbeats()) == workers, processes)
        start = time.perf_counter()
        asyncio.run(crowd.talk(people, turns))
        seconds = time.perf_counter() - start
    later = [finished for turn, finished in crowd.turns if turn]
    return {
        "turns_per_second": len(crowd.turns) / seconds,
        "tokens_per_second": sum(finished.reply_tokens for _, finished in crowd.turns) / seconds,
        "hit_rate_after_first_turn": sum(each.cached_tokens for each in later)
        / max(1, sum(each.prompt_tokens for each in later)),
    }


@contextmanager
def running(*command: str, **environment: str) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(ready: Callable[[], bool], processes: list[subprocess.Popen[bytes]]) -> None:
    while all(process.poll() is None for process in processes):
        with suppress(Unreachable):
            if ready():
                return
        time.sleep(0.25)
    sys.exit("Redis or a model worker did not start.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.serving.workers", description="One worker against two.")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--pack", default=DEFAULT_PACK)
    parser.add_argument("--people", type=positive, default=64, help="enough to fill two workers' batches")
    parser.add_argument("--turns", type=positive, default=3)
    options = parser.parse_args()
    if not shutil.which("redis-server"):
        sys.exit("Install redis-server: this benchmark starts one of its own.")
    try:
        folder = find_pack(options.pack)
    except PackError as error:
        sys.exit(str(error))
    one, two = (measure(folder, workers, options.people, options.turns) for workers in (1, 2))
    report = {"ratios": {"two_workers": two["turns_per_second"] / one["turns_per_second"]}, "one": one, "two": two}
    print(json.dumps(report) if options.json else outline(report))


if __name__ == "__main__":
    main()
