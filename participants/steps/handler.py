"""What a step type must provide."""

from typing import Any, Final, Literal

from django.http import QueryDict

from participants.position import Position, Refusal
from participants.protocol.study import Exit

AGAIN: Final = "again"
Outcome = Exit | Literal["again"] | None
"""Leave by this exit, take the step once more, or go on."""


class Invalid(Exception):
    """A form with a problem in one or more fields."""

    def __init__(self, errors: dict[str, Refusal]) -> None:
        self.errors = errors


class Handler:
    """Its template is `participants/TYPE.html`. `begin` and `submit` run with the participant locked."""

    def begin(self, at: Position[Any]) -> None:
        pass

    def context(self, at: Position[Any], form: QueryDict | None, errors: dict[str, Refusal]) -> dict[str, Any]:
        """`form` is what was posted, when the page is shown again with `errors`."""
        return {}

    def submit(self, at: Position[Any], form: QueryDict) -> Outcome:
        raise NotImplementedError
