"""In float32 the batching engine gives TransformerLens's greedy tokens and readings, whatever else it is doing."""

import os
import random
from dataclasses import replace
from functools import cache
from importlib.util import find_spec

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from modelserver.engine.batching import BatchingEngine, can_batch
from modelserver.engine.cache import Limits, plan_limits
from modelserver.engine.jobs import Branch, Job, JobError
from modelserver.engine.sampling_settings import Sampling
from modelserver.engine.self_check import SelfCheck, SelfCheckError
from modelserver.engine.sequence import Sequence
from modelserver.reference import ReferenceEngine
from tests.tiny_models import tiny_model, tiny_tokenizer

FAMILIES = ["llama", "qwen2", "qwen3", "mistral"]
LIMITS = Limits(capacity=3, context=320, stored_tokens=400, chunk=24, reading_rows=1)
GREEDY = Sampling(temperature=0, max_new_tokens=6)
GPU = [pytest.mark.gpu, pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")]
CPU = pytest.param({}, id="cpu")
CUDA = pytest.param({"device": "cuda"}, id="cuda", marks=GPU)
GRAPHS = pytest.param({"device": "cuda", "graphs": True}, id="graphs", marks=GPU)
INTERPRETED = pytest.param(
    {"graphs": True},
    id="interpreted",
    marks=pytest.mark.skipif(
        not (os.environ.get("TRITON_INTERPRET") and find_spec("triton")), reason="needs Triton's interpreter"
    ),
)


def tokens(count, seed):
    return random.Random(seed).choices(range(3, 400), k=count)


def push(seed):
    return {layer: 3 * torch.randn(32, generator=torch.Generator().manual_seed(seed + layer)) for layer in (1, 2)}


def turn(prompt, **changes):
    end = len(prompt)
    branches = {
        "age": Branch(end, [7, 8, 9, 10]),
        "gender": Branch(end, [7, 8, 11, 10]),
        "same": Branch(end, [7, 8, 11, 10]),
        "early": Branch(end // 2, [12]),
        "apart": Branch(0, [13, 14]),
    }
    return replace(
        Job(prompt, GREEDY, (3, 0, 2), branches, reply_mean=True, conversation="c", candidates=(4, 5)), **changes
    )


def reading(prompt, layers):
    return turn(prompt, sampling=None, layers=layers, reply_mean=False, candidates=())


def make_engine(family="llama", stop_tokens=(), graphs=False, device="cpu", shape=(), **limits):
    return BatchingEngine(tiny_model(family, **dict(shape)).to(device), stop_tokens, replace(LIMITS, **limits), graphs)


@cache
def reference(family):
    return ReferenceEngine(family, tiny_model(family), tiny_tokenizer(), ())


def run_one(engine, job):
    return dict(engine.run([job]))[0]


def finish(engine, *sequences):
    while not all(each.done for each in sequences):
        engine.step()
    return sequences[0]


def assert_same(actual, expected):
    assert actual.reply == expected.reply
    torch.testing.assert_close(vars(actual), vars(expected), atol=1e-4, rtol=0)


def assert_right(engine, jobs, family="llama"):
    results = dict(engine.run(jobs))
    assert sorted(results) == list(range(len(jobs)))
    for index, job in enumerate(jobs):
        assert_same(results[index], run_one(reference(family), job))


@pytest.mark.parametrize("where", [CPU, GRAPHS])
@pytest.mark.parametrize("family", FAMILIES)
def test_alone(family, where):
    assert_right(make_engine(family, **where), [turn(tokens(40, 0), steering=push(0))], family)


@pytest.mark.parametrize("where", [CPU, INTERPRETED, CUDA, GRAPHS])
@pytest.mark.parametrize("family", FAMILIES)
def test_in_a_mixed_batch(family, where):
    jobs = [
        turn(tokens(5, 1), steering=push(1), sampling=Sampling(temperature=0, max_new_tokens=20)),
        turn(tokens(260, 2)),
        reading(tokens(9, 3), (1,)),
        reading(tokens(7, 4), (0, 2)),
        Job([5], GREEDY, steering={3: push(2)[1]}),
        turn(tokens(30, 5), steering=push(3)),
        Job(tokens(17, 6), Sampling(seed=4, max_new_tokens=8, repetition_penalty=1.3)),
    ]
    assert_right(make_engine(family, **where), jobs, family)


@pytest.mark.parametrize("where", [CPU, GRAPHS])
@pytest.mark.parametrize("family", FAMILIES)
def test_a_plain_request_after_a_steered_one_reads_a_clean_history(family, where):
    engine, prompt = make_engine(family, **where), tokens(100, 0)
    steered = run_one(engine, turn(prompt, steering=push(0)))
    assert steered.reply != run_one(reference(family), turn(prompt)).reply
    for job, cached in [(turn(prompt + steered.reply + [9]), 100), (turn(prompt), 99)]:
        sequence = finish(engine, engine.submit(job))
        assert sequence.cached == cached
        assert_same(sequence.result, run_one(reference(family), job))


@pytest.mark.parametrize("where", [CPU, GRAPHS])
@pytest.mark.parametrize("family", FAMILIES)
def test_the_next_turn_before_and_after_eviction(family, where):
    engine, prompt = make_engine(family, stored_tokens=80, **where), tokens(40, 0)
    second = turn(prompt + run_one(engine, turn(prompt)).reply + tokens(4, 1))
    expected = run_one(reference(family), second)
    for other_tokens, cached in [(1, 45), (60, 20), (200, 0)]:
        run_one(engine, reading(tokens(other_tokens, other_tokens + 1), (3,)))
        sequence = finish(engine, engine.submit(second))
        assert sequence.cached == cached
        assert_same(sequence.result, expected)


def test_a_shallow_reading_is_not_reused_by_a_deeper_job():
    engine, prompt = make_engine(), tokens(30, 0)
    jobs = [reading(prompt, (0,)), turn(prompt), reading(prompt, (2,))]
    assert [finish(engine, engine.submit(job)).cached for job in jobs] == [0, 0, 29]


@pytest.mark.parametrize("where", [CPU, GRAPHS])
@settings(max_examples=15, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 30), st.integers(1, 12), st.integers(0, 4)), min_size=2, max_size=6),
    st.integers(1, 40),
)
def test_any_mix_of_jobs_on_a_small_cache(where, shapes, chunk):
    jobs = []
    for shared, own, kind in shapes:
        prompt = tokens(30, 0)[:shared] + tokens(own, own)
        reply = Job(prompt, GREEDY, steering=push(own) if kind == 4 else {}, conversation="c")
        jobs.append(reading(prompt, (kind,)) if kind < 3 else reply)
    assert_right(make_engine("mistral", chunk=chunk, stored_tokens=45, **where), jobs, "mistral")


@pytest.mark.parametrize("where", [CPU, INTERPRETED, GRAPHS])
def test_long_chunks_and_three_query_heads_to_a_key_head(where):
    shape = {"hidden_size": 48, "num_attention_heads": 6, "head_dim": 24}
    short = Sampling(temperature=0, max_new_tokens=2)
    jobs = [turn(tokens(count, count), sampling=short) for count in (3, 70, 150)]
    results = dict(make_engine(chunk=200, shape=shape, **where).run(jobs))
    expected = ReferenceEngine("llama", tiny_model(**shape), tiny_tokenizer(), ())
    for index, job in enumerate(jobs):
        assert_same(results[index], run_one(expected, job))


def test_the_unfused_attention_of_bfloat16_processors():
    engine = make_engine("mistral")
    engine.runner.fused = False
    assert_right(engine, [turn(tokens(count, count)) for count in (3, 5, 70)], "mistral")


def test_jobs_that_arrive_together_prefill_their_shared_prefix_once():
    engine = make_engine(chunk=200)
    sequences = [engine.submit(Job([*tokens(40, 0), last, 3], GREEDY)) for last in (5, 6, 7)]
    finish(engine, *sequences)
    assert [each.cached for each in sequences] == [0, 40, 40]


def test_a_reading_runs_only_the_layers_that_it_needs():
    engine, ran = make_engine(), []
    for layer, block in enumerate(engine.runner.blocks):
        block.register_forward_hook(lambda *_, layer=layer: ran.append(layer))
    engine.runner.head = lambda hidden: ran.append("head")
    run_one(engine, Job(tokens(9, 0), layers=(1,)))
    assert ran == [0, 1]


def test_a_score_passes_a_full_batch_and_a_queue():
    engine = make_engine()
    replies = [engine.submit(Job(tokens(60, seed), Sampling(max_new_tokens=99))) for seed in range(9)]
    while not replies[2].result.reply:
        engine.step()
    score = engine.submit(Job(tokens(20, 9), layers=(1,)), urgent=True)
    engine.step()
    assert (score.done, [each.done for each in replies]) == (True, [False] * 9)


def test_a_stop_token_ends_the_reply_and_stays_out_of_its_mean():
    job = turn(tokens(12, 0))
    three = run_one(make_engine(), replace(job, sampling=Sampling(temperature=0, max_new_tokens=3)))
    engine = make_engine(stop_tokens=[run_one(make_engine(), job).reply[3]])
    sequence = finish(engine, engine.submit(job))
    assert sequence.stop == "end"
    assert_same(sequence.result, three)


@pytest.mark.parametrize("where", [CPU, GRAPHS])
def test_a_job_may_fill_the_context_but_not_pass_it(where):
    engine = make_engine(context=46, **where)
    assert_right(engine, [Job(tokens(40, 0), GREEDY, (1,), reply_mean=True)])
    with pytest.raises(JobError, match="needs 47 tokens") as refusal:
        engine.submit(Job(tokens(41, 0), GREEDY))
    assert refusal.value.reason == "too_long"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.builds(Branch, st.integers(0, 3), st.lists(st.integers(3, 4), min_size=1, max_size=4)), max_size=5))
def test_a_jobs_size_is_the_cells_that_it_takes(branches):
    job = Job([3, 4, 3], layers=(0,), branches={str(name): branch for name, branch in enumerate(branches)})
    assert job.size == len(Sequence(job, layers=4).tokens)


@pytest.mark.parametrize(
    "job",
    [
        Job([], GREEDY),
        Job([400], GREEDY),
        Job([3]),
        Job([3], layers=(4,)),
        Job([3], layers=(0,), reply_mean=True),
        Job([3], layers=(0,), branches={"late": Branch(2, [3])}),
        Job([3], GREEDY, steering={0: torch.zeros(31)}),
    ],
)
def test_a_malformed_job_is_refused(job):
    with pytest.raises(JobError, match=r"^The job"):
        make_engine().submit(job)


@pytest.mark.parametrize("where", [CPU, INTERPRETED, CUDA, GRAPHS])
def test_a_job_that_overflows_harms_neither_its_neighbour_nor_its_rows_next_job(where):
    engine = make_engine(**where)
    broken = engine.submit(Job(tokens(20, 0), GREEDY, steering={0: torch.full((32,), torch.nan)}))
    assert_right(engine, [turn(tokens(3, 1))])
    assert broken.error.reason == "error"
    assert_right(engine, [Job(tokens(2, 2), GREEDY), Job(tokens(22, 3), GREEDY)])


def test_running_out_of_memory_fails_only_the_job_that_does():
    engine = make_engine()

    def exhaust(module, inputs):
        if (inputs[0] == 399).any():
            raise torch.OutOfMemoryError

    engine.runner.model.model.embed_tokens.register_forward_pre_hook(exhaust)
    job = Job([5, 6, 7], GREEDY)
    neighbour = engine.submit(job)
    engine.step()
    greedy_for_memory = engine.submit(Job([399, 3], GREEDY))
    assert_same(finish(engine, neighbour).result, run_one(reference("llama"), job))
    assert greedy_for_memory.error.reason == "out_of_memory"


def test_run_takes_jobs_lazily_and_cancels_the_rest_when_closed():
    engine = make_engine()
    jobs = (Job(tokens(5, seed), GREEDY) for seed in range(100))
    results = engine.run(jobs)
    next(results)
    results.close()
    assert (len(list(jobs)), engine.scheduler.running, engine.scheduler.waiting) == (94, [], [])


@pytest.mark.parametrize("where", [CPU, CUDA, GRAPHS])
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_the_self_check_catches_a_wrong_fast_path(dtype, where):
    model = tiny_model().to(where.get("device", "cpu"), dtype)
    check = SelfCheck(model, tokens(20, 0))
    engine = BatchingEngine(model, (), LIMITS, graphs="graphs" in where)
    check.verify(engine)
    with torch.inference_mode():
        engine.runner.sin.neg_()
    with pytest.raises(SelfCheckError, match="away from a plain forward pass"):
        check.verify(engine)


def test_the_cache_is_sized_from_free_gpu_memory(monkeypatch):
    shape = {"num_hidden_layers": 28, "num_key_value_heads": 8, "head_dim": 128, "max_position_embeddings": 131072}
    config = tiny_model().config
    config.update(shape)
    model = type("OnGpu", (), {"config": config, "dtype": torch.bfloat16, "device": torch.device("cuda")})
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda device: (17 << 30, 24 << 30))
    assert plan_limits(model) == Limits(capacity=17, context=4096, stored_tokens=41311, chunk=1024, reading_rows=4)
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda device: (1 << 30, 8 << 30))
    with pytest.raises(MemoryError, match="Use a larger GPU"):
        plan_limits(model)


def test_rotations_that_depend_on_length_are_not_batched():
    dynamic = tiny_model(rope_parameters={"rope_type": "dynamic", "factor": 2.0, "rope_theta": 1e4})
    assert [can_batch(each.config) for each in (tiny_model(), dynamic, tiny_model("gpt2"))] == [True, False, False]
