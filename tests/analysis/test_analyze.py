import io
import json
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

PLAN = """tests:
  - {name: trust, test: independent_t, outcome: post_trust, by: condition, levels: [sunburst, control]}
  - {name: trust_change, test: paired_t, first: post_trust, second: pre_trust, where: {condition: control}}
  - {name: reuse, test: wilcoxon, first: post_trust, second: pre_trust}
  - {name: arms, test: anova, outcome: post_trust, by: condition}
"""
TABLE = """participant,condition,pre_trust,post_trust
1,control,4,5
2,sunburst,3,6.5
3,control,5,4
4,sunburst,4,7
5,control,2,
6,sunburst,6,6
7,control,1,3
8,NA,5,7
"""


@pytest.fixture
def analyze(tmp_path):
    def run(*options, table=TABLE, plan=PLAN):
        (tmp_path / "data.csv").write_text(table)
        (tmp_path / "plan.yaml").write_text(plan)
        out, run.notes = io.StringIO(), io.StringIO()
        files = ["--table", tmp_path / "data.csv", "--plan", tmp_path / "plan.yaml"]
        call_command("analyze", *files, *options, stdout=out, stderr=run.notes)
        return out.getvalue()

    return run


def test_the_json_has_the_fixed_keys_and_rs_values(analyze):
    tests = json.loads(analyze("--json"))["tests"]
    assert [[test[key] for key in ("name", "df", "statistic", "p", "effect_size")] for test in tests] == [
        ["trust", pytest.approx(2.9411765), *map(pytest.approx, (3.8729833, 0.031562232, 3.1622777))],
        ["trust_change", 2, *map(pytest.approx, (0.75592895, 0.52859548, 0.43643578))],
        ["reuse", None, *map(pytest.approx, (19.5, 0.0731398, 0.85714286))],
        ["arms", [1, 4], *map(pytest.approx, (15, 0.017947913, 0.78947368))],
    ]


def test_a_table_as_a_german_spreadsheet_saves_it_gives_the_same(analyze):
    saved = "\ufeffVertrauen;;;\r\n\r\n" + TABLE.replace(",", ";").replace(".", ",").replace("\n", "\r\n;;;\r\n")
    saved = saved.replace("post_trust", "Post Trust").replace("3;control", "3; Control")
    assert analyze("--json", table=saved) == analyze("--json")


def test_a_study_file_serves_as_the_plan(analyze):
    study = "title: A study\nanalysis:\n" + "".join(f"  {line}\n" for line in PLAN.splitlines())
    assert analyze(plan=study) == analyze()
    assert analyze().startswith("trust (Welch’s t-test): sunburst (M = 6.50, SD = 0.50, n = 3) was significantly")


def test_groups_that_the_levels_leave_out_are_named(analyze):
    analyze(table=TABLE.replace("NA", "contrl"))
    assert 'leave out the participants in "contrl" (1).' in analyze.notes.getvalue()


def test_rows_of_statistics_are_not_participants_and_are_named(analyze):
    clean = analyze("--json")
    assert analyze("--json", table=TABLE + "Mean,,3.75,5.5\nSD,,1.67,1.55\nN,,8,7\n") == clean
    assert "passed over as totals or notes: 10, 11, 12." in analyze.notes.getvalue()


@pytest.mark.parametrize("blank", ["unknown", "[REDACTED]", "{{%PROLIFIC_PID%}}", "5.00E+23"])
def test_ids_that_were_not_recorded_are_not_one_person(analyze, blank):
    table = TABLE.replace("\n1,", f"\n{blank},").replace("\n2,", f"\n{blank},")
    assert analyze("--json", table=table) == analyze("--json")


def test_the_formula_guard_of_our_own_csv_is_undone(analyze):
    found = analyze("--json", table=TABLE.replace("control", "'+plain"), plan=PLAN.replace("control", "+plain"))
    assert found == analyze("--json").replace("control", "+plain")


def test_out_writes_a_folder_that_r_can_check(analyze, tmp_path):
    analyze("--out", tmp_path / "out")
    done = subprocess.run(["Rscript", tmp_path / "out/recompute.R"], capture_output=True, text=True, check=True)
    assert done.stderr.startswith("All 4 results agree")
    assert "<h1>data</h1>" in (tmp_path / "out/report.html").read_text()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"table": TABLE.replace("pre_trust", "pre_trst")}, 'no column "pre_trust"; did you mean "pre_trst"'),
        ({"table": TABLE.replace("6.5", "high")}, 'data.csv row 3, column "post_trust": "high" is not a number'),
        ({"table": TABLE.replace("\n7,", "\n1,")}, 'participant "1" is in rows 2 and 8'),
        ({"table": TABLE.replace("NA", "control.")}, 'row 9, column "condition": is "control." the same as "control"'),
        ({"table": TABLE + ",,3.75,5.5\n"}, 'row 10 has numbers, but no "participant" and no group'),
        ({"table": TABLE.splitlines()[0]}, "has a header but no rows"),
        ({"plan": PLAN.replace("sunburst", "sunbrst")}, 'no row of data.csv has "sunbrst" .* did you mean "sunburst"'),
        ({"plan": PLAN.replace("paired_t", "paired")}, 'plan.yaml line 3: unknown test "paired"'),
        ({"plan": "tests: []"}, "the plan has no tests"),
    ],
)
def test_bad_input_gets_one_clear_message(analyze, change, message):
    with pytest.raises(CommandError, match=message):
        analyze(**change)


def test_missing_arguments_and_files(tmp_path):
    with pytest.raises(CommandError, match="both --table FILE and --plan FILE"):
        call_command("analyze", "--table", "data.csv")
    with pytest.raises(CommandError, match=r"absent\.yaml: No such file"):
        call_command("analyze", "--table", "data.csv", "--plan", tmp_path / "absent.yaml")


def test_simple_plans_load_no_slow_library():
    program = (
        "import sys, analysis.report.page, analysis.stats.own_table, analysis.stats.ranks;"
        "print({'django', 'matplotlib', 'pingouin', 'statsmodels'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"
