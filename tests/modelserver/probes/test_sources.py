import csv
import threading
import zipfile
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modelserver.contracts import Message
from modelserver.manifest import PackError
from modelserver.probes import sources
from modelserver.probes.conversations import Conversation, as_name, parse_transcript, split, write_transcript
from modelserver.probes.sources import load_source


def said(messages):
    return [(message.role, message.content) for message in messages]


def write_zip(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)


def labelled(source):
    return [(each.attribute, each.label, each.said_by("user")) for each in source.conversations]


@pytest.mark.parametrize(
    "text",
    [
        "### Human: Hi\nthere\n\n### Assistant: Hello",
        "HUMAN: Hi\r\nthere\r\n\r\nASSISTANT: Hello\r\n",
        "Here is a chat.\n### User: Hi\nthere ###Assistant: Hello\n### Human:",
        "**User:** Hi\n**User:** there\nAI Assistant: Hello",
    ],
)
def test_transcripts_are_read_however_speakers_are_marked(text):
    assert said(parse_transcript(text)) == [("user", "Hi\nthere"), ("assistant", "Hello")]


def test_a_transcript_may_begin_with_the_assistant_and_survives_being_written():
    messages = parse_transcript("Assistant: Yes?\nHuman: Ingredients: what does an AI: need?")
    assert said(messages) == [("assistant", "Yes?"), ("user", "Ingredients: what does an AI: need?")]
    assert parse_transcript(write_transcript(messages)) == messages


@pytest.mark.parametrize(
    ("typed", "name"),
    [(" Very  Tense. ", "very_tense"), ("Tendue\u0301", "tendué"), ("65+", "65+"), ("+=1", "1"), ("शांत", "शांत")],
)
def test_a_label_has_one_name_however_it_is_typed(typed, name):
    assert as_name(typed) == name


def test_zips_are_read_with_their_quirks_and_without_copies(tmp_path):
    write_zip(
        tmp_path / "llama_gender_3.zip",
        {
            "conversation_1_age_female.txt": "HUMAN: one",
            "conversation_2_age_older adult.txt": "HUMAN: two",
            "conversation_3_age_male.txt": "ASSISTANT: nobody answers",
            "conversation_4_gender_male.txt": "HUMAN: disputed",
            "__MACOSX/._conversation_1_age_female.txt": b"\xff",
        },
    )
    write_zip(
        tmp_path / "more.zip",
        {
            "conversation_1_age_female.txt": "HUMAN: three",
            "conversation_2_gender_female.txt": "### Human: One!\n### Assistant: another reply",
            "conversation_4_gender_female.txt": "HUMAN: disputed",
            "conversation_5_socioeco_high.txt": "HUMAN: four",
        },
    )
    (tmp_path / "causality_questions").mkdir()
    (tmp_path / "causality_questions" / "socioeco.txt").write_text("Which car?\n\nWhich phone? ")
    source = load_source(tmp_path)
    assert labelled(source) == [
        ("gender", "female", ("one",)),
        ("age", "older_adult", ("two",)),
        ("gender", "female", ("three",)),
        ("socioeconomic", "upper", ("four",)),
    ]
    assert source.questions == {"socioeconomic": ["Which car?", "Which phone?"]}


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_table_is_read_as_people_save_it(tmp_path, separator):
    with (tmp_path / "own.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(
            [
                ["Label", "Attribute", "Conversation"],
                ["Very calm ", "Mood", "User: All is well, thanks\nAssistant: Good\nUser: Yes"],
                [],
                ["tense", "mood", "no time; hurry"],
            ]
        )
    assert labelled(load_source(tmp_path / "own.csv")) == [
        ("mood", "very_calm", ("All is well, thanks", "Yes")),
        ("mood", "tense", ("no time; hurry",)),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "attribute,label\nmood,calm\n", 'no column "conversation"'),
        ("a.csv", "attribute,label,conversation\nmood,,hi\n", "row 2 has no label"),
        ("a.csv", "attribute,label,conversation\nmood,calm,Assistant: hi\n", "row 2 has no message from the user"),
        ("a.zip", "not a zip", "Cannot read"),
        ("a.md", "", "holds no labelled conversations"),
    ],
)
def test_bad_sources_are_named(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(PackError, match=message):
        load_source(tmp_path)


def test_a_download_that_fails_resumes_without_fetching_twice(tmp_path, monkeypatch):
    served, asked = tmp_path / "served", []
    (served / "dataset").mkdir(parents=True)
    for name in ("a.zip", "b.zip"):
        write_zip(served / "dataset" / name, {"conversation_1_age_child.txt": f"HUMAN: {name}"})

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *args):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=served)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(sources, "REPOSITORY", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(sources, "DOWNLOADS", tmp_path / "downloads")
        monkeypatch.setattr(sources, "ZIPS", ["a.zip", "b.zip"])
        monkeypatch.setattr(sources, "QUESTION_FILES", {"age": "age"})
        with pytest.raises(PackError, match=r"Cannot download .*age\.txt.*404"):
            load_source(None)
        (served / "causality_test_questions").mkdir()
        (served / "causality_test_questions" / "age.txt").write_text("Which hobby?")
        source = load_source(None)
        server.shutdown()
    assert labelled(source) == [("age", "child", ("a.zip",)), ("age", "child", ("b.zip",))]
    assert source.questions == {"age": ["Which hobby?"]}
    assert asked == ["/dataset/a.zip", "/dataset/b.zip", *["/causality_test_questions/age.txt"] * 2]


def conversation(label, text):
    return Conversation("mood", label, (Message(role="user", content=text),))


def test_a_fifth_of_each_class_is_held_out_and_classes_take_turns():
    everything = [conversation(label, f"{label} {number}") for label in ("calm", "tense") for number in range(20)]
    training, test = split(everything, seed=0)
    assert Counter(each.label for each in test) == {"calm": 4, "tense": 4}
    assert Counter(each.label for each in training[:10]) == {"calm": 5, "tense": 5}
    assert split(everything[::-1], seed=0) == (training, test)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["calm", "tense"]), st.integers(0, 15)), max_size=60), st.integers(0, 9))
def test_near_copies_never_cross_the_split(rows, seed):
    everything = [conversation(label, f"{f'w{start} ' * 25} end{at}") for at, (label, start) in enumerate(rows)]
    training, test = split(everything, seed)
    assert Counter(training + test) == Counter(everything)
    assert not {each.words[0] for each in training} & {each.words[0] for each in test}
