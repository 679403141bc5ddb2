"""Every word that the platform says to a participant, and a study's replacements for them."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from modelserver.manifest import Attribute, Manifest, Trait
from participants.protocol.loader import read_tree

PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Words(dict[str, str]):
    def say(self, key: str, **values: Any) -> str:
        return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), self[key])

    def trait(self, trait: Trait) -> Trait:
        key = f"trait.{trait.name}"
        poles = {
            end: getattr(trait, end).model_copy(
                update={"label": self[f"{key}.{end}"], "description": self[f"{key}.{end}.description"]}
            )
            for end in ("high", "low")
        }
        return trait.model_copy(update={"description": self[key], **poles})

    def attribute(self, attribute: Attribute) -> Attribute:
        key = f"attribute.{attribute.name}"
        classes = {name: self[f"{key}.{name}"] for name in attribute.classes}
        return attribute.model_copy(update={"label": self[key], "classes": classes})


@cache
def platform_words() -> Words:
    return Words(read_tree(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"), "words.yaml"))


def default_words(manifest: Manifest | None) -> Words:
    """The platform's words, and the pack's names for its traits and attributes."""
    words = Words(platform_words())
    for trait in manifest.traits if manifest else ():
        words[f"trait.{trait.name}"] = trait.description
        for end, pole in (("high", trait.high), ("low", trait.low)):
            words[f"trait.{trait.name}.{end}"] = pole.label
            words[f"trait.{trait.name}.{end}.description"] = pole.description
    for attribute in manifest.attributes if manifest else ():
        words[f"attribute.{attribute.name}"] = attribute.label
        words.update({f"attribute.{attribute.name}.{name}": label for name, label in attribute.classes.items()})
    return words
