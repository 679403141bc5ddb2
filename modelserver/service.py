"""Requests to jobs, and jobs to events. Runs in the engine's process, on the engine's thread."""

import logging
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from modelserver.chat import Detokeniser
from modelserver.contracts import (
    Event,
    Failed,
    FailureReason,
    Finished,
    Load,
    Message,
    ReplyRequest,
    Request,
    ScoreRequest,
    Token,
)
from modelserver.engine.base import failure
from modelserver.engine.jobs import Job, JobError, Result
from modelserver.engine.sequence import Sequence
from modelserver.loading import LoadedModel, load_model
from modelserver.pack import Pack, load_pack

logger = logging.getLogger(__name__)

# Text with more characters than this for each token of context cannot fit, and is not worth tokenising.
MOST_CHARACTERS_A_TOKEN = 32


class Refusal(Exception):
    def __init__(self, reason: FailureReason, detail: str) -> None:
        super().__init__(detail)
        self.reason = reason


@dataclass
class Reading:
    """An event that is due once its sequences have been read."""

    sequences: list[Sequence]
    interpret: Callable[[list[Result]], Event]


@dataclass
class Work:
    """One request in flight."""

    kind: str
    detokeniser: Detokeniser
    sequences: list[Sequence] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    reply: Sequence | None = None
    dropped_messages: int = 0
    has_words: bool = False

    @property
    def started(self) -> bool:
        return (self.reply or self.sequences[0]).row >= 0


class Service:
    def __init__(self, pack: Pack, model: LoadedModel, queue_limit: int = 256) -> None:
        """`queue_limit` replies may wait, and as many scores."""
        pack.check_model(model)
        self.pack, self.chat, self.engine, self.queue_limit = pack, model.chat, model.engine, queue_limit
        self._work: dict[int, Work] = {}
        self._events: list[tuple[int, Event]] = []
        self._prompt_tokens = self._cached_tokens = 0

    @classmethod
    def open(cls, pack_folder: Path) -> Service:
        pack = load_pack(pack_folder)
        return cls(pack, load_model(pack.manifest.model, pack.manifest.revision))

    @property
    def busy(self) -> bool:
        return bool(self._work or self._events)

    def load(self) -> Load:
        running = sum(work.started for work in self._work.values())
        return Load(
            device=str(self.engine.device),
            capacity=self.engine.capacity,
            running=running,
            waiting=len(self._work) - running,
            prompt_tokens=self._prompt_tokens,
            cached_tokens=self._cached_tokens,
        )

    def submit(self, key: int, request: Request) -> None:
        """`step` gives the request's events under `key`, a refusal too."""
        waiting = sum(work.kind == request.kind and not work.started for work in self._work.values())
        work = self._work[key] = Work(request.kind, Detokeniser(self.chat))
        try:
            if request.pack != self.pack.hash:
                raise Refusal("error", f"The request is for pack {request.pack}; this worker has {self.pack.hash}.")
            if waiting >= self.queue_limit:
                raise Refusal("queue_full", f"{waiting} requests are already waiting. Add a model worker.")
            if isinstance(request, ScoreRequest):
                self._start_score(work, request)
            else:
                self._start_reply(work, request)
        except Exception as error:
            self._fail(key, error)

    def cancel(self, key: int) -> None:
        if key in self._work:
            self._fail(key, Refusal("cancelled", "The request was cancelled."))

    def step(self) -> list[tuple[int, Event]]:
        self.engine.step()
        for key, work in list(self._work.items()):
            try:
                self._report(key, work)
            except Exception as error:
                self._fail(key, error)
        events, self._events = self._events, []
        return events

    def _start_score(self, work: Work, request: ScoreRequest) -> None:
        if not (persona := self.pack.persona):
            raise Refusal("error", "This pack has no persona vectors.")
        if len(request.prompt) > MOST_CHARACTERS_A_TOKEN * self.engine.context:
            raise Refusal("too_long", f"The prompt does not fit in {self.engine.context} tokens.")
        for job in persona.prompt_jobs(self.chat, request.prompt, request.sentences):
            work.sequences.append(self.engine.submit(job, urgent=True))
        work.readings.append(Reading(work.sequences, lambda results: persona.read_prompt(request.prompt, results)))

    def _start_reply(self, work: Work, request: ReplyRequest) -> None:
        persona, user, steering = self.pack.persona, self.pack.user, request.steering
        if not persona and ("persona" in request.read or steering.traits):
            raise Refusal("error", "This pack has no persona vectors.")
        if not user and ("user" in request.read or steering.pins):
            raise Refusal("error", "This pack has no user probes.")
        live_score = persona if "persona" in request.read else None

        def make_job(messages: list[Message]) -> Job:
            job = Job(self.chat.encode(messages, start_reply=True), request.sampling, conversation=request.conversation)
            if live_score:
                job.layers = live_score.turn_layers
                job.branches = live_score.turn_branches(self.chat, messages, job.prompt)
            return job

        job, work.dropped_messages = self._fit(request.messages, make_job)
        try:
            traits = persona.steering(steering.traits) if persona and steering.traits else {}
            pins = user.steering(steering.pins) if user and steering.pins else {}
        except ValueError as error:
            raise Refusal("error", str(error)) from error
        for layer, vector in [*traits.items(), *pins.items()]:
            job.steering[layer] = job.steering.get(layer, 0) + vector

        if user and "user" in request.read:
            work.sequences.append(self.engine.submit(user.job(self.chat, request.messages, request.conversation)))
            work.readings.append(Reading(work.sequences[:], lambda results: user.read(*results)))
        work.reply = self.engine.submit(job)
        work.sequences.append(work.reply)
        if live_score:
            work.readings.append(Reading([work.reply], lambda results: live_score.read_turn(*results)))

    def _fit(self, messages: list[Message], make_job: Callable[[list[Message]], Job]) -> tuple[Job, int]:
        """Drop the oldest turns until the job fits the context. Return it, and how many messages went."""
        if not messages:
            raise Refusal("error", "The request has no messages.")
        context = self.engine.context
        starts = [0, *(index for index, message in enumerate(messages) if index and message.role == "user")]

        def kept(start: int) -> list[Message]:
            return [message for index, message in enumerate(messages) if index >= start or message.role == "system"]

        @cache
        def fitted(start: int) -> Job | None:
            if sum(len(message.content) for message in kept(start)) > MOST_CHARACTERS_A_TOKEN * context:
                return None
            job = make_job(kept(start))
            return job if job.size <= context else None

        first = 0 if fitted(0) else bisect_left(starts, True, hi=len(starts) - 1, key=lambda at: bool(fitted(at)))
        if not (job := fitted(starts[first])):
            raise Refusal("too_long", f"The system prompt, newest message and reply do not fit in {context} tokens.")
        return job, len(messages) - len(kept(starts[first]))

    def _report(self, key: int, work: Work) -> None:
        for sequence in work.sequences:
            if sequence.error:
                raise sequence.error
        while work.readings:
            if any(sequence.unread for sequence in work.readings[0].sequences):
                return
            reading = work.readings.pop(0)
            self._events.append((key, reading.interpret([sequence.result for sequence in reading.sequences])))
        if reply := work.reply:
            if text := work.detokeniser.next_piece(reply.result.reply, reply.done):
                work.has_words |= not text.isspace()
                self._events.append((key, Token(text=text)))
            if not reply.done:
                return
            if not work.has_words:
                raise Refusal("empty", "The model's reply had no text.")
        self._finish(key, work)

    def _finish(self, key: int, work: Work) -> None:
        self._prompt_tokens += sum(len(sequence.job.prompt) for sequence in work.sequences)
        self._cached_tokens += sum(sequence.cached for sequence in work.sequences)
        main = work.reply or work.sequences[0]
        finished = Finished(
            stop=main.stop or "end",
            prompt_tokens=len(main.job.prompt),
            cached_tokens=main.cached,
            reply_tokens=len(main.result.reply),
            dropped_messages=work.dropped_messages,
        )
        self._events.append((key, finished))
        del self._work[key]

    def _fail(self, key: int, error: Exception) -> None:
        if not isinstance(error, Refusal | JobError):
            logger.error("A request failed.", exc_info=error)
            error = failure(error)
        for sequence in self._work.pop(key).sequences:
            self.engine.cancel(sequence)
        self._events.append((key, Failed(reason=error.reason, detail=str(error))))
