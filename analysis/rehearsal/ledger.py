"""What the server acknowledged and told one simulated participant."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Outcome = Literal["completed", "left_early", "dropped_out", "failed"]
Wait = Literal["waiting_room", "page", "score", "first_token", "reply"]


class Span(NamedTuple):
    """On `time.monotonic`."""

    start: float
    end: float

    @property
    def seconds(self) -> float:
        return self.end - self.start


@dataclass
class Ledger:
    uid: str = ""
    outcome: Outcome = "failed"
    """`left_early` is any exit page but the completed one. `failed` is being stuck, for the reason in `problem`."""
    problem: str = ""
    code: str = ""
    """The completion code that the exit page showed."""
    answers: dict[tuple[int, str], list[str]] = field(default_factory=dict)
    """By visit and item, as posted."""
    prompts: list[str] = field(default_factory=list)
    messages: dict[tuple[int, str], str] = field(default_factory=dict)
    """By visit and key."""
    regenerations: int = 0
    replies: dict[int, str] = field(default_factory=dict)
    """By turn, the HTML of each reply that was reported as done."""
    waits: list[tuple[Wait, Span]] = field(default_factory=list)
    present: Span | None = None
    """From their first step until they left."""
    mishaps: Counter[str] = field(default_factory=Counter)
    """Counts of `reloads`, `double_submits`, `retried_requests`, `broken_streams`, `failed_turns` and `short_chats`."""
