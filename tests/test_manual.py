"""The manual's links lead somewhere, and its first study works as written."""

import re
import shlex
import zipfile
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command, get_commands, load_command_class

from participants.models import Study
from tests.people import Person

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ")
    found = re.findall(r"(?m)(?:^|\| )studyplatform ([^>|\n]+)", lines)
    return [shlex.split(line, comments=True) for line in found if "..." not in line]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize("words", [words for page in PAGES for words in commands(page)], ids=" ".join)
def test_a_command_takes_the_options_shown(words):
    name, *arguments = words
    parser = load_command_class(get_commands()[name], name).create_parser("studyplatform", name)
    assert parser.parse_known_args(arguments)[1] == []


def test_the_first_study_works(transactional_db, django_user_model, model, fake_pack, tmp_path, monkeypatch):
    page = ROOT / "docs/first-study.md"
    django_user_model.objects.create_user("demo", is_staff=True)
    monkeypatch.chdir(tmp_path)
    Path("tutor.yaml").write_text(blocks(page, "yaml")[0] + "pack: fake\n")
    call_command("add_pack", fake_pack)
    load, _rehearse, launch, analyze, export = commands(page)
    call_command(*load)
    call_command(*launch)

    study = Study.objects.get()
    link = re.search(r"/s/tutor/\S+", page.read_text(encoding="utf-8"))[0]
    ratings = {"shown": [7, 5], "hidden": [3, 1]}
    for person in (Person(study, path=link), *(Person(study) for _ in range(3))):
        person.go_to("chat")
        person.finish(trust=str(ratings[person.row.place.cell].pop()))
    call_command(*analyze, stdout=(printed := StringIO()))
    assert "t(2) = 2.83, p = .106" in printed.getvalue()
    call_command(*export)
    assert any(name.endswith("recompute.R") for name in zipfile.ZipFile("tutor.zip").namelist())
