"""A step's tokens, packed end to end: decoding first, then prefill from the deepest job to the shallowest."""

from typing import NamedTuple

from torch import Tensor

from modelserver.engine.sequence import Sequence

UNSTEERED = -1
"""The last row of the steering vectors, which stays zero."""


class Inputs(NamedTuple):
    """One integer for each token."""

    tokens: Tensor
    positions: Tensor
    rows: Tensor
    cells: Tensor
    history: Tensor
    """How many cells of its row it sees from the start. A branch's token also sees its own branch."""
    pushes: Tensor
    """The row whose steering vectors it takes."""


class Span(NamedTuple):
    """One sequence's tokens in a step."""

    start: int
    stop: int
    row: int
    length: int
    """The cells of the row that are filled once the step has run."""


class Tap(NamedTuple):
    sequence: Sequence
    cell: int | None
    """None for a reply's newest token."""
    token: int
    """Its place in the batch."""


class Batch:
    def __init__(self, decoding: list[Sequence], prefilling: list[tuple[Sequence, int]], layers: int) -> None:
        self.decoding = len(decoding)
        self.steered = {layer for each in decoding for layer in each.job.steering}
        self.taps = [Tap(each, None, place) for place, each in enumerate(decoding) if each.averaging]
        self.widths = [len(decoding)] * (layers if decoding else prefilling[0][0].depth)
        """For each layer that runs, how many of the tokens still need it."""

        newest = [each.newest for each in decoding]
        tokens, positions = [token for token, _ in newest], [position for _, position in newest]
        rows, cells, history = [each.row for each in decoding], list(positions), [each + 1 for each in positions]
        pushes = list(rows)
        self.spans = [Span(place, place + 1, row, history[place]) for place, row in enumerate(rows)]
        for sequence, count in prefilling:
            start, stop, first = sequence.filled, sequence.filled + count, len(tokens)
            self.spans.append(Span(first, first + count, sequence.row, stop))
            self.taps += [Tap(sequence, cell, first + cell - start) for cell in sequence.taps if start <= cell < stop]
            self.widths[: sequence.depth] = [first + count] * sequence.depth
            tokens += sequence.tokens[start:stop]
            positions += sequence.positions[start:stop]
            rows += [sequence.row] * count
            cells += range(start, stop)
            history += sequence.history[start:stop]
            pushes += [UNSTEERED] * count
        self.columns = [tokens, positions, rows, cells, history, pushes]
        """In the order of `Inputs`."""

    def __len__(self) -> int:
        return self.spans[-1].stop
