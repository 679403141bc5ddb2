"""The small declarative form behind `when` and `accept`. It compares values and runs no code."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator

from participants.protocol.base import OneOrMore, Spec


class Comparison(Spec):
    """Holds when every part given holds. A missing answer satisfies nothing."""

    any_of: Annotated[list[str], OneOrMore] = Field([], alias="is")
    """The value, or for a multiple choice one of its values, is in this list."""
    none_of: Annotated[list[str], OneOrMore] = Field([], alias="not")
    """The value is not in this list."""
    min: float | None = None
    """The number is at least this."""
    max: float | None = None
    """The number is at most this."""

    @model_validator(mode="after")
    def _says_something(self) -> Comparison:
        if not (self.any_of or self.none_of or self.numeric):
            raise ValueError("give a value, a list of values, or one of is, not, min and max")
        return self

    @property
    def numeric(self) -> bool:
        return self.min is not None or self.max is not None

    def holds(self, value: Any) -> bool:
        if value is None:
            return False
        values = value if isinstance(value, list) else [value]
        if self.any_of and not any(same(one, named) for one in values for named in self.any_of):
            return False
        if any(same(one, named) for one in values for named in self.none_of):
            return False
        return (self.min is None or value >= self.min) and (self.max is None or value <= self.max)


def same(value: Any, named: str) -> bool:
    if isinstance(value, str):
        return value.strip().casefold() == named.strip().casefold()
    try:
        return bool(value == float(named))
    except ValueError:
        return False


def _plain_values(rule: Any) -> Any:
    return {"is": rule} if isinstance(rule, str | list) else rule


Rule = Annotated[Comparison, BeforeValidator(_plain_values, json_schema_input_type=str | list[str] | Comparison)]
When = dict[str, Rule]
"""Factor or earlier item, to the rule that it must meet."""


def applies(when: When, facts: Mapping[str, Any]) -> bool:
    return all(rule.holds(facts.get(name)) for name, rule in when.items())
