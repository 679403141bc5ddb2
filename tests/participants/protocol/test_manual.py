"""The JSON Schema, and the pages about the study file."""

import re
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from participants import versions
from participants.protocol import base, checks, design, loader, outline
from participants.protocol.schema import study_schema
from tests.participants.studies import CONSENT, study_text
from tests.people import Person

ROOT = Path(__file__).parents[3]
GUIDE = (ROOT / "docs/study-file.md").read_text(encoding="utf-8")
EXAMPLES = [
    text if text.startswith("name:") else "name: s\ntitle: S\n" + re.sub(r"(?m)^steps:\n", f"steps:\n  {CONSENT}", text)
    for text in re.findall(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)
]


@pytest.fixture(scope="module")
def problems():
    """What an editor would underline. It reads YAML 1.2, in which `7` is a number and `true` a boolean."""
    schema = study_schema()
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)
    return lambda text: [error.json_path for error in validator.iter_errors(YAML(typ="safe").load(text))]


@pytest.mark.parametrize(
    ("options", "path"), [([], "participants/static/study.schema.json"), (["--reference"], "docs/study-reference.md")]
)
def test_the_generated_file_is_current(options, path):
    call_command("schema", *options, stdout=(output := StringIO()))
    is_current = output.getvalue() == (ROOT / path).read_text(encoding="utf-8")
    assert is_current, f"Run: studyplatform schema {' '.join(options)} > {path}"


def test_every_key_is_described():
    schema = study_schema()
    keys = [
        (name, *key)
        for name, one in [("", schema), *schema["$defs"].items()]
        for key in one.get("properties", {}).items()
    ]
    assert [(name, key) for name, key, value in keys if key != "type" and not value.get("description")] == []


def test_anyone_can_fetch_the_schema(client):
    assert b'"$schema"' in b"".join(client.get("/static/study.schema.json").streaming_content)


@pytest.mark.parametrize("path", [*versions.bundled_studies().values(), ROOT / "tests/browser/everything.yaml"])
def test_the_bundled_studies_fit_the_schema(problems, path):
    assert problems(path.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    ("steps", "top", "place"),
    [
        ("- {type: chat, system_promt: Be kind.}", "", "$.steps[1]"),
        ("- {type: chat, display: [sunbursts]}", "", "$.steps[1]"),
        ("- {type: chat, min_turns: three}", "", "$.steps[1]"),
        ("- {type: survey, items: [{name: a, type: likert}]}", "", "$.steps[1]"),
        ("- {type: repeat, for: a, steps: [{type: pages}]}", "", "$.steps[1]"),
        ("- {type: page}", "recruitment: {per_cell: 0}", "$.recruitment.per_cell"),
        ("- {type: page}", "between: {tone: {level: [a, b]}}", "$.between.tone"),
    ],
)
def test_the_schema_catches_a_slip(problems, steps, top, place):
    assert problems(study_text(steps, top)) == [place]


@pytest.mark.django_db
@pytest.mark.parametrize("text", EXAMPLES, ids=range(len(EXAMPLES)))
def test_each_example_of_the_guide_can_be_taken(problems, make_study, model, text):
    assert problems(text) == []
    assert Person(make_study(text)).finish().step == "completed"


def test_the_guide_gives_the_real_limits():
    stated = re.findall(r"\| ([\d,]+) \|", GUIDE.partition("## Limits")[2])
    real = [loader.MAX_BYTES, loader.MAX_DEPTH, loader.MAX_VALUES, design.MAX_CELLS, design.MAX_ORDERS]
    real += [outline.MAX_STAGES, base.MAX_NAME, design.MAX_PAIRINGS, checks.MAX_QUESTIONS]
    assert stated == [f"{limit:,}" for limit in real]
