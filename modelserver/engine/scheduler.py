"""Who runs in the next step, and in which row of the cache. Holds no tensors of its own."""

from collections import OrderedDict
from collections.abc import Iterator

from modelserver.engine.sequence import Sequence

# Waiting a step for a neighbour's prefill pays only if it saves more than a chat template's opening.
WORTH_SHARING = 16


class PrefixIndex:
    """Says which cell of the store holds each token of each clean prefix: a trie with eviction by last use.

    A prefix is always touched from its end to its start, so no token is evicted before the tokens that follow it.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self._cells: OrderedDict[tuple[int, int], int] = OrderedDict()  # (previous token's cell, token) -> cell
        self._depths: list[int] = []  # how many layers each cell holds, since reading stops early

    def __len__(self) -> int:
        return len(self._cells)

    def find(self, tokens: list[int], depth: int) -> list[int]:
        """Return the cells of the longest stored start of `tokens` that is at least `depth` layers deep."""
        cells = []
        for key in self._walk(tokens):
            if self._depths[self._cells[key]] < depth:
                break
            cells.append(self._cells[key])
        return cells

    def add(self, tokens: list[int], depth: int) -> list[int]:
        """Make room for `tokens`. Return a cell for each token after those that `find` gives; the caller fills them."""
        tokens = tokens[: self.size]
        path = list(self._walk(tokens))
        self._touch(path)
        for token in tokens[len(path) :]:
            key = (self._cells[path[-1]] if path else -1, token)
            self._cells[key] = self._take_cell()
            path.append(key)
        self._touch(path)
        fresh = [self._cells[key] for key in path if self._depths[self._cells[key]] < depth]
        for cell in fresh:
            self._depths[cell] = depth
        return fresh

    def clear(self) -> None:
        self._cells.clear()
        self._depths.clear()

    def _walk(self, tokens: list[int]) -> Iterator[tuple[int, int]]:
        cell = -1
        for token in tokens:
            if (key := (cell, token)) not in self._cells:
                return
            yield key
            cell = self._cells[key]

    def _touch(self, path: list[tuple[int, int]]) -> None:
        for key in reversed(path):
            self._cells.move_to_end(key)

    def _take_cell(self) -> int:
        if len(self._depths) < self.size:
            self._depths.append(0)
            return len(self._depths) - 1
        _, cell = self._cells.popitem(last=False)
        self._depths[cell] = 0
        return cell


class Scheduler:
    """First come, first served, except for urgent jobs. Jobs that only read have rows that replies cannot take."""

    def __init__(self, capacity: int, rows: int, chunk: int, prefixes: PrefixIndex) -> None:
        self.capacity, self.rows, self.chunk, self.prefixes = capacity, rows, chunk, prefixes
        self.waiting: list[Sequence] = []
        self.running: list[Sequence] = []

    def remove(self, sequence: Sequence) -> None:
        (self.running if sequence in self.running else self.waiting).remove(sequence)

    def schedule(self) -> tuple[list[Sequence], list[tuple[Sequence, int]]]:
        """Return who decodes a token, by row, and who prefills how many tokens, deepest first."""
        prefilling: list[tuple[Sequence, int]] = []
        budget = self.chunk
        for sequence in sorted(self.running + self.waiting, key=lambda each: not each.urgent):
            if budget and (sequence.row >= 0 or self._admit(sequence)) and sequence.unread:
                prefilling.append((sequence, min(budget, sequence.unread)))
                budget -= prefilling[-1][1]
        decoding = sorted((each for each in self.running if not each.unread), key=lambda each: each.row)
        return decoding, sorted(prefilling, key=lambda each: -each[0].depth)

    def _admit(self, sequence: Sequence) -> bool:
        taken = {each.row for each in self.running}
        # Replies fill the lowest rows, so that their attention runs as one batch.
        rows = range(self.capacity) if sequence.replies else reversed(range(self.rows))
        row = next((row for row in rows if row not in taken), None)
        if row is None:
            return False
        prompt = sequence.job.prompt
        cells = self.prefixes.find(prompt[:-1], sequence.depth)
        shared = len(cells) + WORTH_SHARING
        if shared < len(prompt) and any(
            other.unread and other.depth == sequence.depth and other.job.prompt[:shared] == prompt[:shared]
            for other in self.running
        ):
            return False
        sequence.start(row, cells)
        self.waiting.remove(sequence)
        self.running.append(sequence)
        return True
