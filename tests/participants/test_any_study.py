"""Random study files, each taken to an exit by people who see only its pages. The export must hold what they did."""

import itertools
import json
import os
import random

import pytest
from bs4 import BeautifulSoup

from analysis.tables.catalogue import TABLES
from analysis.tables.dataset import Dataset
from participants.models import Reading
from participants.protocol.items import DECLINE
from tests.people import PROMPT, Person

STUDIES = int(os.environ.get("RANDOM_STUDIES", 12))
SHAM = {"persona": [{"empathy": 0.5}], "sentences": [{}], "user": [{"age": {"adult": 0.9}}]}
DISPLAYS = {"design": ["definitions", "sunburst", "sentences"]}
DISPLAYS["chat"] = [*DISPLAYS["design"], "live_sunburst", "sliders", "dashboard", "dashboard_controls"]
READS = {"sunburst", "sentences", "live_sunburst", "dashboard", "dashboard_controls"}
ITEMS = [
    {"type": "likert", "start": -3},
    {"type": "slider", "min": -1, "max": 1, "step": 0.25},
    {"type": "number"},
    {"type": "text"},
    {"type": "choice", "choices": ["no", "01", "Tea, hot"], "other": True, "shuffle": True},
    {"type": "multiple", "choices": ["no", "01", "Tea, hot"], "shuffle": True},
    {"type": "likert", "points": 3, "check": "comprehension", "accept": {"min": 2}},
    {"type": "likert", "check": "screening", "accept": {"not": 1}},
    {"type": "likert", "points": 2, "check": "attention", "accept": 2},
]


class Author:
    def __init__(self, rng):
        self.rng, self.names = rng, (f"n{number}" for number in itertools.count())
        between = {name: [f"{name}{i}" for i in range(rng.randint(2, 3))] for name in "ab"[: rng.randint(0, 2)]}
        self.within = {name: self.factor(name) for name in "uv"[: rng.randint(0, 2)]}
        if self.within and rng.random() < 0.6:
            self.within["t"] = self.factor("t") | {"over": "u"}
        self.levels = between | {name: factor["levels"] for name, factor in self.within.items()}
        steps = self.steps(list(between), [], [name for name in "uv" if name in self.within], designed=False)
        self.file = {
            "name": "any",
            "title": "Any",
            "debrief": "The debrief.",
            "between": between,
            "within": self.within,
        }
        self.file["steps"] = [{"type": "consent", "name": "consent", "text": "Agree?"}, *steps]

    def factor(self, name):
        order = self.rng.choice(["fixed", "random", "counterbalanced", "latin_square"])
        return {"levels": [f"{name}0", f"{name}1"], "order": order}

    def steps(self, factors, asked, to_repeat, designed):
        steps, asked = [], list(asked)
        kinds = ["survey", *self.rng.choices(["survey", "page", "design", "chat"], k=self.rng.randint(0, 2))]
        for kind in kinds:
            step = {"type": kind, "name": next(self.names), **self.when(factors, asked)}
            step["text"] = self.by(factors, lambda level: level)
            if kind == "survey":
                step |= {"shuffle": True, "items": [self.item(factors, asked) for _ in range(self.rng.randint(1, 4))]}
                sure = [item for item in step["items"] if "when" not in step | item and item["type"] == "likert"]
                asked += [item["name"] for item in sure]
            elif kind != "page":
                step["display"] = self.by(
                    factors, lambda _, kind=kind: self.rng.sample(DISPLAYS[kind], self.rng.randint(0, 2))
                )
                step |= {"sham": SHAM} if self.rng.random() < 0.3 else {}
                step |= {"system_prompt": "Be kind."} if kind == "chat" and not designed else {}
                designed |= kind == "design" and "when" not in step
            steps.append(step)
        while to_repeat:
            nested = self.rng.randint(1, len(to_repeat))
            (factor, *inner), to_repeat = to_repeat[:nested], to_repeat[nested:]
            added = [name for name, other in self.within.items() if factor in (name, other.get("over"))]
            steps.append(
                {"type": "repeat", "for": factor, "steps": self.steps(factors + added, asked, inner, designed)}
            )
        return steps

    def item(self, factors, asked):
        item = {"name": next(self.names), "text": "Q", **self.rng.choice(ITEMS), **self.when(factors, asked)}
        return item | ({} if "check" in item else self.rng.choice([{}, {"required": False}, {"prefer_not": True}]))

    def when(self, factors, asked):
        rules = [(name, self.rng.choice(self.levels[name])) for name in factors]
        rules += [(name, {"min": 2}) for name in asked]
        return {"when": dict(self.rng.choices(rules, k=2))} if rules and self.rng.random() < 0.3 else {}

    def by(self, factors, value):
        if not factors or self.rng.random() < 0.3:
            return value("same")
        factor = self.rng.choice(factors)
        return {"by": factor, **{level: value(level) for level in self.levels[factor]}}


def written_out(steps, row, levels, suffix=""):
    """The file's steps for the cell and orders in a row of the export, worked out apart from the platform."""
    for step in steps:
        if step["type"] != "repeat":
            varies = {key: by[levels.get(by["by"])] for key, by in step.items() if isinstance(by, dict) and "by" in by}
            yield step | varies, levels, suffix
            continue
        factor = step["for"]
        for level in row.get(f"order_{factor}", f"{factor}0/{factor}1").split("/"):
            rotated = {"t": row[f"t_{level}"]} if f"t_{level}" in row else {}
            yield from written_out(step["steps"], row, levels | {factor: level} | rotated, f"{suffix}_{level}")


def holds(part, facts):
    rules = part.get("when", {}).items()
    return all((facts.get(name) or 0) >= 2 if isinstance(rule, dict) else facts[name] == rule for name, rule in rules)


def fill_in(rng, name, question):
    """The fields to post, and the value that the export should have."""
    box = question.select_one("textarea, .is-short")
    if question.select("[data-exclusive]") and rng.random() < 0.3:
        return {name: DECLINE}, None
    if question.select(".optional") and rng.random() < 0.3:
        return {}, None
    if box:
        value = f"Said {rng.random()} <b>é\n字" if box.name == "textarea" else rng.choice([-1, 0, 1])
        return {name: value}, value
    options = sorted(question.select(".answer [name^=q_]"), key=lambda option: option["value"])
    if options[0]["type"] == "checkbox":
        ticked = [option["value"] for option in rng.sample(options, 2)]
        return {name: ticked}, "; ".join(choice for choice in ITEMS[5]["choices"] if choice in ticked)
    value = rng.choice(options)["value"]
    return {name: value, name.replace("q_", "other_"): "Mine"}, int(value) if question.select(".points") else value


def take(person, rng):
    """For each page in turn: its step, its text, its displays, the answers given, and whether readings were sent."""
    for _ in range(200):
        page = BeautifulSoup(person.text, "html.parser")
        if page.select("#code"):
            return
        form, given, displays, sent = {"consent": "yes", "text": PROMPT}, {}, None, ""
        questions = {one["name"]: one.find_parent(class_="question") for one in page.select("[name^=q_]")}
        for name in sorted(questions):
            fields, given[name.removeprefix("q_")] = fill_in(rng, name, questions[name])
            form |= fields
        if config := page.select_one("#config"):
            displays = json.loads(config.string)["displays"]
            if page.select("#chat, #check"):
                assert person.call("message" if page.select("#chat") else "prompt", text=PROMPT).status_code == 200
            sent = json.dumps(person.state())
        yield person.step, page.select_one("main .prose p").text, displays, given, sent
        assert person.submit(**form).status_code == 303
    raise AssertionError("The study does not end.")


@pytest.mark.parametrize("seed", range(STUDIES))
def test_the_export_holds_what_was_shown_and_typed(make_study, model, seed):
    rng = random.Random(seed)
    file = Author(rng).file
    study = make_study("\n".join(f"{key}: {json.dumps(value)}" for key, value in file.items()))
    study.seed = str(seed)
    study.save()
    people = [Person(study) for _ in range(2)]
    pages = [list(take(person, rng)) for person in people]
    data = Dataset(study)
    for table in map(data.table, TABLES):
        assert {len(row) for row in table.rows} <= {len(table.columns)}
    answer_columns = {column.name for column in data.wide.columns if column.measure[0] == "answer"}

    for person, seen, values in zip(people, pages, data.wide.rows, strict=True):
        row = dict(zip((column.name for column in data.wide.columns), values, strict=True))
        real = Reading.objects.filter(turn__participant=person.row, kind="persona").values_list("values", flat=True)
        facts, typed, status = {}, {}, "completed"
        for step, levels, suffix in written_out(file["steps"], row, {name: row[name] for name in file["between"]}):
            items = [item for item in step.get("items", ()) if holds(item, facts | levels)]
            facts |= dict.fromkeys(item["name"] for item in step.get("items", ()))
            if not holds(step, facts | levels) or ("items" in step and not items):
                continue
            for last_try in (False, True):
                key, text, displays, given, sent = seen.pop(0)
                assert (key, text, displays) == (step["name"] + suffix, step["text"], step.get("display"))
                assert given.keys() == {item["name"] for item in items}
                if "sham" in step or not READS.intersection(displays or ()):
                    assert not any(json.dumps(scores["empathy"]) in sent for scores in real)
                facts |= given
                typed |= {name + suffix: value for name, value in given.items()}
                failed = {item["check"] for item in items if "check" in item and given[item["name"]] == 1}
                if "screening" in failed or ("comprehension" in failed and last_try):
                    status = "screened_out" if "screening" in failed else "failed_comprehension"
                if status != "completed" or "comprehension" not in failed:
                    break
            if status != "completed":
                break
        assert (seen, row["status"]) == ([], status)
        assert {name: row[name] for name in answer_columns} == dict.fromkeys(answer_columns) | typed
        assert "The debrief." in person.text or not (row["cell"] or person.row.prompts.exists())
