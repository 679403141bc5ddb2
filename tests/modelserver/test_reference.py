from dataclasses import replace

import pytest
import torch
from transformers import AutoModelForCausalLM

from modelserver.contracts import Message
from modelserver.engine.jobs import Branch, Job
from modelserver.engine.sampling_settings import Sampling
from modelserver.loading import load_model
from modelserver.manifest import DEFAULT_PACK
from modelserver.pack import load_pack
from modelserver.reference import ReferenceEngine
from tests.tiny_models import save_tiny_model, tiny_model

GREEDY = Sampling(temperature=0, max_new_tokens=5)
TURNS = [Message(role="system", content="You are a pirate."), Message(role="user", content="I am nine. Hello!")]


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


def with_reference(name):
    model = load_model(name, dtype="float32", device="cpu")
    weights = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    return model, ReferenceEngine(name, weights, model.chat.tokenizer, model.engine.stop_tokens)


def test_the_default_pack_gives_transformer_lenss_readings_and_replies():
    pack = load_pack(DEFAULT_PACK)
    model, reference = with_reference(pack.manifest.model)
    persona, user = pack.persona, pack.user
    reply = Job(model.chat.encode(TURNS, start_reply=True), GREEDY)
    jobs = [reply, replace(reply, steering=persona.steering({"funniness": 1})), user.job(model.chat, TURNS)]
    jobs += persona.prompt_jobs(model.chat, TURNS[0].content)

    def outcome(engine):
        plain, steered, cues, *places = (result for _, result in sorted(engine.run(jobs)))
        readings = user.read(cues).readings | {"persona": persona.read_prompt(TURNS[0].content, places).scores}
        steps = {group: {name: round(1e4 * value) for name, value in each.items()} for group, each in readings.items()}
        return [plain.reply, steered.reply], steps

    (replies, steps), (expected_replies, expected_steps) = outcome(model.engine), outcome(reference)
    assert replies == expected_replies
    torch.testing.assert_close(steps, expected_steps, atol=1, rtol=0)  # in steps of 1e-4, as readings are stored


def test_a_real_models_activations_are_transformer_lenss(monkeypatch):
    """They reach 200, where 1e-4 is seven steps of float32. So both sides must add up products in the same order."""
    monkeypatch.setattr("modelserver.engine.products.can_pack", lambda weight: False)
    model, reference = with_reference("HuggingFaceTB/SmolLM2-135M-Instruct")
    prompt = model.chat.encode(TURNS, start_reply=True)
    cue = Branch(len(prompt), model.chat.encode_text("I think the age of this user is"))
    plain = Job(prompt, GREEDY, (4, 15, 22), {"age": cue}, reply_mean=True)
    jobs = [replace(plain, steering={12: torch.linspace(-9, 9, model.hidden)}), plain]
    actual, expected = dict(model.engine.run(jobs)), dict(reference.run(jobs))
    assert expected[0].reply != expected[1].reply
    for index in (0, 1):
        assert actual[index].reply == expected[index].reply
        torch.testing.assert_close(vars(actual[index]), vars(expected[index]), atol=1e-4, rtol=0)
