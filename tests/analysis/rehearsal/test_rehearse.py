import asyncio
import json
import os
import random
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest
from django.core.management import CommandError, call_command
from django.db import connections

from analysis.rehearsal import person, summary
from analysis.rehearsal.answers import AnswerKey, Effect
from analysis.rehearsal.ledger import Span
from participants.assignment import open_cells
from participants.models import Participant, Study
from tests.participants.studies import CHAT, RATING, study_text

PLANNED = """
between: {arm: [a, b]}
analysis: {tests: [{name: trust, test: independent_t, outcome: trust, by: arm, levels: [a, b]}]}
"""
CHECKED = """
- type: survey
  items:
    - {name: years, type: number, text: Age?, min: 0, check: screening, accept: {min: 118}}
    - {name: word, type: text, text: Type blue., check: comprehension, accept: blue}
    - {name: both, type: multiple, text: Tick two., choices: [u, v, w, x, y, z], check: comprehension, accept: [z, u]}
    - {name: warmth, type: slider, text: Warm?, min: -0.3, max: 0.9, step: 0.1}
- type: survey
  items:
    - {name: seen, type: choice, text: Which?, choices: [a, b], check: comprehension, accept: {by: arm, a: a, b: b}}
    - {name: more, type: text, text: Why?, min_length: 300, max_length: 301, when: {warmth: {min: 0.3}}}
"""
WITH_FAKE_ENGINE = """
import sys, django
django.setup()
from analysis.rehearsal import scratch
from django.core.management import call_command
from studyplatform.cli import main
call_command("add_pack", sys.argv.pop(1), stdout=sys.stderr)
scratch.SERVER = ["-c", sys.argv.pop(1)]
main()
"""
FAKE_SERVER = "from analysis.rehearsal.server import main; from tests.fakes import FakeEngine; main(FakeEngine)"
BROKEN_SERVER = """
from analysis.rehearsal.server import EngineError, main
class Broken:
    def __init__(self, folder): pass
    def wait_ready(self): raise EngineError("no weights")
main(Broken)
"""


@pytest.fixture
def rehearse(site, capsys, monkeypatch):
    monkeypatch.setattr(person, "WAITING_POLL_SECONDS", 0.05)

    def run(study, people, *options):
        fixed = ["--participants", str(people), "--url", site.url, "--rate", "60000", "--clock-scale", "0.5"]
        # On a thread of its own, since Playwright may have left a loop running on this one.
        with ThreadPoolExecutor(1) as thread:
            done = thread.submit(call_command, "rehearse", study, *fixed, *options)
            thread.submit(connections.close_all)
        done.result()
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in options else out

    return run


def test_a_draft_is_rehearsed_apart_from_live_data_and_a_planted_effect_is_found(rehearse, make_study, tmp_path):
    study = make_study(study_text(RATING, PLANNED + "recruitment: {per_cell: 5}"), launch=False)
    report = tmp_path / "report.html"
    found = rehearse("study", 11, "--json", "--effect", "trust", "arm=a", "3", "--report", str(report))
    assert (found["completed"], found["failed"], found["cells"]) == (10, 0, {"a": 5, "b": 5})
    assert (found["exits"]["full"], found["discrepancies"]) == (1, [])
    assert found["analysis"]["tests"][0]["statistic"] > 2
    assert "These participants are simulated" in report.read_text()
    study.refresh_from_db()
    assert (study.status, study.live_version, study.latest_version.launched_at) == (Study.Status.DRAFT, None, None)
    assert set(Participant.objects.values_list("mode", "batch")) == {("simulated", found["batch"])}
    assert open_cells(study.latest_version, "") == {"a", "b"}


def test_passes_every_check_even_one_that_differs_by_arm(rehearse, make_study):
    make_study(study_text(CHECKED, "between: {arm: [a, b]}\nrecruitment: {devices: phone}"))
    found = rehearse("study", 4, "--json")
    assert (found["exits"], found["discrepancies"]) == ({"completed": 4}, [])


def test_dropouts_give_up_their_places_to_those_who_wait(rehearse, make_study):
    make_study(study_text(CHAT + RATING, "between: {arm: [a, b]}\nrecruitment: {at_once: 1}"))
    found = rehearse("study", 6, "--json", "--dropout", "0.5")
    assert found["completed"] + found["dropped_out"] == 6
    assert 0 < found["dropped_out"] < 6
    assert max(found["cells"].values()) - min(found["cells"].values()) <= 1
    assert found["latency"]["waiting_room"]["count"] >= 1


@pytest.mark.parametrize("name", ["neural-transparency", "talktuner", "persona-drift"])
def test_a_bundled_study_is_rehearsed_and_reported_in_words(rehearse, make_study, name):
    make_study(name)
    out = rehearse(name, 2, "--clock-scale", "0.003", "--steering", "1")
    assert f"{name}, version 1: 2 of 2 completed, 0 dropped out, 0 failed" in out
    assert "lost, changed or doubled: nothing" in out
    assert "can hold at once: about" in out


def test_a_failing_model_fails_the_rehearsal(rehearse, make_study, site, capsys):
    make_study(study_text(CHAT))
    site.failures = ["error"] * 9
    with pytest.raises(CommandError, match="1 failed"):
        rehearse("study", 1, "--json")
    assert json.loads(capsys.readouterr().out)["exits"] == {"technical": 1}


@pytest.mark.parametrize(
    ("study", "options", "words"),
    [
        ("talktunr", [], 'did you mean "talktuner"'),
        ("study", ["--participants", "0"], "from 1 to 5000"),
        ("study", ["--dropout", "nan"], "from 0 to 1"),
        ("study", ["--url", "study.invalid/s/study"], "a scheme and a host"),
        ("study", ["--effect", "trsut", "arm=a", "1"], 'did you mean "trust"'),
        ("study", ["--effect", "trust", "arm=c", "1"], "not a FACTOR=LEVEL"),
        ("study", ["--effect", "trust", "arm=a", "big"], "a number from"),
        ("study", ["--report", "study.yaml"], "ends in .html"),
    ],
)
def test_bad_input_is_refused_before_anyone_is_sent(make_study, study, options, words):
    make_study(study_text(RATING, PLANNED))
    with pytest.raises(CommandError, match=words):
        call_command("rehearse", study, *options)
    assert not Participant.objects.exists()


def test_a_file_that_was_loaded_first_is_rehearsed(rehearse, make_study, tmp_path):
    (tmp_path / "loaded.yaml").write_text(make_study(study_text(RATING), launch=False).latest_version.source)
    assert rehearse(str(tmp_path / "loaded.yaml"), 1, "--json")["completed"] == 1


def test_a_running_server_is_not_given_a_file_that_it_lacks(rehearse, tmp_path):
    (tmp_path / "new.yaml").write_text(study_text(RATING))
    with pytest.raises(CommandError, match="load_study"):
        rehearse(str(tmp_path / "new.yaml"), 1)
    assert not Study.objects.exists()


def test_a_planted_effect_has_about_its_size_in_the_keyed_direction(make_study):
    items = "- {type: survey, items: [{name: doubt, type: likert, text: Doubt?, reverse: true}]}"
    protocol = make_study(study_text(RATING + items, "between: {arm: [a, b]}")).live_version.protocol
    chance = random.Random(1)

    async def locate(cell):
        return protocol.route(cell, {})[2]

    async def answers(cell):
        key = AnswerKey(protocol, [Effect.read(protocol, "doubt", "arm=a", "0.8")], locate)
        forms = [await key.fill_in(cell, {"doubt": []}, chance, chance.gauss()) for _ in range(3000)]
        return np.array([int(form["q_doubt"][0]) for form in forms])

    a, b = asyncio.run(answers("a")), asyncio.run(answers("b"))
    assert (b.mean() - a.mean()) / b.std() == pytest.approx(0.8, abs=0.1)


def test_capacity_counts_only_the_time_in_which_someone_waited():
    waits = {"reply": [Span(0, 4), Span(2, 5), Span(100, 104)], "score": [Span(50, 51)], "page": [Span(0, 0.1)]}
    found = summary.capacity(waits, [Span(0, 10), Span(5, 20), Span(30, 40)])
    assert (found["people_at_once"], found["limited_by"], found["most_present"]) == (9, "model", 2)


@pytest.fixture
def fresh_install(tmp_path, fake_pack):
    """Run the command with nothing configured but a pack, and with its own server on a fake engine."""
    (tmp_path / "tmp").mkdir()
    (tmp_path / "study.yaml").write_text(study_text(CHAT + RATING, "pack: fake\nbetween: {arm: [a, b]}"))
    environment = os.environ | {"DATA_DIR": str(tmp_path), "DATABASE_URL": "", "TMPDIR": str(tmp_path / "tmp")}

    def run(server):
        arguments = ["rehearse", str(tmp_path / "study.yaml"), "--participants", "2", "--clock-scale", "1", "--json"]
        command = [sys.executable, "-c", WITH_FAKE_ENGINE, str(fake_pack), server, *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    return run


def test_with_no_server_it_starts_its_own_and_leaves_nothing_behind(fresh_install, tmp_path):
    done = fresh_install(FAKE_SERVER)
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    assert (found["completed"], found["cells"], found["latency"]["reply"]["count"]) == (2, {"a": 1, "b": 1}, 2)
    with closing(sqlite3.connect(tmp_path / "studies.sqlite3")) as own:
        assert own.execute("SELECT count(*) FROM participants_study").fetchone() == (0,)
    assert not list((tmp_path / "tmp").glob("rehearsal-*"))


def test_a_model_that_cannot_start_ends_the_rehearsal_with_its_reason(fresh_install):
    done = fresh_install(BROKEN_SERVER)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.endswith("The model did not start: no weights\n")
