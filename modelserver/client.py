"""A worker's handle on its engine, which runs in a process of its own. Free of torch."""

import json
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from queue import Empty, Queue, SimpleQueue
from typing import IO, Self

from modelserver.contracts import Contract, Event, Failed, Finished, Load, Pulse, Request, Token

logger = logging.getLogger(__name__)

TICK = 0.25
LONGEST_RESTART_DELAY = 30
# By default an idle thread spins for milliseconds, and one busy neighbour then slows decoding many times over.
OPENMP = {"GOMP_SPINCOUNT": "10000"}
NO_LOAD = Load(device="none", capacity=0)


class EngineError(RuntimeError):
    """The engine could not start."""


class Line(Contract):
    def encode(self) -> bytes:
        return json.dumps(self.model_dump()).encode() + b"\n"

    @classmethod
    def decode(cls, line: bytes) -> Self:
        return cls.model_validate(json.loads(line))


class Order(Line):
    key: int
    request: Request | None = None
    """None cancels."""


class Update(Line):
    """Sent once the engine is ready, and after each step."""

    events: list[tuple[int, Event]] = []
    load: Load = NO_LOAD
    refusal: str = ""
    """Why the engine cannot start."""


class Backlog(Queue[Event]):
    """Joins the text that waits. A GPU writes tokens faster than they can each make a round trip to Redis."""

    def _put(self, event: Event) -> None:
        if isinstance(event, Token) and self.queue and isinstance(self.queue[-1], Token):
            event = Token(text=self.queue.pop().text + event.text)
        self.queue.append(event)


@dataclass
class Ticket:
    request: Request
    events: Backlog = field(default_factory=Backlog)
    waited: float = 0
    """Seconds spent waiting for an engine to start."""


class EngineProcess:
    """Spawns the engine for a pack, and spawns it again if it dies or hangs. Every method is thread-safe."""

    def __init__(self, pack_folder: Path, hang_seconds: float = 60, pulse_seconds: float = 2) -> None:
        self.pack_folder, self.hang_seconds, self.pulse_seconds = pack_folder, hang_seconds, pulse_seconds
        self.pid: int | None = None
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._keys = count()
        self._tickets: dict[int, Ticket] = {}
        self._orders: SimpleQueue[Order | None] | None = None  # None until the engine is ready
        self._load = NO_LOAD
        self._refusal = ""
        self._silence = 0.0
        self._supervisor = threading.Thread(target=self._supervise, name="engine-supervisor", daemon=True)
        self._supervisor.start()

    def submit(self, request: Request) -> Generator[Event]:
        """Start a request. Its events end with exactly one `Finished` or `Failed`; closing them cancels it."""
        events = self._stream(request)
        next(events)
        return events

    def cancel(self, request_id: str) -> None:
        with self._changed:
            for key in [key for key, ticket in self._tickets.items() if ticket.request.id == request_id]:
                self._cancel(key)

    def load(self) -> Load:
        """The capacity is 0 while no engine is ready."""
        return self._load

    def alive(self) -> bool:
        """Whether an engine is ready for requests."""
        return self._orders is not None

    def wait_ready(self) -> None:
        """Wait for the model to download, load and pass its self-check. Raises EngineError if it cannot."""
        with self._changed:
            self._changed.wait_for(lambda: self.alive() or self._refusal)
            if not self.alive():
                raise EngineError(self._refusal)

    def close(self) -> None:
        self._closed.set()
        self._supervisor.join()

    def _stream(self, request: Request) -> Generator[Event]:
        ticket = Ticket(request)
        with self._changed:
            key = next(self._keys)
            self._tickets[key] = ticket
            if self._orders:
                self._orders.put(Order(key=key, request=request))
            elif self._refusal:
                self._deliver(key, Failed(reason="error", detail=self._refusal))
        try:
            event: Event = Pulse()
            yield event  # `submit` takes this one, so that closing the generator reaches `finally` from the start
            while not isinstance(event, Finished | Failed):
                try:
                    event = ticket.events.get(timeout=self.pulse_seconds)
                except Empty:
                    event = Pulse()
                yield event
        finally:
            with self._changed:
                self._cancel(key)

    def _cancel(self, key: int) -> None:
        if key in self._tickets and self._orders:
            self._orders.put(Order(key=key))
        self._deliver(key, Failed(reason="cancelled", detail="The request was cancelled."))

    def _deliver(self, key: int, event: Event) -> None:
        take = self._tickets.pop if isinstance(event, Finished | Failed) else self._tickets.get
        if ticket := take(key, None):
            ticket.events.put(event)

    def _supervise(self) -> None:
        delay = TICK
        while not self._closed.is_set():
            try:
                self._run_child()
            except OSError as error:
                self._stopped(Failed(reason="error", detail=f"The engine's process did not start: {error}"))
            delay = min(2 * delay, LONGEST_RESTART_DELAY) if self._refusal else TICK
            self._closed.wait(delay)
        self._stopped(Failed(reason="error", detail="The model worker has shut down."))

    def _run_child(self) -> None:
        path = [str(Path(__file__).parents[1]), *filter(None, [os.environ.get("PYTHONPATH")])]
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", "modelserver.child", str(self.pack_folder)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=OPENMP | os.environ | {"PYTHONPATH": os.pathsep.join(path)},
        )
        self.pid = child.pid
        orders: SimpleQueue[Order | None] = SimpleQueue()
        # A thread of its own writes, so that no caller blocks on the full pipe of a hung engine.
        threading.Thread(target=_write, args=[orders, child.stdin], daemon=True).start()
        reader = threading.Thread(target=self._read, args=[child.stdout, orders], daemon=True)
        reader.start()
        hung = False
        while reader.is_alive() and not hung and not self._closed.is_set():
            reader.join(TICK)
            hung = self._tick()
        child.kill()
        code = child.wait()
        reader.join()
        orders.put(None)
        if hung:
            self._stopped(Failed(reason="timeout", detail=f"The engine made no progress for {self.hang_seconds:g} s."))
        elif not self._closed.is_set():
            self._stopped(
                Failed(reason="error", detail=self._refusal or f"The engine's process ended with code {code}.")
            )

    def _tick(self) -> bool:
        """Return whether the engine hangs. Ticks are counted, not the clock, which runs on while a laptop sleeps."""
        with self._changed:
            if self.alive():
                self._silence = self._silence + TICK if self._tickets or self._load.running else 0
                return self._silence > self.hang_seconds
            for key, ticket in list(self._tickets.items()):
                ticket.waited += TICK
                if ticket.waited > self.hang_seconds:
                    self._deliver(key, Failed(reason="timeout", detail="The engine is still starting."))
            return False

    def _read(self, updates: IO[bytes], orders: SimpleQueue[Order | None]) -> None:
        with updates:
            for line in updates:
                if not line.endswith(b"\n"):  # killed while writing
                    return
                update = Update.decode(line)
                with self._changed:
                    self._load, self._refusal, self._silence = update.load, update.refusal, 0
                    if not self.alive() and not update.refusal:
                        self._orders = orders
                        for key, ticket in self._tickets.items():
                            orders.put(Order(key=key, request=ticket.request))
                        self._changed.notify_all()
                    for key, event in update.events:
                        self._deliver(key, event)

    def _stopped(self, failed: Failed) -> None:
        if not self._closed.is_set():
            logger.error("%s", failed.detail)
        with self._changed:
            if not self.alive() or self._closed.is_set():
                self._refusal = failed.detail
            self._orders, self._load = None, NO_LOAD
            for key in list(self._tickets):
                self._deliver(key, failed)
            self._changed.notify_all()


def _write(orders: SimpleQueue[Order | None], pipe: IO[bytes]) -> None:
    with suppress(BrokenPipeError), pipe:
        while order := orders.get():
            pipe.write(order.encode())
            pipe.flush()
