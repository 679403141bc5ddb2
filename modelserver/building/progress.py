"""Progress with time left, on standard error: a bar in a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import Progress

SECONDS_BETWEEN_LINES = 20


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def progress_line(label: str, done: float, total: float, elapsed: float) -> str:
    left = timedelta(seconds=round(elapsed * (total - done) / done))
    return f"{label}: {done / total:.0%}, {left} left"


@contextmanager
def progress(label: str, total: float) -> Iterator[Callable[[float], None]]:
    """Yield a function that takes the amount of work just done."""
    console = Console(stderr=True)
    started = last_line = time.monotonic()
    done = 0.0
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=total)

        def advance(amount: float) -> None:
            nonlocal done, last_line
            done += amount
            bar.advance(task, amount)
            now = time.monotonic()
            if bar.disable and done and now - last_line >= SECONDS_BETWEEN_LINES:
                last_line = now
                say(progress_line(label, done, total, now - started))

        yield advance
    say(f"{label}: done in {timedelta(seconds=round(time.monotonic() - started))}")
