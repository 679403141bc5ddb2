"""What each release stored still opens, whole. A folder under `released/` is never edited; a release adds its own.

Each holds a study file, a small pack, the database that simulated people left after taking that study with the real
model, and the tables and results that the release exported from it.
"""

import json
import lzma
import os
import subprocess
import sys
import zipfile
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from participants.models import Study
from participants.packs import register_pack
from participants.versions import save_study

RELEASES = sorted((Path(__file__).parent / "released").iterdir())
FINISH = """
from participants.models import Identity, Pack, Upload
from tests.people import Person
left = Identity.objects.get(participant__status="active")
person = Person(left.study, left.platform_id, left.session_id, host="localhost")
print(person.row == left.participant, person.page.status_code, Upload.objects.get().name, Pack.objects.get().pk)
"""

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def holds(now, then):
    """Later releases may add keys, and may round differently."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then, strict=True))
    return now == (pytest.approx(then) if isinstance(then, float) else then)


def contents(archive, name):
    data = archive.read(name)
    return [json.loads(line) for line in data.splitlines()] if name.endswith(".jsonl") else json.loads(data)


def test_the_database_migrates_and_gives_the_same_tables_and_results(release, tmp_path):
    def run(*arguments):
        environment = os.environ | {"DATA_DIR": str(tmp_path), "DATABASE_URL": ""}
        done = subprocess.run(
            [sys.executable, "manage.py", *arguments], env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    (tmp_path / "studies.sqlite3").write_bytes(lzma.decompress((release / "studies.sqlite3.xz").read_bytes()))
    run("export", "released", "--out", tmp_path / "export.zip")
    with zipfile.ZipFile(release / "export.zip") as then, zipfile.ZipFile(tmp_path / "export.zip") as now:
        assert len(contents(then, "jsonl/participants.jsonl")) == 9
        assert [name for name in then.namelist() if not holds(contents(now, name), contents(then, name))] == []
        pack = contents(then, "jsonl/readings.jsonl")[0]["pack"]
    assert run("shell", "--verbosity=0", "--command", FINISH).split() == ["True", "200", "dot.png", pack]


@pytest.mark.django_db
def test_the_study_file_loads(release, owner):
    register_pack(release / "small")
    save_study((release / "study.yaml").read_text(encoding="utf-8"), owner)
    protocol = Study.objects.get().latest_version.protocol
    assert list(protocol.design.cells) == ["real", "sham"]
    assert [len(route) for route in protocol.sample_routes] == [11, 11]


def test_the_pack_gives_the_scores_that_it_gave(release, tmp_path):
    with zipfile.ZipFile(release / "export.zip") as then:
        prompt = contents(then, "jsonl/prompts.jsonl")[0]
        stored = next(
            row
            for row in contents(then, "jsonl/readings.jsonl")
            if (row["participant"], row["prompt"], row["turn"]) == (prompt["participant"], prompt["prompt"], 0)
        )
    (tmp_path / "in.jsonl").write_text(json.dumps({"prompt": prompt["text"]}))
    call_command("score_prompts", tmp_path / "in.jsonl", "--pack", release / "small", stdout=(printed := StringIO()))
    # The stored scores were computed in bfloat16, which not every processor uses.
    assert json.loads(printed.getvalue())["scores"] == {"formality": pytest.approx(stored["score_formality"], abs=0.1)}


@pytest.mark.django_db
def test_the_models_have_no_change_without_a_migration(release):
    call_command("makemigrations", "--check", "--dry-run", stdout=(printed := StringIO()))
    assert printed.getvalue() == "No changes detected\n"
