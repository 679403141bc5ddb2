"""A pack's manifest, and where packs are found. Free of torch: web processes read manifests too."""

import hashlib
import json
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from modelserver.contracts import Contract

BUNDLED = Path(__file__).parent / "packs"
DEFAULT_PACK = "smollm2-360m"
MANIFEST, WEIGHTS, REPORT = "pack.json", "weights.safetensors", "report.html"


class PackError(ValueError):
    """A pack is missing, damaged, or made for another model."""


class Pole(Contract):
    label: str
    description: str
    category: Literal["positive", "negative", "neutral"]


class Validity(Contract):
    """One headline figure on held-out material, with its 95% interval."""

    measure: Literal["r2", "accuracy"]
    value: float
    low: float
    high: float
    above_chance: bool

    @property
    def weak(self) -> bool:
        return not self.above_chance or (self.measure == "r2" and self.value < 0.5)


class Trait(Contract):
    name: str
    description: str
    high: Pole
    low: Pole
    validity: Validity


class Attribute(Contract):
    name: str
    label: str
    classes: dict[str, str]
    """Class name to the words that participants see."""
    validity: Validity


class Manifest(Contract):
    format: Literal[1] = 1
    name: str
    model: str
    revision: str
    chat_template_sha256: str
    weights_sha256: str
    traits: list[Trait] = []
    attributes: list[Attribute] = []
    sections: dict[str, Any] = {}
    """Settings, provenance and figures, under the name of the reader that owns and validates them."""


def pack_hash(manifest: dict[str, Any]) -> str:
    """Identify a pack by its manifest as stored, which holds the weights' hash; later fields cannot change it."""
    return hashlib.sha256(json.dumps(manifest, sort_keys=True).encode()).hexdigest()[:16]


def find_pack(name_or_path: str | Path) -> Path:
    for folder in (Path(name_or_path), BUNDLED / name_or_path):
        if (folder / MANIFEST).is_file():
            return folder
    bundled = ", ".join(folder.name for folder in bundled_packs())
    raise PackError(f'No pack "{name_or_path}". Give a folder that holds {MANIFEST}, or one of: {bundled}.')


def bundled_packs() -> list[Path]:
    return sorted(path.parent for path in BUNDLED.glob(f"*/{MANIFEST}"))


def read_manifest(folder: Path) -> tuple[Manifest, str]:
    """Return a pack's manifest and its hash."""
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
        return Manifest.model_validate(stored), pack_hash(stored)
    except (OSError, json.JSONDecodeError, ValidationError) as error:
        raise PackError(f"{folder / MANIFEST} is not a pack manifest: {error}") from error
