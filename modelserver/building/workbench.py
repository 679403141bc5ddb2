"""What a build function is given, and what it hands back."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from torch import Tensor

from modelserver.building.cache import Cache, fingerprint
from modelserver.building.fluency import Fluency
from modelserver.building.judge import Judge
from modelserver.building.report import Section
from modelserver.engine.jobs import Job, Result
from modelserver.manifest import Attribute, Trait
lazy from modelserver.loading import LoadedModel


@dataclass
class Workbench:
    model: LoadedModel
    cache: Cache
    judge: Judge
    fluency: Fluency
    seed: int = 0
    size: float = 1.0
    """Scales every stage's number of samples."""

    def run(self, jobs: Sequence[Job], label: str) -> list[Result]:
        return self.cache.run(self.model, jobs, label)

    def scaled(self, count: int, least: int = 1) -> int:
        return max(least, round(count * self.size))

    def seed_for(self, *texts: str) -> int:
        """A seed that follows what is asked, so that a larger build repeats a smaller one's jobs."""
        return int(fingerprint([self.seed, texts])[:12], 16)

    def sample[Item](self, items: Sequence[Item], count: int, purpose: str) -> list[Item]:
        """Up to `count` items in a seeded order. A larger count extends a smaller one, so it reuses the cache."""
        return random.Random(f"{self.seed} {purpose}").sample(list(items), len(items))[:count]


@dataclass
class Part:
    """One reader's share of a pack."""

    section: dict[str, Any]
    """Stored in the manifest, so plain JSON without NaN."""
    tensors: dict[str, Tensor]
    report: list[Section]
    traits: list[Trait] = field(default_factory=list)
    attributes: list[Attribute] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)
    """Paragraphs for the report's summary."""
