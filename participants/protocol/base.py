"""What every part of a study file shares: the base class, names, and the error that points at a line."""

import difflib
import re
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict

MAX_NAME = 64
SPSS_KEYWORDS = frozenset({"all", "and", "by", "eq", "ge", "gt", "le", "lt", "ne", "not", "or", "to", "with"})
MAX_PROBLEMS = 10


class StudyFileError(ValueError):
    """One or more problems in a file, each as (line, what is wrong)."""

    def __init__(self, problems: Iterable[tuple[int, str]], source: str = "study.yaml") -> None:
        self.problems = sorted(set(problems))[:MAX_PROBLEMS]
        self.source = source
        super().__init__("\n".join(f"{source} line {line}: {message}" for line, message in self.problems))


class Spec(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)


def suggest(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name."""
    names = list(known)
    if close := difflib.get_close_matches(name.lower(), names, n=1):
        return f'; did you mean "{close[0]}"?'
    return f"; choose from {', '.join(names[:20])}." if names else "; there are none."


def check_name(name: str) -> str:
    """Names become columns, so they follow the strictest reader of our exports, which is SPSS."""
    if not re.fullmatch(r"[A-Za-z]([A-Za-z0-9_]*[A-Za-z0-9])?", name):
        raise ValueError(f'"{name}" must start with a letter, hold only letters, digits and _, and not end with _')
    if name.lower() in SPSS_KEYWORDS:
        raise ValueError(f'"{name}" is a reserved word in SPSS; choose another name')
    if len(name) > MAX_NAME:
        raise ValueError(f'"{name}" has {len(name)} characters, and SPSS takes at most {MAX_NAME}')
    return name


def _check_level(level: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9]([A-Za-z0-9_]{0,30}[A-Za-z0-9])?", level) or level in ("by", "otherwise"):
        raise ValueError(f'level "{level}" must be up to 32 letters, digits and inner _, and not "by" or "otherwise"')
    return level


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _folded(value: Any) -> Any:
    if isinstance(value, list):
        return [_folded(entry) for entry in value]
    return value.strip().lower() if isinstance(value, str) else value


def _folded_type(value: Any) -> Any:
    return value | {"type": _folded(value["type"])} if isinstance(value, dict) and "type" in value else value


Name = Annotated[str, AfterValidator(check_name)]
Level = Annotated[str, AfterValidator(_check_level)]
OneOrMore = BeforeValidator(_listed)
"""Lets a list of one be written without brackets."""
AnyCase = BeforeValidator(_folded)
"""Lets a keyword be typed in any letter case."""
AnyCaseType = BeforeValidator(_folded_type)
"""The same for the `type` that picks a step's or an item's class."""
