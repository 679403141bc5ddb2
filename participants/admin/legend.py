"""What the displays need in order to draw a pack's readings for a researcher."""

from typing import Any

from modelserver.manifest import Attribute, Trait
from participants.protocol.words import Words

WEAK_MARK = "*"


def legend(traits: list[Trait], attributes: list[Attribute], words: Words) -> dict[str, Any]:
    """Weak readings carry a mark in their labels, so it follows them into every chart and table."""
    described: dict[str, Any] = {"traits": [], "attributes": [], "words": words}
    for trait in traits:
        described["traits"].append(plain := trait.model_dump())
        for pole in ("high", "low") if trait.validity.weak else ():
            plain[pole]["label"] += WEAK_MARK
    for attribute in attributes:
        described["attributes"].append(plain := attribute.model_dump())
        plain["label"] += WEAK_MARK * attribute.validity.weak
    return described


def weak(traits: list[Trait], attributes: list[Attribute]) -> list[Trait | Attribute]:
    readings: list[Trait | Attribute] = [*traits, *attributes]
    return [one for one in readings if one.validity.weak]
