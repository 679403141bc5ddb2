"""Runs the shipped script with R itself."""

import io
import subprocess

import pandas as pd

from analysis.report.page import Report
from analysis.report.r_script import r_script
from analysis.report.text import csv_bytes
from analysis.stats.run import run_plan
from participants.protocol.plan import Plan
from tests.analysis.simulated import EVERYTHING, participants, plan


def run_r(analysis, folder, reported=None):
    (folder / "recompute.R").write_text(r_script(analysis, "participants.csv"))
    (folder / "participants.csv").write_bytes(Report(analysis, "Study").data_csv())
    (folder / "results.csv").write_bytes(csv_bytes(analysis.to_frame() if reported is None else reported))
    return subprocess.run(["Rscript", folder / "recompute.R"], capture_output=True, text=True, check=False)


def test_every_number_of_every_test_equals_rs(tmp_path):
    analysis = run_plan(participants(), plan(EVERYTHING))
    done = run_r(analysis, tmp_path)
    assert done.stderr.startswith("All 110 results agree with results.csv")
    theirs, ours = pd.read_csv(io.StringIO(done.stdout)), analysis.to_frame()
    columns = theirs.columns.drop(["sample", "name", "family"])
    assert len(columns) == 12
    pd.testing.assert_frame_equal(ours[columns], theirs[columns], check_dtype=False, rtol=0, atol=1e-6)


def test_the_script_fails_on_a_wrong_number(tmp_path):
    analysis = run_plan(participants(), plan("tests: [{name: change, test: paired_t, first: post, second: pre}]"))
    done = run_r(analysis, tmp_path, analysis.to_frame().assign(p=lambda frame: frame["p"] + 1e-5))
    assert done.returncode == 1
    assert "change p is" in done.stderr


def test_text_stays_text_in_r(tmp_path):
    code, formula, column = '"); stop("ran"); ("\\', "=1+1 信頼 🙂", "-after, `this`"
    table = pd.DataFrame({"é group": [code, formula, "NA"] * 3, column: [1, 2, 3, 5, 8, 13, 21, 34, 55]})
    contrast = {"test": "contrast", "outcome": column, "by": "é group", "weights": {code: 2, formula: -1, "NA": -1}}
    described = {"name": formula, "test": "describe", "outcome": column, "where": {"é group": formula}}
    thin = {"name": "thin", "test": "one_sample_t", "outcome": "absent"}
    analysis = run_plan(table, Plan(tests=[contrast | {"name": code}, described, thin]))
    assert [result.n for result in analysis.results] == [9, 3, 0]
    assert run_r(analysis, tmp_path).stderr.startswith("All 2 results agree")
