"""One job on its way through an engine."""

import random
from typing import Literal

from torch import Tensor

from modelserver.engine.jobs import Job, JobError, Result


class Sequence:
    """A job has two phases. Prefill reads the prompt and its branches, never steered, and takes the readings.
    Decoding then starts again from the prompt's last token, steered, and overwrites the branches.

    A cell is a place in the sequence's row of the cache. Branch tokens take the cells after the prompt, so their
    cells and their positions differ.
    """

    def __init__(self, job: Job, layers: int, urgent: bool = False) -> None:
        self.job, self.urgent = job, urgent
        self.result = Result()
        self.replies = job.sampling is not None
        self.depth = layers if self.replies else max(job.layers, default=-1) + 1
        self.random = random.Random(job.sampling.seed if job.sampling else 0)
        self.stop: Literal["end", "length"] | None = None
        self.error: JobError | None = None

        self.row = -1
        self.restore: list[int] | None = None  # cells of the store that are yet to be copied into the row
        self.cached = 0
        self.filled = 0

        self.tokens = list(job.prompt if job.layers else job.prompt[:-1])
        self.positions = list(range(len(self.tokens)))
        self.history = list(range(1, len(self.tokens) + 1))  # how many of the prompt's cells each cell sees
        self.reach = [-1] * len(self.tokens)  # the last cell that continues each branch cell
        self.taps: dict[int, list[str | None]] = {}  # cell -> the branches that end there; None is the prompt
        if job.layers:
            self._lay_out_branches()

    @property
    def done(self) -> bool:
        return self.stop is not None or self.error is not None

    @property
    def unread(self) -> int:
        return len(self.tokens) - self.filled

    @property
    def averaging(self) -> bool:
        """Whether the next decoding step adds to the reply's mean."""
        return self.job.reply_mean and bool(self.result.reply)

    @property
    def newest(self) -> tuple[int, int]:
        """The token that decoding feeds next, and its position."""
        reply = self.result.reply
        return (reply or self.job.prompt)[-1], len(self.job.prompt) + len(reply) - 1

    def start(self, row: int, stored: list[int]) -> None:
        self.row, self.restore = row, stored
        self.cached = self.filled = len(stored)

    def advance(self, count: int) -> None:
        self.filled += count
        if not self.unread and not self.replies:
            self.stop = "end"

    def extend(self, token: int | None) -> None:
        """Add a token to the reply; None ends it."""
        reply, most = self.result.reply, self.job.sampling.max_new_tokens if self.job.sampling else 0
        if len(reply) == most:
            self.stop = "length"
        elif token is None:
            self.stop = "end"
        else:
            reply.append(token)
            # A mean over the reply needs one more step, which reads its last token.
            if len(reply) == most and not self.job.reply_mean:
                self.stop = "length"

    def record(self, cell: int | None, activations: Tensor) -> None:
        """Keep what a tap captured at a cell of the prefill or, for None, at the reply's newest token."""
        if not activations.isfinite().all():
            self.error = JobError("error", "The model's activations are not finite.")
        if cell is None:
            mean = self.result.reply_mean
            self.result.reply_mean = activations if mean is None else mean.lerp(activations, 1 / len(self.result.reply))
            return
        for name in self.taps[cell]:
            if name is None:
                self.result.last = activations
            else:
                self.result.branches[name] = activations

    def _lay_out_branches(self) -> None:
        """Branches that begin alike, as the reading cues do, share their cells.

        They are taken in sorted order, so the cells that continue a cell come right after it.
        """
        self.taps[len(self.tokens) - 1] = [None]
        cells: dict[tuple[int, int], int] = {}
        for name, branch in sorted(self.job.branches.items(), key=lambda each: (each[1].at, each[1].tokens)):
            cell, own = branch.at - 1, []
            for position, token in enumerate(branch.tokens, branch.at):
                cell = cells.setdefault((cell, token), len(self.tokens))
                own.append(cell)
                if cell == len(self.tokens):
                    self.tokens.append(token)
                    self.positions.append(position)
                    self.history.append(branch.at)
                    self.reach.append(cell)
            for each in own:
                self.reach[each] = max(self.reach[each], cell)
            self.taps.setdefault(cell, []).append(name)
