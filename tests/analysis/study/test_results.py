import io
import json
import subprocess
import zipfile

import numpy as np
import pandas as pd
import pingouin
import pytest
from django.core.management import CommandError, call_command
from scipy import stats

from analysis.plans import add_test
from analysis.results import report_for
from analysis.stats.run import run_plan
from analysis.tables.dataset import Dataset
from benchmarks.population import populate
from participants.packs import register_pack
from participants.protocol.plan import Plan
from tests.fakes import POLES, save_fake_pack
from tests.participants.studies import CHAT, RATING, study_text
from tests.people import Person
from tests.plugin import PROGRAMS, need

ARMS = "between: {arm: [a, b]}\n"
TRUST = "{name: trust, test: independent_t, outcome: trust, by: arm, levels: [b, a]}"


def planned(*tests, more=""):
    return f"{ARMS}analysis: {{tests: [{', '.join(tests)}]{more}}}"


def run(*arguments):
    call_command(*arguments, stdout=(out := io.StringIO()), stderr=io.StringIO())
    return out.getvalue()


def recomputed(name, folder):
    """What R makes of the study's zip."""
    need("R")
    archive = zipfile.ZipFile(run("export", name, "--out", folder).strip())
    archive.extractall(folder / "unzipped")
    done = subprocess.run([PROGRAMS["R"], folder / "unzipped/recompute.R"], capture_output=True, text=True)
    assert done.returncode == 0 and "agree with results.csv" in done.stderr, done.stderr
    return archive, pd.read_csv(io.StringIO(done.stdout))


def test_from_people_taking_a_study_to_numbers_that_r_confirms(make_study, model, tmp_path):
    rule = ", exclusions: [{name: ceiling, column: trust, above: 6}]"
    study = make_study(study_text(CHAT + RATING, planned(TRUST, more=rule)))
    given, people = {"a": [1, 2, 2, 4, 3], "b": [4, 6, 5, 3, 7]}, []
    for number in range(10):
        people.append(person := Person(study).go_to("survey"))
        person.finish(trust=given[person.row.place.cell][number // 2])
    Person(study).go_to("survey")
    found = json.loads(run("analyze", "study", "--json"))
    (ours,), (everyone,) = found["tests"], found["tests_without_exclusions"]
    for result, b in (ours, given["b"][:-1]), (everyone, given["b"]):
        expected = stats.ttest_ind(b, given["a"], equal_var=False)
        assert (result["statistic"], result["p"], result["n"]) == pytest.approx((*expected, 5 + len(b)))
    archive, in_r = recomputed("study", tmp_path)
    assert in_r[["statistic", "p"]].to_numpy().ravel() == pytest.approx(
        [result[key] for result in (ours, everyone) for key in ("statistic", "p")], abs=1e-6
    )
    assert len(pd.read_csv(tmp_path / "unzipped/csv/participants.csv")) == 11
    assert archive.read("study/version-1.yaml").decode() == study.latest_version.source
    assert {"study.xlsx", "sav/messages.sav", f"packs/{study.latest_version.pack_id}/pack.json"} < set(
        archive.namelist()
    )
    # These people put their ids in their messages; the platform puts them nowhere.
    elsewhere = b"".join(archive.read(name) for name in archive.namelist() if "messages" not in name)
    assert not any(text.encode() in elsewhere for text in (study.secret, study.seed, *(one.pid for one in people)))


@pytest.mark.parametrize("name", ["neural-transparency", "talktuner", "persona-drift", "starter"])
def test_a_bundled_plan_runs_in_full_and_r_agrees(make_study, tmp_path, name):
    study = make_study(name)
    assert "Results for 0 of 0" in report_for(study).html()
    populate(study, 24, turns=8)
    report = report_for(study)
    # Everyone here sends as many messages, and checks as often.
    constant = {"messages_sent", "scores_requested"}
    assert {result.name for result in report.analysis.results if result.reason} <= constant
    assert [drawing.reason for drawing in report.drawings] == [""] * len(
        study.latest_version.protocol.file.analysis.figures
    )
    recomputed(name, tmp_path)


def test_what_is_added_after_launch_is_exploratory(make_study, owner):
    make_study(study_text(RATING, planned("{name: draft, test: one_sample_t, outcome: trust}")), launch=False)
    study = make_study(study_text(RATING, planned(TRUST)))
    populate(study, 12, leaving=0)
    make_study(study_text(RATING, planned(TRUST.replace("independent_t", "mann_whitney"))))
    add_test(study, owner, {"test": "one_sample_t", "outcome": "trust", "against": "4"})
    found = [(result.test, result.planned) for result in report_for(study).analysis.results]
    assert found == [("independent_t", True), ("mann_whitney", False), ("one_sample_t", False)]


def test_two_packs_are_pooled_only_when_asked(make_study, tmp_path):
    text = study_text(CHAT + RATING, planned(TRUST))
    study = make_study(text)
    populate(study, 10, turns=1, leaving=0)
    register_pack(save_fake_pack(tmp_path / "pack", "other"))
    study = make_study(text + "pack: other\n")
    populate(study, 6, turns=1, leaving=0)
    other = study.latest_version.pack_id
    assert [report_for(study, pack=pack).analysis.results[0].n for pack in ("", other, "all")] == [10, 6, 16]
    assert any("not pooled" in note and other in note for note in report_for(study).notes)
    assert recomputed("study", tmp_path)[1]["n"].tolist() == [10]
    with pytest.raises(CommandError, match="nobody took part with the pack"):
        run("analyze", "study", "--pack", "third")


def test_a_scale_whose_items_changed_between_versions_is_named(make_study):
    for keying in ("", ", reverse: y"):
        items = f"- {{type: survey, items: [{{name: m, type: matrix, text: M, rows: {{x: X, y: Y}}{keying}}}]}}"
        study = make_study(study_text(items, planned(TRUST) + "\nscales: {trust: [x, y]}"))
        populate(study, 4, leaving=0)
    assert report_for(study).notes[-1].endswith("in wording, range or presence: trust.")


def test_flow_reliability_and_a_planted_effect(make_study):
    items = "- {type: survey, items: [{name: m, type: matrix, text: M, rows: {x: X, y: Y, z: Z}, reverse: z}]}"
    study = make_study(study_text(items, planned(TRUST) + "\nscales: {trust: [x, y, z]}"))

    def answer(question, levels, scores, random):
        value = random.randint(1, 4) + 3 * (levels["arm"] == "b")
        return 8 - value if question.reverse else value

    populate(study, 40, leaving=0.3, answer=answer)
    populate(study, 5, batch="rehearsal", leaving=0)
    report, table = report_for(study), Dataset(study).wide.frame().query("status == 'completed'")
    (result,), (reliability,) = report.analysis.results, report.extras.reliabilities
    assert (result.n, result.p < 0.001, result.effect.value > 2) == (len(table), True, True)
    alpha, interval = pingouin.cronbach_alpha(table[["x", "y"]].assign(z=8 - table["z"]))
    assert (reliability.alpha, reliability.interval) == (pytest.approx(alpha), pytest.approx(interval, abs=1e-3))
    assert [(arm.completed, arm.left) for arm in report.extras.flow] == [
        (count, {"stopped responding": 20 - count}) for count in table["arm"].value_counts(sort=False)
    ]
    assert len(report_for(study, "rehearsal").analysis.table) == 5


def test_thin_data_give_a_reason_or_the_right_n(make_study):
    items = "{name: trust, type: likert, text: T}, {name: fixed, type: likert, text: F}"
    steps = f"- {{type: survey, items: [{items}, {{name: gappy, type: likert, text: G, required: false}}]}}"
    tests = [
        TRUST.replace("}", ", where: {fixed: 4, trust: [1, 2, 3]}}"),
        "{name: c, test: one_sample_t, outcome: fixed}",
    ]
    study = make_study(study_text(steps, planned(*tests, "{name: g, test: paired_t, first: trust, second: gappy}")))
    for trust, gappy in (1, 2), (2, ""), (3, 7), (6, 3), (7, ""):
        Person(study).finish(trust=trust, fixed=4, gappy=gappy)
    group_of_one, constant, gaps = report_for(study).analysis.results
    assert all(result.reason and result.p is None for result in (group_of_one, constant))
    assert (gaps.n, gaps.missing, gaps.p) == (3, 2, pytest.approx(stats.ttest_rel([1, 3, 6], [2, 7, 3]).pvalue))


def share_significant(study, batch, *tests):
    """Over every trait of 40 studies of 30 people each."""
    table, each = Dataset(study, batch).wide.frame(), {"for_each": {"trait": list(POLES)}}
    columns = [{"first": f"guess_signed_{pole}<trait>", "second": f"guess_actual_{pole}<trait>"} for _, pole in tests]
    entries = [{"name": f"{n}_<trait>", "test": test} | columns[n] | each for n, (test, _) in enumerate(tests)]
    plan = Plan.model_validate({"tests": entries})
    table = table[list({named.column for named in plan.named_columns()})]
    p = [[result.p for result in run_plan(table[start : start + 30], plan).results] for start in range(0, 1200, 30)]
    return (np.array(p, dtype=float) < 0.05).reshape(40, len(tests), -1).mean(axis=(0, 2))


def test_the_derived_ratings_invent_neither_a_correlation_nor_a_bias(make_study):
    steps = "- {type: design}\n- {type: survey, items: [{name: guess, type: traits, about: design, text: G, reverse: toxicity}]}"  # noqa: E501
    study = make_study(study_text(steps))

    def unbiased(question, levels, scores, random):
        signed = (scores[question.trait] + random.uniform(-0.4, 0.4)) * (-1 if question.reverse else 1)
        return round(5 + 5 * signed)

    populate(study, 1200, batch="guessing", leaving=0, answer=lambda *given: given[-1].randint(0, 10))
    populate(study, 1200, batch="unbiased", leaving=0, answer=unbiased, seed=1)
    (correlation,) = share_significant(study, "guessing", ("correlation", ""))
    signed, clipped = share_significant(study, "unbiased", ("paired_t", ""), ("paired_t", "high_"))
    # Of 320 tests, 99% of counts under a true null lie within these bounds.
    assert 0.02 < correlation < 0.085 and 0.02 < signed < 0.085
    assert clipped > signed


def test_commands_name_what_is_wrong(make_study, tmp_path):
    make_study("starter")
    for arguments, problem in [
        (["analyze", "startr"], 'did you mean "starter"'),
        (["export", "starter", "--batch", "x"], "not a batch"),
        (["export", "starter", "--out", tmp_path / "all.csv"], "name one table with --table"),
        (["export", "starter", "--table", "messages", "--format", "zip"], "does not come as"),
        (["export", "starter", "--out", tmp_path / "none" / "x.zip"], "there is no folder"),
    ]:
        with pytest.raises(CommandError, match=problem):
            run(*arguments)


def test_a_table_is_printed(make_study, capfdbinary):
    populate(make_study("starter"), 3, turns=2, leaving=0)
    run("export", "starter", "--table", "messages")
    assert pd.read_csv(io.BytesIO(capfdbinary.readouterr().out))["turn"].tolist() == [1, 2] * 3
