"""The top level of a study file."""

import math
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, field_validator

from modelserver.engine.sampling_settings import Sampling
from modelserver.manifest import DEFAULT_PACK
from participants.protocol.base import AnyCase, Name, OneOrMore, Spec, suggest
from participants.protocol.design import (
    MAX_CELLS,
    MAX_ORDERS,
    MAX_PAIRINGS,
    Between,
    BetweenFactor,
    Within,
    WithinFactor,
)
from participants.protocol.plan import Plan
from participants.protocol.steps import Reading

Device = Literal["desktop", "tablet", "phone"]
Exit = Literal[
    "completed",
    "no_consent",
    "screened_out",
    "failed_attention",
    "failed_comprehension",
    "incompatible_device",
    "full",
    "technical",
    "withdrawn",
]
EXITS: tuple[Exit, ...] = get_args(Exit)


class Recruitment(Spec):
    """Who may come, how many, and how they leave."""

    source: Annotated[Literal["prolific", "anonymous", "codes"], AnyCase] = "prolific"
    """Prolific's link, a plain link for anyone, or codes that the lab hands out."""
    secure_link: bool = False
    """Require and verify Prolific's signed link, which only some workspaces have."""
    codes: dict[Exit, Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{4,40}$")]] = {}
    """The completion code for each kind of exit. One left out is made up for the study and shown in the admin."""
    per_cell: int | None = Field(None, ge=1, le=100_000)
    """The target for each cell, times its weight. Once all are met, arrivals are told that the study is full."""
    abandon_minutes: float = Field(30, ge=5)
    """After this long without a sign of someone, their place is refilled. They can still return and finish."""
    devices: Annotated[list[Device], OneOrMore, AnyCase] = Field(list(get_args(Device)), min_length=1)
    """Others are turned away before consent."""
    at_once: int | None = Field(None, ge=1)
    """The most people in the study at one time. The default follows the model workers' capacity."""
    exit_after_failed_attention: int | None = Field(None, ge=1)
    """End the study after this many failed attention checks. Prolific rejects only for two or more."""
    retention_days: int = Field(180, ge=1)
    """Platform ids are erased this long after the study closes."""


class StudyFile(Spec):
    """One study: its design, its steps, its words and its analysis plan."""

    name: str = Field(pattern=r"^[a-z0-9][a-z0-9-]{0,49}$")
    """The study's part of its link, in small letters, digits and hyphens. Participants can see it."""
    title: str = Field(min_length=1, max_length=200)
    """Shown to participants."""
    language: str = Field("en", pattern=r"^[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*$")
    """The pages' language, for screen readers. Translate the words under `words`."""
    pack: str = DEFAULT_PACK
    """The name or hash of the pack that answers and is read."""
    sampling: Sampling = Sampling()
    """How replies are drawn."""
    readings: Annotated[list[Reading], OneOrMore, AnyCase] = []
    """Readings to compute in every arm, besides those that a display or a trait rating needs."""
    recruitment: Recruitment = Recruitment()
    """Entry, targets, completion codes and retention."""
    between: dict[Name, Between] = {}
    """Between-subject factors, which are crossed."""
    within: dict[Name, Within] = {}
    """Within-subject factors."""
    stratify: Annotated[list[Name], OneOrMore] = []
    """Balance the cells within each answer to these choice items, which come before the first step that differs."""
    steps: list[Any] = Field(min_length=1)
    """What participants do. In a step, any value can be `{by: FACTOR, LEVEL: value, ..., otherwise: value}`."""
    scales: dict[Name, Annotated[list[Name], Field(min_length=2)]] = {}
    """Each scale's name, and the items whose mean it is."""
    debrief: str = ""
    """Markdown shown at every exit after exposure. Needed with a sham, or with user readings that are hidden."""
    help: str = ""
    """Markdown behind every page's help link: crisis resources, and whom to contact. The default is general advice."""
    words: dict[str, str] = {}
    """Replacements for the platform's own words."""
    analysis: Plan | None = None
    """The analysis plan, frozen at launch."""

    @field_validator("between")
    @classmethod
    def _few_enough_cells(cls, between: dict[str, BetweenFactor]) -> dict[str, BetweenFactor]:
        if (cells := math.prod(len(factor.levels) for factor in between.values())) > MAX_CELLS:
            raise ValueError(f"these factors make {cells:,} cells, and the limit is {MAX_CELLS}")
        if math.prod(sum(map(factor.weight, factor.levels)) for factor in between.values()) > 10 * MAX_CELLS:
            raise ValueError(f"these weights make blocks of over {10 * MAX_CELLS} people; use smaller ones")
        return between

    @field_validator("within")
    @classmethod
    def _can_be_ordered(cls, within: dict[str, WithinFactor]) -> dict[str, WithinFactor]:
        if math.prod(factor.order_count for factor in within.values()) > MAX_ORDERS:
            raise ValueError(f"these factors make more than {MAX_ORDERS} orders; use latin_square or random")
        if math.prod(len(factor.rotations) for factor in within.values()) > MAX_PAIRINGS:
            raise ValueError(f"the rotated factors make more than {MAX_PAIRINGS} combinations of levels")
        hosts = {name: factor for name, factor in within.items() if not factor.over}
        for name, factor in within.items():
            if factor.over and factor.over not in hosts:
                raise ValueError(f'"{name}" cannot be rotated over "{factor.over}"{suggest(factor.over, hosts)}')
            if factor.over and len(factor.levels) != len(hosts[factor.over].levels):
                raise ValueError(f'"{name}" needs as many levels as "{factor.over}", over which it is rotated')
        return within
