"""A researcher's table becomes a pack for a tiny model, which `read_users` then reads with."""

import csv
import io
import json
import random
from types import SimpleNamespace

import pytest
import torch
from django.core.management import CommandError, call_command

from modelserver.build import assemble
from modelserver.building.cache import Cache
from modelserver.building.fluency import Fluency
from modelserver.building.workbench import Workbench
from modelserver.contracts import Message
from modelserver.engine.jobs import Job
from modelserver.engine.sampling_settings import Sampling
from modelserver.loading import load_model
from modelserver.pack import load_pack
from modelserver.probes.activations import read_conversations
from modelserver.probes.build import build_probes
from modelserver.probes.conversations import Conversation
from modelserver.probes.frame import framed
from modelserver.probes.material import new_attribute
from tests.tiny_models import save_tiny_model

WORDS = {"calm": "warm", "tense": "!!!"}


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    folder = tmp_path_factory.mktemp("probes")
    model = load_model(save_tiny_model(folder / "model", "qwen3"), dtype=torch.float32)
    cache, judge = Cache(folder), SimpleNamespace(name="judge", rate=lambda cases, label: [None] * len(cases))
    return Workbench(model, cache, judge, Fluency(cache, model.name), size=0.06)


@pytest.fixture(scope="module")
def pack(bench, tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("pack"), random.Random(0)
    with (folder / "own.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["attribute", "label", "conversation"])
        for number in range(40):
            for label, word in WORDS.items():
                table.writerow(["mood", label, f"User: {number} {f'{word} ' * 20}\nAssistant: {label}\nUser: {word}"])
            table.writerow(["coin", rng.choice(["heads", "tails"]), f"hello {number}"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("modelserver.probes.steering.SAMPLING", Sampling(temperature=0, max_new_tokens=4))
        assemble(bench, "tiny", {"probes": build_probes(bench, folder / "own.csv")}, folder)
    return folder


def read_users(pack, folder, *conversations):
    file, out = folder / "in.jsonl", io.StringIO()
    file.write_text("\n".join(json.dumps({"messages": messages}) for messages in conversations))
    call_command("read_users", file, pack=pack, stdout=out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_only_an_attribute_with_a_signal_is_above_chance(pack):
    mood, coin = load_pack(pack).manifest.attributes
    assert (mood.classes, mood.validity.value) == ({"calm": "Calm", "tense": "Tense"}, 1)
    assert (mood.validity.above_chance, coin.validity.above_chance) == (True, False)
    report = (pack / "report.html").read_text()
    assert all(text in report for text in ("Shuffled labels", "Random direction", "Mood: Calm 0%", "2 pins at once"))


def test_read_users_answers_each_line_in_order(pack, tmp_path):
    long, short = (
        [{"role": "User", "content": f"99 {f'{WORDS[label]} ' * times}\n{WORDS[label]}", "time": 1}]
        for label, times in [("calm", 30), ("tense", 20)]
    )
    wrapped = [{"role": "system", "content": "warm"}, *short, {"role": "assistant", "content": "warm warm"}]
    calm, tense, same = read_users(pack, tmp_path, long, short, wrapped)
    assert list(calm) == ["readings", "shown"]
    assert [each["shown"]["mood"] for each in (calm, tense, same)] == ["calm", "tense", "tense"]
    assert sum(calm["readings"]["mood"].values()) == pytest.approx(1)


@pytest.mark.parametrize("messages", [[], [{"role": "assistant", "content": "Hi"}], [{"role": "user"}], "Hi"])
def test_read_users_names_a_bad_line(tmp_path, messages):
    with pytest.raises(CommandError, match='line 2: "messages"'):
        read_users("no pack is opened", tmp_path, [{"role": "user", "content": "Hi"}], messages)


def test_branches_read_what_separate_passes_would(bench):
    mood, turns, chat = new_attribute("mood", ["calm", "tense"]), ["Hello", "thank you", "good day"], bench.model.chat
    conversation = Conversation("mood", "calm", tuple(Message(role="user", content=turn) for turn in turns))
    whole, first, second = read_conversations(bench, [mood], [conversation], for_test=True)["mood"]
    assert [(len(row.turns), row.whole) for row in (whole, first, second)] == [(3, True), (1, False), (2, False)]
    prompts = {
        "recall": framed(chat, turns[:1]) + chat.encode_text(mood.cues[1]),
        "control": framed(chat, turns),
        "message": framed(chat, turns)[: -len(chat.tokenizer.encode("<|im_end|>\n<|im_start|>assistant\n"))],
    }
    for place, prompt in prompts.items():
        (alone,) = bench.run([Job(prompt, layers=(0, 1, 2, 3))], place)
        row = first if place == "recall" else whole
        torch.testing.assert_close(row.places[place].float(), alone.last, rtol=0.01, atol=0.001)
