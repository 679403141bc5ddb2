"""Each request's stream of events, and the workers' heartbeats: in memory when embedded, in Redis when deployed.

A stream begins with its request, so a task carries only an id, and deleting the stream both erases the text and
cancels the work.
"""

import asyncio
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol
from weakref import WeakKeyDictionary

import redis
import redis.asyncio

from modelserver.contracts import EVENT, REQUEST, Event, Heartbeat, Request

STREAM_SECONDS = 15 * 60
BEAT_SECONDS = 2
DEAD_AFTER_SECONDS = 10
WAIT_SECONDS = 2
"""How long `follow` waits. It must stay under redis-py's socket timeout of 5 s."""

Unreachable = redis.RedisError


class Streams(Protocol):
    def open(self, request: Request) -> None: ...

    def request(self, id: str) -> Request | None: ...

    def claim(self, id: str) -> bool:
        """True only once. A broker can deliver a task twice, and two writers would mix their tokens in one reply."""

    def publish(self, id: str, event: Event) -> bool:
        """False once the stream is gone."""

    def events(self, id: str) -> list[Event] | None: ...

    async def follow(self, id: str, seen: int) -> list[Event]:
        """The events after the first `seen`, or none after a short wait."""

    def delete(self, *ids: str) -> None: ...

    def beat(self, heartbeat: Heartbeat) -> None: ...

    def heartbeats(self) -> list[Heartbeat]: ...

    def tally(self, name: str, seconds: int) -> int:
        """Count one use, for a rate limit. The count starts again `seconds` after its first use."""


@dataclass
class _Stream:
    request: Request
    claimed: threading.Lock = field(default_factory=threading.Lock)
    opened: float = field(default_factory=time.monotonic)
    events: list[Event] = field(default_factory=list)
    waiters: list[tuple[asyncio.AbstractEventLoop, asyncio.Event]] = field(default_factory=list)


class MemoryStreams:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._streams: dict[str, _Stream] = {}
        self._beats: dict[str, tuple[float, Heartbeat]] = {}
        self._tallies: dict[str, tuple[float, int]] = {}

    def open(self, request: Request) -> None:
        with self._lock:
            self._streams[request.id] = _Stream(request)
            while (oldest := next(iter(self._streams.values()))).opened < time.monotonic() - STREAM_SECONDS:
                del self._streams[oldest.request.id]

    def request(self, id: str) -> Request | None:
        return stream.request if (stream := self._streams.get(id)) else None

    def claim(self, id: str) -> bool:
        return stream.claimed.acquire(blocking=False) if (stream := self._streams.get(id)) else False

    def publish(self, id: str, event: Event) -> bool:
        with self._lock:
            if not (stream := self._streams.get(id)):
                return False
            stream.events.append(event)
            waiters, stream.waiters = stream.waiters, []
        for loop, arrived in waiters:
            with suppress(RuntimeError):  # The follower's loop has closed.
                loop.call_soon_threadsafe(arrived.set)
        return True

    def events(self, id: str) -> list[Event] | None:
        return list(stream.events) if (stream := self._streams.get(id)) else None

    async def follow(self, id: str, seen: int) -> list[Event]:
        arrived = asyncio.Event()
        with self._lock:
            if stream := self._streams.get(id):
                if len(stream.events) > seen:
                    return stream.events[seen:]
                stream.waiters.append((asyncio.get_running_loop(), arrived))
        with suppress(TimeoutError):
            async with asyncio.timeout(WAIT_SECONDS):
                await arrived.wait()
        return (self.events(id) or [])[seen:]

    def delete(self, *ids: str) -> None:
        with self._lock:
            for id in ids:
                self._streams.pop(id, None)

    def beat(self, heartbeat: Heartbeat) -> None:
        self._beats[heartbeat.worker] = (time.monotonic(), heartbeat)

    def heartbeats(self) -> list[Heartbeat]:
        return [beat for at, beat in list(self._beats.values()) if at > time.monotonic() - DEAD_AFTER_SECONDS]

    def tally(self, name: str, seconds: int) -> int:
        with self._lock:
            ends, count = self._tallies.get(name, (0, 0))
            self._tallies[name] = (ends, count + 1) if ends > time.monotonic() else (time.monotonic() + seconds, 1)
            return self._tallies[name][1]


class RedisStreams:
    """Entry 1-0 is the request and 1-N the Nth event, so a count of events is also a place in the stream."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._redis: Any = redis.Redis.from_url(url, max_connections=10_000)
        self._followers: WeakKeyDictionary[asyncio.AbstractEventLoop, Any] = WeakKeyDictionary()

    def open(self, request: Request) -> None:
        key = f"stream:{request.id}"
        with self._redis.pipeline() as pipe:
            pipe.delete(key).xadd(key, {"json": request.model_dump_json()}, id="1-0").expire(key, STREAM_SECONDS)
            pipe.execute()

    def request(self, id: str) -> Request | None:
        entries = self._redis.xrange(f"stream:{id}", "1-0", "1-0")
        return REQUEST.validate_json(entries[0][1][b"json"]) if entries else None

    def claim(self, id: str) -> bool:
        return bool(self._redis.set(f"stream:{id}:claimed", 1, nx=True, ex=STREAM_SECONDS))

    def publish(self, id: str, event: Event) -> bool:
        return bool(self._redis.xadd(f"stream:{id}", {"json": event.model_dump_json()}, id="1-*", nomkstream=True))

    def events(self, id: str) -> list[Event] | None:
        entries = self._redis.xrange(f"stream:{id}")
        return _events(entries[1:]) if entries else None

    async def follow(self, id: str, seen: int) -> list[Event]:
        loop = asyncio.get_running_loop()
        if loop not in self._followers:
            # Each waiting follower holds a connection.
            self._followers[loop] = redis.asyncio.Redis.from_url(self._url, max_connections=10_000, protocol=2)
        found = await self._followers[loop].xread({f"stream:{id}": f"1-{seen}"}, block=WAIT_SECONDS * 1000)
        return _events(found[0][1]) if found else []

    def delete(self, *ids: str) -> None:
        if ids:
            self._redis.delete(*(f"stream:{id}" for id in ids))

    def beat(self, heartbeat: Heartbeat) -> None:
        with self._redis.pipeline() as pipe:
            pipe.set(f"worker:{heartbeat.worker}", heartbeat.model_dump_json(), ex=DEAD_AFTER_SECONDS)
            pipe.sadd("workers", f"worker:{heartbeat.worker}").execute()

    def heartbeats(self) -> list[Heartbeat]:
        keys = list(self._redis.smembers("workers"))
        beats = dict(zip(keys, self._redis.mget(keys), strict=True)) if keys else {}
        if dead := [key for key, beat in beats.items() if beat is None]:
            self._redis.srem("workers", *dead)
        return [Heartbeat.model_validate_json(beat) for beat in beats.values() if beat]

    def tally(self, name: str, seconds: int) -> int:
        with self._redis.pipeline() as pipe:
            return int(pipe.set(f"tally:{name}", 0, ex=seconds, nx=True).incr(f"tally:{name}").execute()[1])


def _events(entries: list[Any]) -> list[Event]:
    return [EVENT.validate_json(fields[b"json"]) for _, fields in entries]
