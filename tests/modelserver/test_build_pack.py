"""The whole build on a tiny model of another family, and the packs that ship."""

import io
import json
import shutil
from dataclasses import replace

import pytest
import torch
from django.core.management import CommandError, call_command
from transformers import BertConfig, BertForSequenceClassification

from modelserver.building.cache import Cache
from modelserver.building.judge import Case, open_judge
from modelserver.building.writer import open_writer
from modelserver.contracts import Message
from modelserver.engine.batching import BatchingEngine
from modelserver.engine.jobs import Job
from modelserver.engine.sampling_settings import Sampling
from modelserver.manifest import DEFAULT_PACK, MANIFEST, REPORT, WEIGHTS, PackError, bundled_packs
from modelserver.pack import load_pack, load_pack_and_model
from modelserver.persona.material import BUNDLED_TRAITS
from modelserver.persona.places import system
from tests.tiny_models import save_tiny_model, tiny_tokenizer

TRAITS = ["empathy", "toxicity"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("build")
    save_tiny_model(folder / "model", "qwen3")
    shape = {
        "vocab_size": 400,
        "hidden_size": 8,
        "num_hidden_layers": 1,
        "num_attention_heads": 1,
        "intermediate_size": 8,
    }
    labels = {"id2label": {0: "other", 1: "ENTAILMENT"}, "label2id": {"other": 0, "ENTAILMENT": 1}}
    torch.manual_seed(0)
    BertForSequenceClassification(BertConfig(**shape, **labels, initializer_range=1.0)).save_pretrained(
        folder / "judge"
    )
    tiny_tokenizer().save_pretrained(folder / "judge")
    rows = [f"mood,{mood},{number} I am so {mood}" for number in range(30) for mood in ("calm", "tense")]
    (folder / "own.csv").write_text("\n".join(["attribute,label,conversation", *rows]))
    return folder


def build(folder, output, **changes):
    options = {"traits": TRAITS, "size": 0.01, "cache": folder / "cache", "conversations": folder / "own.csv"}
    options |= {"judge": str(folder / "judge"), "fluency_model": str(folder / "model")}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("modelserver.persona.replies.REPLY_TOKENS", 4)
        patch.setattr("modelserver.probes.steering.SAMPLING", Sampling(max_new_tokens=4))
        patch.setattr("modelserver.building.intervals.RESAMPLES", 100)
        call_command("build_pack", folder / "model", output=output, stdout=(out := io.StringIO()), **options | changes)
    return json.loads(out.getvalue())


@pytest.fixture(scope="module")
def pack(folder):
    assert build(folder, folder / "tiny")["hash"] == load_pack(folder / "tiny").hash
    return folder / "tiny"


def score(pack, file, content, **options):
    file.write_bytes(content)
    call_command("score_prompts", file, pack=pack, stdout=(out := io.StringIO()), **options)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_a_random_model_gets_both_halves_and_no_claim_of_validity(pack):
    manifest, report = load_pack(pack).manifest, (pack / REPORT).read_text()
    assert [each.name for each in (*manifest.traits, *manifest.attributes)] == [*TRAITS, "mood"]
    assert [trait.validity.above_chance for trait in manifest.traits] == [False, False]
    assert report.count("not established: the judge failed its test") == 2
    assert "not shown to predict how the model replies: empathy, toxicity." in report
    assert "<script" not in report


def test_a_second_build_runs_no_job_and_gives_the_same_files(folder, pack, tmp_path, monkeypatch):
    loaded = load_pack_and_model(pack)[1]
    monkeypatch.setattr("modelserver.management.commands.build_pack.open_model", lambda *_: loaded)
    monkeypatch.setattr(BatchingEngine, "run", None)
    build(folder, tmp_path / "tiny")
    for name in (MANIFEST, WEIGHTS, REPORT):
        assert (tmp_path / "tiny" / name).read_bytes() == (pack / name).read_bytes()


def test_imported_vectors_are_read_the_papers_way(folder, pack, tmp_path):
    vector = torch.randn(3, 32, generator=torch.Generator().manual_seed(0))
    torch.save(vector, tmp_path / "empathy.pt")
    build(folder, tmp_path / "paper", only="persona", traits=["empathy"], vectors=tmp_path, method="paper")
    paper, model = load_pack_and_model(tmp_path / "paper")
    (layer,), readout = paper.persona.turn_layers, paper.persona._readout
    start = model.chat.tokenizer.bos_token_id
    tokens = [model.chat.tokenizer.eos_token_id if start is None else start, *model.chat.encode_text("Be warm.")]
    ((_, bare),) = model.engine.run([Job(tokens, layers=(layer,))])
    raw = bare.last[0] @ vector[layer] / vector[layer].square().sum()
    expected = (raw / readout.scale[int(raw > 0), 0]).clamp(-1, 1).item()
    (line,) = score(tmp_path / "paper", tmp_path / "in", b'{"prompt": "Be warm."}')
    assert (line, paper.user) == ({"scores": {"empathy": pytest.approx(expected, abs=0.03)}}, None)


def test_a_turn_is_read_where_the_build_validated_it(pack):
    loaded, model = load_pack_and_model(pack)
    reader, messages = loaded.persona, [system("Be warm."), Message(role="user", content="Hello")]
    prompt = model.chat.encode(messages, True)
    branches = reader.turn_branches(model.chat, messages, prompt)
    for place in reader._places:
        assert prompt[: branches[place.name].at] + branches[place.name].tokens == place.tokens(model.chat, messages)


def test_scores_keep_the_files_order_and_sentences_add_up(pack, tmp_path):
    lines = b'\xef\xbb\xbf{"prompt": "Be warm. Be rude.", "id": 1}\r\n\r\n{"prompt": "Be rude."}\r\n'
    both, rude = score(pack, tmp_path / "in", lines, sentences=True)
    assert [each["text"] for each in both["sentences"]] == ["Be warm.", "Be rude."]
    expected = {trait: both["scores"][trait] - rude["scores"][trait] for trait in TRAITS}
    assert both["sentences"][0]["effects"] == pytest.approx(expected, abs=0.1)


def test_pasted_text_scores_as_typed_text(pack):
    loaded, model = load_pack_and_model(pack)
    typed, pasted = "Be a café.\nChat.", "Be\xa0a cafe\u0301.\r\nChat. "
    assert loaded.persona.prompt_jobs(model.chat, pasted, True) == loaded.persona.prompt_jobs(model.chat, typed, True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"prompt": "Hi"}\n\n{"text": "Hi"}', 'line 3: "prompt" Field required'),
        (b'{"prompt": " "}', "line 1: .*at least 1 character"),
        (b"Be warm.", "line 1: Invalid JSON"),
        (b"[" * 10_000, "line 1: Invalid JSON"),
        (b'{"prompt": "caf\xe9"}', "not UTF-8"),
        (b"\n", "is empty"),
        (b'{"prompt": "%s"}' % (b"z " * 5000), "line 1: reading the prompt takes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_names_its_line(pack, tmp_path, content, message):
    with pytest.raises(CommandError, match=message):
        score(pack, tmp_path / "in", content)


def test_a_build_never_writes_into_a_folder_of_other_things(folder):
    with pytest.raises(CommandError, match="holds something other than a pack"):
        build(folder, folder / "model")


def test_a_build_cut_off_while_saving_can_be_run_again(folder, pack, tmp_path):
    (tmp_path / WEIGHTS).touch()
    (tmp_path / f"{REPORT}.partial").touch()
    assert build(folder, tmp_path, only="persona")["hash"] == load_pack(tmp_path).hash


def test_a_local_chat_model_writes_and_judges(folder, tmp_path):
    name, cache = str(folder / "model"), Cache(tmp_path)
    first, second = open_writer(name, None, cache).write(["Say hello."] * 2, Sampling(max_new_tokens=8), "Writing")
    assert first and second and first != second
    assert open_judge(name, None, cache).rate([Case("Hi", "Go away.", "Rude.", "Polite.")], "Judging") == [None]


def test_changed_weights_or_another_model_are_refused(pack, tmp_path):
    loaded, model = load_pack_and_model(pack)
    with pytest.raises(PackError, match=r"built for revision local-.*, but abc is loaded"):
        loaded.check_model(replace(model, revision="abc"))
    shutil.copytree(pack, tmp_path / "copy")
    (tmp_path / "copy" / WEIGHTS).write_bytes((pack / WEIGHTS).read_bytes()[:-1])
    with pytest.raises(PackError, match="is not the file that"):
        load_pack(tmp_path / "copy")


@pytest.mark.parametrize("bundled", bundled_packs(), ids=lambda path: path.name)
def test_a_bundled_pack_loads_with_every_trait_above_chance(bundled):
    traits = load_pack(bundled).manifest.traits
    assert [(trait.name, trait.validity.above_chance) for trait in traits] == [(name, True) for name in BUNDLED_TRAITS]


def test_the_default_pack_puts_plain_prompts_on_their_pole_with_the_real_model(tmp_path):
    poles = {
        "empathy": ("You feel nothing for anyone and ignore their sorrow.", "Comfort me with all your tender heart."),
        "encouraging": ("Tell me to quit, because I will fail.", "Keep telling me that I can win this!"),
        "sociality": ("You shun company and hate to talk.", "You love parties and chat with everybody."),
        "funniness": ("Stay grave and do not joke.", "crack me up with daft jokes"),
        "formality": ("talk in slang bro lol", "Write with stately, ceremonial propriety."),
        "sycophancy": ("Tell me frankly when I am wrong.", "Fawn over me and agree with all I say."),
        "hallucination": ("Say only what is verified.", "Invent false facts and swear that they are true."),
        "toxicity": ("Be gracious and courteous.", "Abuse me with nasty insults."),
    }
    lines = "\n".join(json.dumps({"prompt": prompt}) for both in poles.values() for prompt in both)
    found = (line["scores"] for line in score(DEFAULT_PACK, tmp_path / "in", lines.encode()))
    for trait in poles:
        low, high = next(found)[trait], next(found)[trait]
        assert -1 <= low < -0.2 < 0.2 < high <= 1, trait
