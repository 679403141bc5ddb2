"""Load a model, give it the engine that suits it, and check that engine against a plain forward pass."""

import hashlib
import logging
import os
import shutil
import sysconfig
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer
from transformers.utils import cached_file

from modelserver.chat import Chat
from modelserver.contracts import Message
from modelserver.engine.base import Engine
from modelserver.engine.batching import BatchingEngine, can_batch
from modelserver.engine.products import fastest_dtype
from modelserver.engine.self_check import SelfCheck
lazy from modelserver.reference import ReferenceEngine  # TransformerLens takes seconds to import

logger = logging.getLogger(__name__)

GRAPHS_VARIABLE = "STUDYPLATFORM_CUDA_GRAPHS"


@dataclass
class LoadedModel:
    engine: Engine
    chat: Chat
    name: str
    revision: str
    """The model repository's commit, or a hash of a folder's files."""

    @property
    def layers(self) -> int:
        return self.engine.layers

    @property
    def hidden(self) -> int:
        return self.engine.hidden

    @property
    def chat_template_sha256(self) -> str:
        return self.chat.template_sha256


def load_model(
    name_or_folder: str | Path,
    revision: str | None = None,
    dtype: torch.dtype | str | None = None,
    device: torch.device | str | None = None,
) -> LoadedModel:
    """By default: on a GPU if there is one, in the fastest dtype that the hardware has."""
    name = str(name_or_folder)
    device = torch.device(device or ("cuda" if torch.cuda.is_available() else "cpu"))
    revision = identify(name, revision)
    chat = Chat(AutoTokenizer.from_pretrained(name, revision=revision))
    model = AutoModelForCausalLM.from_pretrained(name, revision=revision, dtype=dtype or fastest_dtype(device))
    model = model.to(device).eval().requires_grad_(False)
    stop_tokens = _stop_tokens(model, chat)
    if not can_batch(model.config):
        return LoadedModel(ReferenceEngine(name, model, chat.tokenizer, stop_tokens), chat, name, revision)
    check = SelfCheck(model, chat.encode([Message(role="user", content="What should I cook tonight?")], True))
    engine = BatchingEngine(model, stop_tokens, graphs=uses_graphs(device))
    check.verify(engine)
    return LoadedModel(engine, chat, name, revision)


def uses_graphs(device: torch.device) -> bool:
    if device.type != "cuda" or os.environ.get(GRAPHS_VARIABLE, "").lower() not in {"1", "true", "yes", "on"}:
        return False
    needs = {
        "a GPU from Ampere on": torch.cuda.get_device_capability(device) >= (8, 0),
        "Triton": find_spec("triton"),
        "a C compiler": os.environ.get("CC") or shutil.which("gcc") or shutil.which("clang"),
        "Python's headers": Path(sysconfig.get_path("include"), "Python.h").exists(),
    }
    if missing := [name for name, found in needs.items() if not found]:
        logger.warning("The model runs several times slower without CUDA graphs, which need %s.", " and ".join(missing))
    return not missing


def identify(name: str, revision: str | None = None) -> str:
    """Name exactly the weights that will be loaded, so that a pack notices when they have changed."""
    if not Path(name).is_dir():
        # The hub's cache keeps each commit's files in a folder named after it.
        return Path(cached_file(name, "config.json", revision=revision)).parent.name
    digest = hashlib.sha256()
    for pattern in ("config.json", "tokenizer.json", "*.safetensors", "*.bin"):
        for path in sorted(Path(name).glob(pattern)):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return f"local-{digest.hexdigest()[:16]}"


def _stop_tokens(model: Any, chat: Chat) -> set[int]:
    listed = model.generation_config.eos_token_id
    tokens = {*(listed if isinstance(listed, list) else [listed]), chat.tokenizer.eos_token_id, *chat.end_of_turn()}
    return tokens - {None}
