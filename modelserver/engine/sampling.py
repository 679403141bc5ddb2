"""Pick each sequence's next token with its own settings and its own random numbers."""

import torch
from torch import Tensor

from modelserver.engine.sequence import Sequence


def sample(logits: Tensor, sequences: list[Sequence]) -> list[int | None]:
    """Return a token for each row of [sequences, vocabulary], or None where the logits are not finite."""
    logits = logits.float()
    settings = [each.job.sampling for each in sequences if each.job.sampling]
    for row, (sequence, setting) in enumerate(zip(sequences, settings, strict=True)):
        if setting.repetition_penalty != 1 and sequence.result.reply:
            used = logits[row, sequence.result.reply]
            penalty = setting.repetition_penalty
            logits[row, sequence.result.reply] = torch.where(used > 0, used / penalty, used * penalty)

    highest, likeliest = logits.max(dim=1, keepdim=True)
    # Each `tolist` waits for a GPU, so one fetches both the likeliest tokens and which rows are broken.
    found = likeliest.where(highest.abs() < torch.inf, -1).flatten().tolist()
    tokens: list[int | None] = [None if token < 0 else token for token in found]
    if rows := [row for row, setting in enumerate(settings) if found[row] >= 0 and setting.temperature]:
        temperatures = logits.new_tensor([[max(settings[row].temperature, 1e-6)] for row in rows])
        probabilities = logits[rows].sub_(highest[rows]).div_(temperatures).softmax(dim=1)
        drawn = _draw(probabilities, [settings[row].top_p for row in rows], [sequences[row] for row in rows])
        for row, token in zip(rows, drawn, strict=True):
            tokens[row] = token
    return tokens


def _draw(probabilities: Tensor, top_p: list[float], sequences: list[Sequence]) -> list[int]:
    """Nucleus sampling by rejection, which is exact and spares sorting the vocabulary.

    A token is in the nucleus if the likelier tokens add up to less than top_p. If a drawn token is not, neither is
    any less likely one, so the next draw is among the likelier tokens only.
    """
    totals = probabilities.cumsum(dim=1)
    points = totals.new_tensor([[1 - each.random.random()] for each in sequences]) * totals[:, -1:]
    drawn = torch.searchsorted(totals, points)
    likelier = (probabilities - probabilities.gather(1, drawn)).sign_().clamp_(min=0).mul_(probabilities)
    tokens: list[int] = drawn.flatten().tolist()
    masses = likelier.sum(dim=1).tolist()
    if again := [row for row, mass in enumerate(masses) if mass >= top_p[row]]:
        redrawn = _draw(likelier[again], [top_p[row] for row in again], [sequences[row] for row in again])
        for row, token in zip(again, redrawn, strict=True):
            tokens[row] = token
    return tokens
