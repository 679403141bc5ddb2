from dataclasses import replace
from types import SimpleNamespace

import pytest
import torch

from modelserver.building.cache import Cache
from modelserver.building.progress import progress_line
from modelserver.engine.jobs import Branch, Job, Result
from modelserver.engine.sampling_settings import Sampling


class Model:
    def __init__(self, name="model", revision="1", fail_after=None):
        self.name, self.revision, self.fail_after, self.ran = name, revision, fail_after, []
        self.engine = SimpleNamespace(run=self.run)

    def run(self, jobs):
        for index, job in reversed(list(enumerate(jobs))):
            if len(self.ran) == self.fail_after:
                raise KeyboardInterrupt
            self.ran.append(job.prompt[0])
            yield index, Result(torch.tensor([[1 / 3]]), {"a": torch.ones(1, 1)}, job.prompt, logprobs=torch.zeros(2))


def test_an_interrupted_build_resumes_where_it_stopped(tmp_path):
    jobs = [Job([number]) for number in (0, 1, 2, 3, 0)]
    with pytest.raises(KeyboardInterrupt):
        Cache(tmp_path).run(Model(fail_after=2), jobs, "Reading")
    results = Cache(tmp_path).run(model := Model(), jobs, "Reading")
    assert model.ran == [1, 0]
    assert [result.reply for result in results] == [[0], [1], [2], [3], [0]]


def test_results_come_back_exactly(tmp_path):
    (result,) = Cache(tmp_path).run(Model(), [Job([7])], "Reading")
    assert torch.equal(result.last, torch.tensor([[1 / 3]]))
    assert (result.branches["a"].dtype, result.reply_mean, result.logprobs.tolist()) == (torch.float32, None, [0, 0])


@pytest.mark.parametrize(
    "change",
    [
        {"sampling": Sampling(seed=1)},
        {"layers": (1,)},
        {"branches": {"a": Branch(1, [2])}},
        {"reply_mean": True},
        {"steering": {0: torch.full([2], 1.1)}},
        {"steering": {1: torch.ones(2)}},
        {"candidates": (3,)},
    ],
)
def test_a_different_job_is_run(tmp_path, change):
    job = Job([1], Sampling(), steering={0: torch.ones(2)})
    Cache(tmp_path).run(model := Model(), [job, replace(job, **change)], "Reading")
    assert model.ran == [1, 1]


def test_another_revision_or_a_rewritten_folder_is_another_model(tmp_path):
    cache, folder = Cache(tmp_path / "cache"), tmp_path / "model"
    folder.mkdir()
    for revision, weights in [("1", b"a"), ("2", b"a"), ("2", b"retrained")]:
        (folder / "weights").write_bytes(weights)
        cache.run(model := Model(str(folder), revision), [Job([1])], "Reading")
        assert model.ran == [1]


def test_progress_gives_the_time_left():
    assert progress_line("Reading", done=25, total=100, elapsed=30) == "Reading: 25%, 0:01:30 left"
