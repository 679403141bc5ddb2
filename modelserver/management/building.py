"""The options that the commands which build instruments share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path


def within(kind: type[int] | type[float], low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        value = kind(text)
        if not low <= value <= high:
            raise ArgumentTypeError(f"give a number from {low} to {high}, not {text}")
        return value

    return number


def add_model_options(parser: ArgumentParser, role: str) -> None:
    """`role` is "writer" or "judge"."""
    parser.add_argument(f"--{role}", metavar="MODEL", help=f"The {role}. Default: a local model that needs no key.")
    parser.add_argument(
        f"--{role}-url", metavar="URL", help="Its OpenAI-compatible service. The key is read from PACK_SERVICE_KEY."
    )


def add_resume_options(parser: ArgumentParser) -> None:
    parser.add_argument("--cache", type=Path, help="Where finished work is kept. Default: your user's cache folder.")
    parser.add_argument("--seed", type=within(int, 0, 2**31), default=0, help="Seeds every draw (default 0).")
