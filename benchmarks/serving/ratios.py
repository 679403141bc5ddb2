"""The six ratios. The sides take turns, so that a machine whose speed drifts treats them alike."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import zip_longest
from statistics import median

import torch
lazy from tokenizers import Tokenizer, models
lazy from transformer_lens.model_bridge import TransformerBridge
lazy from transformers import PreTrainedTokenizerFast

from benchmarks.serving import baselines
from benchmarks.serving.workload import GREEDY, TOKENS_IN, TOKENS_OUT, Setup, Workload
from modelserver.engine.jobs import Job

CHAT_ROWS = ("many_streams", "vs_continuous_batching")
HISTORY_TOKENS, PROMPT_TOKENS = 600, 64

Row = dict[str, float | str]
Answer = Callable[[list[list[int]]], list[list[int]]]


def row(ours: float, baseline: float, unit: str, **others: float) -> Row:
    return {"ratio": ours / baseline, "ours": ours, "baseline": baseline, "unit": unit, **others}


def check_length(replies: list[list[int]]) -> None:
    if {len(reply) for reply in replies} != {TOKENS_OUT}:
        raise RuntimeError("A side did less work than the others: its replies ended early.")


@dataclass
class Side:
    answer: Answer
    histories: list[list[int]]
    seconds: float = 0


class Ratios:
    def __init__(self, setup: Setup) -> None:
        self.setup, self.stock = setup, setup.load()
        # The other sides need memory too. The store holds every chat.
        tokens = setup.streams * setup.turns * (TOKENS_IN + TOKENS_OUT) + HISTORY_TOKENS
        self.engine = setup.start_engine(
            context=max(1024, setup.turns * (TOKENS_IN + TOKENS_OUT)), stored_tokens=tokens
        )
        self.work = Workload(self.engine)

    def one_stream(self) -> Row:
        def job() -> Job:
            return Job(self.work.tokens(), GREEDY)

        baselines.generate(self.stock, replace(job(), sampling=GREEDY.model_copy(update={"max_new_tokens": 4})))
        ours, stock = self._race(job, partial(baselines.generate, self.stock), repeats=9)
        weights = sum(parameter.nbytes for parameter in self.stock.parameters())
        return row(TOKENS_OUT * ours, TOKENS_OUT * stock, "tokens/s", bandwidth_limit=self._bandwidth() / weights)

    def readout(self) -> Row:
        """The history is in our cache, as it is after a turn; the cues are not."""
        job = self.work.reading(self.work.tokens(HISTORY_TOKENS))
        ours, passes = self._race(lambda: job, partial(baselines.full_passes, self.stock), repeats=3)
        return row(ours, passes, "readouts/s")

    def score(self) -> Row:
        """A new prompt each time, so the cache does not help. TransformerLens makes its default call."""
        # Both sides are given tokens, so a tokenizer is needed only to keep TransformerLens from fetching one.
        vocabulary = Tokenizer(models.WordLevel({"?": 0}, unk_token="?"))
        tokenizer = PreTrainedTokenizerFast(tokenizer_object=vocabulary, bos_token="?", eos_token="?")
        model = self.setup.load()
        bridge = TransformerBridge.boot_transformers(
            self.setup.model, hf_model=model, tokenizer=tokenizer, dtype=model.dtype, device=model.device
        )

        def job() -> Job:
            return Job(self.work.tokens(PROMPT_TOKENS), layers=(self.work.read_layer,))

        @torch.no_grad()
        def cached(job: Job, **options: object) -> None:
            bridge.run_with_cache(torch.tensor([job.prompt], device=model.device), **options)

        layer = self.work.read_layer
        trim = {"names_filter": f"blocks.{layer}.hook_resid_post", "stop_at_layer": layer + 1}
        ours, default, trimmed = self._race(job, cached, partial(cached, **trim), repeats=9)
        return row(ours, default, "prompts/s", baseline_stopped_early=trimmed)

    def taps(self) -> Row:
        """Two engines replay the same chats and take turns step by step. Most steps only decode."""
        plain = Workload(self.setup.start_engine(**asdict(self.engine.runner.limits)))
        steps = zip_longest(self._steps(self.work, taps=True), self._steps(plain, taps=False), fillvalue=0.0)
        on, off = zip(*steps, strict=True)
        tokens = self.setup.streams * self.setup.turns * TOKENS_OUT
        return row(tokens / sum(on), tokens / sum(off), "tokens/s", ratio_while_decoding=median(off) / median(on))

    def chats(self, rows: list[str]) -> dict[str, Row]:
        """Each side answers a round of turns, then the next side does."""
        streams, turns = self.setup.streams, self.setup.turns
        with ExitStack() as stack:
            answers: dict[str, Answer] = {"ours": self._answer}
            if "many_streams" in rows:
                answers["many_streams"] = self._answer_one_at_a_time
            if "vs_continuous_batching" in rows:
                batcher = baselines.continuous_batching(self.setup.load(), streams, turns)
                answers["vs_continuous_batching"] = stack.enter_context(batcher)
            # One request at a time has the same rate for any number of chats, so that side replays one.
            sides = {
                name: Side(answer, [[] for _ in range(1 if name == "many_streams" else streams)])
                for name, answer in answers.items()
            }
            for turn in range(turns):
                for side in sides.values():
                    self._play_round(side)
                spent = ", ".join(f"{name} {side.seconds:.0f} s" for name, side in sides.items())
                print(f"  turn {turn + 1} of {turns}: {spent}", file=sys.stderr)
        rates = {name: turns * len(side.histories) / side.seconds for name, side in sides.items()}
        return {name: row(rates["ours"], rates[name], "turns/s") for name in rows}

    def _play_round(self, side: Side) -> None:
        prompts = [history + self.work.tokens() for history in side.histories]
        replies: list[list[int]] = []
        side.seconds += self.setup.seconds(lambda: replies.extend(side.answer(prompts)))
        check_length(replies)
        side.histories = [prompt + reply for prompt, reply in zip(prompts, replies, strict=True)]

    def _answer(self, histories: list[list[int]]) -> list[list[int]]:
        results = dict(self.engine.run(self.work.turn(chat, history) for chat, history in enumerate(histories)))
        return [results[chat].reply for chat in range(len(histories))]

    def _answer_one_at_a_time(self, histories: list[list[int]]) -> list[list[int]]:
        job = self.work.turn(0, *histories)
        baselines.full_passes(self.stock, job)
        return [baselines.generate(self.stock, job)]

    def _steps(self, work: Workload, taps: bool) -> Iterator[float]:
        """Replay the chats, and yield each step's seconds."""
        histories: list[list[int]] = [[] for _ in range(self.setup.streams)]
        for _ in range(self.setup.turns):
            jobs = [work.turn(chat, history + work.tokens(), taps) for chat, history in enumerate(histories)]
            sequences = [work.engine.submit(job) for job in jobs]
            while not all(each.done for each in sequences):
                yield self.setup.seconds(work.engine.step)
            check_length([each.result.reply for each in sequences])
            histories = [each.job.prompt + each.result.reply for each in sequences]

    def _race(self, make_job: Callable[[], Job], *others: Callable[[Job], object], repeats: int) -> list[float]:
        """Our rate and each other side's, in jobs a second, in the round with the median ratio."""
        sides = [lambda job: list(self.engine.run([job])), *others]
        sides[0](make_job())
        jobs = [make_job() for _ in range(repeats)]
        rounds = [[self.setup.seconds(partial(side, job)) for side in sides] for job in jobs]
        rounds.sort(key=lambda seconds: seconds[1] / seconds[0])
        return [1 / seconds for seconds in rounds[repeats // 2]]

    def _bandwidth(self) -> float:
        """Bytes a second, reading an array far larger than any cache."""
        array = torch.ones(1 << 27, device=self.setup.device)
        return array.nbytes / min(self.setup.seconds(array.sum) for _ in range(5))
