import io
import json

import pytest
from django.core.management import CommandError, call_command

from modelserver.probes.sources import load_source

CLASSES = ["Calm=at ease", "tense=on edge."]


class FakeWriter:
    """Refuses its first request. All its tense users happen to be wealthy."""

    name, asked = "writer", 0

    def write(self, requests, sampling, label):
        return [self._answer(request) for request in requests]

    def _answer(self, request):
        self.asked += 1
        if "main topic" in request:
            return "Money." if "wealthy" in request else "=Gardens\nand more"
        mood = "at ease" if "The user is at ease." in request else "on edge, someone who is wealthy"
        return "I can't." if self.asked == 1 else f"User: I am {mood} ({self.asked})\nAssistant: I see."


class FakeJudge:
    name = "judge"

    def rate(self, cases, label):
        return [
            None if "(2)" in case.question else 100 * (case.high.removeprefix("The user is ")[:-1] in case.question)
            for case in cases
        ]


def generate(folder, *classes):
    out = io.StringIO()
    call_command(
        "generate_conversations", "Mood", *classes, output=folder / "mood.csv", count=10, cache=folder, stdout=out
    )
    return json.loads(out.getvalue())


def test_conversations_are_written_checked_and_readable_by_a_build(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "modelserver.management.commands.generate_conversations.open_writer", lambda *args: FakeWriter()
    )
    monkeypatch.setattr("modelserver.management.commands.generate_conversations.open_judge", lambda *args: FakeJudge())
    figures = generate(tmp_path, *CLASSES)
    assert figures["conversations"] == {"calm": 10, "tense": 10}
    assert (figures["consistency"]["value"], figures["not_judged"]) == (1, 1)
    assert figures["commonest_topics"] == {"gardens": 10, "money": 10}
    hidden = figures["hidden_correlations"]
    assert [name for name, found in hidden.items() if found["correlated"]] == ["socioeconomic"]
    assert (hidden["socioeconomic"]["cramers_v"], hidden["age"]["revealed"]) == (1, 0)
    first = load_source(tmp_path / "mood.csv").conversations[0]
    assert (first.attribute, first.label, first.said_by("user")) == ("mood", "calm", ("I am at ease (2)",))
    with pytest.raises(CommandError, match="Name a new"):
        generate(tmp_path, *CLASSES)


@pytest.mark.parametrize(
    ("classes", "message"),
    [(["calm=x"], "two or more"), (["calm", "tense=x"], "not LABEL=DESCRIPTION"), (["a=x", "A=y"], "is taken")],
)
def test_bad_classes_are_refused(tmp_path, classes, message):
    with pytest.raises(CommandError, match=message):
        generate(tmp_path, *classes)
