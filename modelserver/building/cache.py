"""Finished work, kept on disk under a hash of what was asked, so that a build resumes and a refit runs no model."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import platformdirs
import safetensors.torch
import torch

from modelserver.building.progress import progress
from modelserver.engine.jobs import Job, Result
lazy from modelserver.loading import LoadedModel

BRANCH = "branch."
DEFAULT_FOLDER = platformdirs.user_cache_path("studyplatform") / "builds"


def fingerprint(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def model_identity(name: str) -> str:
    """A model's name. A folder has no revision, so its files' sizes and times tell when it holds another model."""
    if not Path(name).is_dir():
        return name
    files = sorted((path.name, path.stat().st_size, path.stat().st_mtime) for path in Path(name).iterdir())
    return fingerprint([name, files])


class Cache:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._db = sqlite3.connect(folder / "work.sqlite3", isolation_level=None, timeout=60)
        self._db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE IF NOT EXISTS work (key TEXT PRIMARY KEY, value BLOB NOT NULL)"
        )

    def run(self, model: LoadedModel, jobs: Sequence[Job], label: str) -> list[Result]:
        """Return each job's result, running only the jobs that were never finished."""
        name = model_identity(model.name)
        keys = [fingerprint([name, model.revision, _describe(job)]) for job in jobs]

        def compute(missing: list[Job]) -> Iterable[tuple[int, bytes]]:
            return ((index, _dump(result)) for index, result in model.engine.run(missing))

        return [_load(stored) for stored in self._fill(keys, jobs, compute, label, _tokens)]

    def remember[Item](
        self, maker: Any, items: Sequence[Item], compute: Callable[[list[Item]], Iterable[tuple[int, Any]]], label: str
    ) -> list[Any]:
        """Like `run`, for JSON items and answers. `compute` yields (index, answer) in any order."""
        keys = [fingerprint([maker, item]) for item in items]

        def encoded(missing: list[Item]) -> Iterable[tuple[int, bytes]]:
            return ((index, json.dumps(answer).encode()) for index, answer in compute(missing))

        return [json.loads(stored) for stored in self._fill(keys, items, encoded, label, lambda item: 1)]

    def _fill[Item](
        self,
        keys: list[str],
        items: Sequence[Item],
        compute: Callable[[list[Item]], Iterable[tuple[int, bytes]]],
        label: str,
        cost: Callable[[Item], int],
    ) -> Iterable[bytes]:
        missing = {
            key: item
            for key, item in zip(keys, items, strict=True)
            if not self._db.execute("SELECT 1 FROM work WHERE key = ?", [key]).fetchone()
        }
        if missing:
            missing_keys, work = list(missing), list(missing.values())
            with progress(f"{label} ({len(work)} of {len(set(keys))} to do)", sum(map(cost, work))) as advance:
                for index, value in compute(work):
                    self._db.execute("INSERT OR REPLACE INTO work VALUES (?, ?)", [missing_keys[index], value])
                    advance(cost(work[index]))
        return (self._db.execute("SELECT value FROM work WHERE key = ?", [key]).fetchone()[0] for key in keys)


def _describe(job: Job) -> list[Any]:
    # Rounded, because a refit with another thread count moves a vector's last bits.
    steering = {layer: hashlib.sha256(_coarse(vector)).hexdigest() for layer, vector in job.steering.items()}
    branches = {name: [branch.at, branch.tokens] for name, branch in job.branches.items()}
    sampling = job.sampling and job.sampling.model_dump()
    return [job.prompt, sampling, job.layers, branches, job.reply_mean, steering, *job.candidates]


def _coarse(vector: torch.Tensor) -> bytes:
    return vector.detach().cpu().bfloat16().float().numpy().tobytes()


def _tokens(job: Job) -> int:
    branches = sum(len(branch.tokens) for branch in job.branches.values())
    return len(job.prompt) + branches + (job.sampling.max_new_tokens if job.sampling else 0)


def _dump(result: Result) -> bytes:
    activations = {"last": result.last, "reply_mean": result.reply_mean, "logprobs": result.logprobs}
    activations |= {BRANCH + name: values for name, values in result.branches.items()}
    tensors = {name: _smallest(values) for name, values in activations.items() if values is not None}
    return safetensors.torch.save({"reply": torch.tensor(result.reply, dtype=torch.int32), **tensors})


def _smallest(values: torch.Tensor) -> torch.Tensor:
    """Halve the file where that loses nothing, as when the model runs in bfloat16."""
    half = values.bfloat16()
    return (half if torch.equal(half.float(), values) else values).contiguous().clone()


def _load(stored: bytes) -> Result:
    tensors = safetensors.torch.load(stored)
    reply = tensors.pop("reply").tolist()
    found = {name: values.float() for name, values in tensors.items()}
    branches = {name.removeprefix(BRANCH): values for name, values in found.items() if name.startswith(BRANCH)}
    return Result(
        last=found.get("last"),
        branches=branches,
        reply=reply,
        reply_mean=found.get("reply_mean"),
        logprobs=found.get("logprobs"),
    )
