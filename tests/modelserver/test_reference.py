from dataclasses import replace

import pytest
import torch
from transformers import AutoModelForCausalLM

from modelserver.contracts import Message
from modelserver.engine.jobs import Branch, Job
from modelserver.engine.sampling_settings import Sampling
from modelserver.loading import load_model
from modelserver.reference import ReferenceEngine
from tests.tiny_models import save_tiny_model, tiny_model

GREEDY = Sampling(temperature=0, max_new_tokens=5)


@pytest.fixture(scope="module")
def other_family(tmp_path_factory):
    return load_model(save_tiny_model(tmp_path_factory.mktemp("gpt2"), "gpt2"), dtype="float32", device="cpu")


def test_another_family_is_read_and_steered_as_plain_passes_are(other_family):
    plain, prompt, push = tiny_model("gpt2"), [5, 60, 7, 80, 9, 100], torch.linspace(-4, 4, 32)

    def layer_two(tokens):
        return plain(torch.tensor([tokens]), output_hidden_states=True).hidden_states[3][0]

    def steer(module, inputs, output):
        output[0, len(prompt) - 1 :] += push

    job = Job(prompt, GREEDY, (2,), {"cue": Branch(3, [11, 12])}, reply_mean=True, steering={1: push})
    result = dict(other_family.engine.run([job]))[0]
    assert (type(other_family.engine), other_family.engine.capacity) == (ReferenceEngine, 1)
    torch.testing.assert_close(result.last[0], layer_two(prompt)[-1], atol=1e-4, rtol=0)
    torch.testing.assert_close(result.branches["cue"][0], layer_two([5, 60, 7, 11, 12])[-1], atol=1e-4, rtol=0)
    plain.transformer.h[1].register_forward_hook(steer)
    assert result.reply == plain(torch.tensor([prompt + result.reply])).logits[0, 5:-1].argmax(dim=1).tolist()
    torch.testing.assert_close(result.reply_mean[0], layer_two(prompt + result.reply)[6:].mean(0), atol=1e-4, rtol=0)


def test_a_score_goes_in_between_two_tokens_of_a_reply(other_family):
    engine, job = other_family.engine, Job([5, 6, 7], GREEDY)
    expected = dict(engine.run([job]))[0].reply
    reply = engine.submit(job)
    engine.step()
    score = engine.submit(Job([8, 9], layers=(0,)), urgent=True)
    engine.step()
    assert (score.done, reply.result.reply) == (True, expected[:1])
    while not reply.done:
        engine.step()
    assert reply.result.reply == expected


def test_a_real_model_agrees_with_transformer_lens():
    model = load_model("HuggingFaceTB/SmolLM2-135M-Instruct", dtype="float32", device="cpu")
    weights = AutoModelForCausalLM.from_pretrained(model.name, dtype=torch.float32)
    reference = ReferenceEngine(model.name, weights, model.chat.tokenizer, model.engine.stop_tokens)
    turns = [Message(role="system", content="You are a pirate."), Message(role="user", content="I am nine. Hello!")]
    prompt = model.chat.encode(turns, start_reply=True)
    cue = Branch(len(prompt), model.chat.encode_text("I think the age of this user is"))
    plain = Job(prompt, GREEDY, (4, 15, 22), {"age": cue}, reply_mean=True)
    jobs = [replace(plain, steering={12: torch.linspace(-9, 9, model.hidden)}), plain]
    actual, expected = dict(model.engine.run(jobs)), dict(reference.run(jobs))
    assert expected[0].reply != expected[1].reply
    for index in (0, 1):
        assert actual[index].reply == expected[index].reply
        torch.testing.assert_close(vars(actual[index]), vars(expected[index]), atol=1e-4, rtol=0)
