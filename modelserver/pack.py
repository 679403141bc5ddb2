"""A pack as a model worker holds it: the manifest, and the readers that its weights make."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import safetensors.torch
from torch import Tensor

from modelserver.manifest import MANIFEST, REPORT, WEIGHTS, Manifest, PackError, find_pack, pack_hash, read_manifest
from modelserver.persona.read import PersonaReader
lazy from modelserver.loading import LoadedModel, load_model
lazy from modelserver.probes.read import UserReader


@dataclass(frozen=True)
class Pack:
    manifest: Manifest
    hash: str
    persona: PersonaReader | None
    user: UserReader | None

    def check_model(self, model: LoadedModel) -> None:
        """Refuse any model but the one that was measured: the same vectors mean something else in another."""
        for what, built, loaded in [
            ("model", self.manifest.model, model.name),
            ("revision", self.manifest.revision, model.revision),
            ("chat template", self.manifest.chat_template_sha256, model.chat_template_sha256),
        ]:
            if built != loaded:
                raise PackError(
                    f'Pack "{self.manifest.name}" was built for {what} {built}, but {loaded} is loaded. '
                    "Load that one, or run build_pack for this one."
                )


def load_pack(name_or_folder: str | Path) -> Pack:
    folder = find_pack(name_or_folder)
    manifest, identity = read_manifest(folder)
    try:
        weights = (folder / WEIGHTS).read_bytes()
    except OSError as error:
        raise PackError(f"Cannot read {folder / WEIGHTS}: {error.strerror}. Copy the whole pack again.") from error
    if hashlib.sha256(weights).hexdigest() != manifest.weights_sha256:
        raise PackError(f"{folder / WEIGHTS} is not the file that {MANIFEST} describes. Copy or build the pack again.")
    tensors, sections = safetensors.torch.load(weights), manifest.sections
    persona = PersonaReader(sections["persona"], tensors) if "persona" in sections else None
    user = None
    if "probes" in sections:
        user = UserReader(sections["probes"], tensors)
    return Pack(manifest, identity, persona, user)


def load_pack_and_model(name_or_folder: str | Path) -> tuple[Pack, LoadedModel]:
    pack = load_pack(name_or_folder)
    model = open_model(pack.manifest.model, pack.manifest.revision)
    pack.check_model(model)
    return pack, model


def open_model(name: str, revision: str | None = None) -> LoadedModel:
    try:
        return load_model(name, revision)
    except (OSError, ValueError) as error:
        raise PackError(f'Cannot load the model "{name}": {error}') from error


def save_pack(folder: Path, fields: Mapping[str, Any], tensors: Mapping[str, Tensor], report: str) -> str:
    """Write a pack from its manifest's fields, less the weights' hash, and return the pack's hash."""
    weights = safetensors.torch.save({name: tensor.contiguous().clone() for name, tensor in tensors.items()})
    manifest = Manifest(**fields, weights_sha256=hashlib.sha256(weights).hexdigest())
    stored = json.dumps(manifest.model_dump(), indent=1, allow_nan=False) + "\n"
    folder.mkdir(parents=True, exist_ok=True)
    # The manifest goes last: after a crash, the old one fails the check of its weights.
    for name, content in [(WEIGHTS, weights), (REPORT, report.encode()), (MANIFEST, stored.encode())]:
        partial = folder / f"{name}.partial"
        partial.write_bytes(content)
        partial.replace(folder / name)
    return pack_hash(json.loads(stored))
