"""Persona vectors made elsewhere: a file for each trait, holding one tensor of layers by hidden size."""

import pickle
import re
from collections.abc import Sequence
from pathlib import Path

import safetensors.torch
import torch
from safetensors import SafetensorError
from torch import Tensor

from modelserver.manifest import PackError

SUFFIXES = (".pt", ".pth", ".safetensors")
LARGEST_FILE = 64 * 2**20


def read_vectors(folder: Path, traits: Sequence[str], layers: int, hidden: int) -> Tensor:
    """[traits, layers, hidden], with zeros for the last blocks if the files stop short of them."""
    if not folder.is_dir():
        raise PackError(f"{folder} is not a folder. Give the folder that holds a file such as {traits[0]}.pt.")
    return torch.stack([_fitted(_find(folder, trait), layers, hidden) for trait in traits])


def _find(folder: Path, trait: str) -> Path:
    name = re.compile(rf"{trait}(_persona_vector)?", re.IGNORECASE)
    found = [path for path in sorted(folder.iterdir()) if path.suffix.lower() in SUFFIXES and name.fullmatch(path.stem)]
    if not found:
        raise PackError(
            f"{folder} has no {trait}.pt or {trait}.safetensors. Add one, or leave the trait out of --traits."
        )
    if len(found) > 1:
        raise PackError(f"Both {found[0]} and {found[1]} are named for {trait}. Keep one.")
    return found[0]


def _load(path: Path) -> Tensor:
    if path.stat().st_size > LARGEST_FILE:
        raise PackError(f"{path} is larger than 64 MB, so it is not one trait's vectors.")
    content: object
    try:
        if path.suffix.lower() == ".safetensors":
            content = safetensors.torch.load_file(path)
        else:
            content = torch.load(path, map_location="cpu", weights_only=True)
    except (pickle.UnpicklingError, SafetensorError, RuntimeError, EOFError, LookupError, ValueError, OSError) as error:
        raise PackError(f"{path} is damaged, or holds more than tensors. Pickled code is never run.") from error
    if isinstance(content, dict) and len(content) == 1:
        (content,) = content.values()
    if not isinstance(content, Tensor) or content.ndim != 2:
        raise PackError(f"{path} must hold one tensor of layers by hidden size.")
    return content.detach().float()


def _fitted(path: Path, layers: int, hidden: int) -> Tensor:
    vectors = _load(path)
    rows, width = vectors.shape
    if width != hidden or not 0.75 * layers <= rows <= layers + 1:
        raise PackError(
            f"{path} is {rows} by {width}, but the model has {layers} layers of {hidden}. "
            "Build with the model that the vectors came from."
        )
    if not vectors.isfinite().all() or not vectors.any():
        raise PackError(f"{path} holds only zeros, or values that are not numbers. Make the vector again.")
    # One row too many is the embedding, as in transformers' hidden_states. The first paper's files hold 26 of 28.
    return vectors[1:] if rows > layers else torch.nn.functional.pad(vectors, (0, 0, 0, layers - rows))
