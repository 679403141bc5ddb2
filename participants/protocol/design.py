"""Factors, the cells and orders that they make, and the seeded sequence in which those are handed out."""

import itertools
import math
import random
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from participants.protocol.base import AnyCase, Level, Name, Spec

MAX_CELLS = 128
MAX_ORDERS = 720
MAX_PAIRINGS = 64
ONLY_CELL = "all"

Levels = dict[str, str]
Orders = dict[str, list[str]]


class Factor(Spec):
    levels: list[Level] = Field(min_length=2, max_length=32)
    """The values that this factor takes."""

    @model_validator(mode="after")
    def _distinct(self) -> Factor:
        if len({level.lower() for level in self.levels}) < len(self.levels):
            raise ValueError("a level is given twice")
        return self


class BetweenFactor(Factor):
    """Each participant gets one level. A plain list of levels is short for equal weights."""

    weights: list[Annotated[int, Field(ge=1, le=10)]] = []
    """How many participants each level gets, relative to the others."""

    @model_validator(mode="after")
    def _one_weight_each(self) -> BetweenFactor:
        if self.weights and len(self.weights) != len(self.levels):
            raise ValueError(f"there are {len(self.levels)} levels and {len(self.weights)} weights")
        return self

    def weight(self, level: str) -> int:
        return self.weights[self.levels.index(level)] // math.gcd(*self.weights) if self.weights else 1


class WithinFactor(Factor):
    """Each participant gets every level, in a `repeat` step. A plain list of levels is short for a Latin square."""

    order: Annotated[Literal["fixed", "random", "counterbalanced", "latin_square"], AnyCase] = "latin_square"
    """`counterbalanced` uses every order equally. In a Latin square each level follows each other equally often."""
    over: Name | None = None
    """Rotate this factor over another within factor with as many levels, as tasks over interfaces."""

    @property
    def order_count(self) -> int:
        n = len(self.levels)
        return {"counterbalanced": math.factorial(n), "latin_square": n * (1 + n % 2)}.get(self.order, 1)

    @property
    def rotations(self) -> list[list[str]]:
        """Orders that, between them, pair each level with each of its host's."""
        shifts = range(len(self.levels) if self.over and self.order != "fixed" else 1)
        return [self.levels[shift:] + self.levels[:shift] for shift in shifts]

    def orders(self) -> list[list[str]]:
        if self.order == "counterbalanced":
            return [list(order) for order in itertools.permutations(self.levels)]
        if self.order != "latin_square":
            return [self.levels]
        # Williams's design: 0, 1, n-1, 2, n-2, ... and its shifts; an odd n also needs their mirror images.
        n = len(self.levels)
        first = [(i + 1) // 2 if i % 2 else -(i // 2) for i in range(n)]
        rows = [[self.levels[(i + shift) % n] for i in first] for shift in range(n)]
        return rows + [row[::-1] for row in rows if n % 2]


def _plain_levels(factor: Any) -> Any:
    return {"levels": factor} if isinstance(factor, list) else factor


Between = Annotated[BetweenFactor, BeforeValidator(_plain_levels, json_schema_input_type=list[str] | BetweenFactor)]
Within = Annotated[WithinFactor, BeforeValidator(_plain_levels, json_schema_input_type=list[str] | WithinFactor)]


@dataclass(frozen=True)
class Cell:
    name: str
    levels: Levels
    weight: int


@dataclass(frozen=True)
class Design:
    between: dict[str, BetweenFactor]
    within: dict[str, WithinFactor]

    @property
    def factors(self) -> dict[str, Factor]:
        return {**self.between, **self.within}

    @cached_property
    def cells(self) -> dict[str, Cell]:
        cells = {}
        for combination in itertools.product(*(factor.levels for factor in self.between.values())):
            levels = dict(zip(self.between, combination, strict=True))
            name = "/".join(combination) or ONLY_CELL
            cells[name] = Cell(name, levels, math.prod(self.between[f].weight(level) for f, level in levels.items()))
        return cells

    @cached_property
    def orders(self) -> list[Orders]:
        """The orders that are balanced inside each cell. A random factor stands here in its listed order."""
        each = (factor.orders() for factor in self.within.values())
        return [dict(zip(self.within, combination, strict=True)) for combination in itertools.product(*each)]

    def draw(self, seed: str, number: int) -> tuple[Cell, Orders]:
        """The place with this number, from 0: permuted blocks of cells, and inside each cell, of orders."""
        block = [cell for cell in self.cells.values() for _ in range(cell.weight)]
        block_number, position = divmod(number, len(block))
        random.Random(f"{seed}/{block_number}").shuffle(block)
        cell = block[position]
        earlier_in_cell = block_number * cell.weight + block[:position].count(cell)
        order_block, order_position = divmod(earlier_in_cell, len(self.orders))
        orders = self._order_block(random.Random(f"{seed}/{cell.name}/{order_block}"))[order_position]
        shuffler = random.Random(f"{seed}/random/{number}")
        return cell, {
            name: shuffler.sample(order, len(order)) if self.within[name].order == "random" else order
            for name, order in orders.items()
        }

    def _order_block(self, shuffler: random.Random) -> list[Orders]:
        """Every combination once. Few studies fill such a block, so each factor's own orders also come in turn."""
        block: list[Orders] = [{}]
        for name, factor in self.within.items():
            own, size = shuffler.sample(factor.orders(), factor.order_count), len(block)
            cycle = math.lcm(size, len(own))
            block = [block[i % size] | {name: own[(i + i // cycle) % len(own)]} for i in range(size * len(own))]
        return block

    def passes(self, factor: str, orders: Orders) -> list[Levels]:
        """The within levels in force on each pass through a `repeat` of this factor, rotated factors included."""
        listed = self.within[factor].levels
        rotated = [name for name, other in self.within.items() if other.over == factor]
        return [
            {factor: level} | {name: orders[name][listed.index(level)] for name in rotated} for level in orders[factor]
        ]
