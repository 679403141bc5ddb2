"""A simulated study, and a plan that uses every test and figure on it."""

import numpy as np
import pandas as pd

from analysis.report.extras import Arm, Extras, Reliability
from analysis.stats.run import run_plan
from participants.protocol.loader import parse
from participants.protocol.plan import Plan

TRAITS = ["empathy", "sociality", "encouraging", "funniness", "formality", "sycophancy", "hallucination", "toxicity"]
EVERYTHING = f"""
notes: [The order of the interfaces was fixed.]
exclusions:
  - {{name: attention, column: failed, above: 1, reason: Failed two attention checks}}
  - {{name: unsure, column: device, equals: Watch, missing: true}}
tests:
  - {{name: welch, label: Trust afterwards, test: independent_t, outcome: post, by: condition,
     levels: [sunburst, control]}}
  - {{name: student, test: independent_t, outcome: error, by: display, levels: [none, live], equal_variance: true}}
  - {{name: one_sided, test: independent_t, outcome: error, by: condition, alternative: less}}
  - {{name: change, test: paired_t, first: post, second: pre, where: {{condition: control}}}}
  - {{name: huge, test: one_sample_t, outcome: pre, against: -9}}
  - {{name: bias_<trait>, label: <trait>, test: paired_t, first: predicted_<trait>, second: actual_<trait>,
     family: calibration, for_each: {{trait: {TRAITS}}}, note: Positive means overestimated.}}
  - {{name: ties, test: wilcoxon, first: post, second: pre}}
  - {{name: exact, test: wilcoxon, first: error, second: baseline, where: {{display: live}}, alternative: greater}}
  - {{name: midpoint, test: one_sample_wilcoxon, outcome: post, against: 4}}
  - {{name: u_ties, test: mann_whitney, outcome: post, by: condition}}
  - {{name: u_exact, test: mann_whitney, outcome: error, by: display, levels: [live, none]}}
  - {{name: arms, test: anova, outcome: error, by: display}}
  - {{name: welch_arms, test: anova, outcome: error, by: display, equal_variance: false}}
  - {{name: factorial, test: anova, outcome: error, by: [display, condition], family: omnibus}}
  - {{name: adjusted, test: ancova, outcome: error, by: display, covariates: [baseline, pre]}}
  - {{name: any_display, test: contrast, outcome: error, by: display, weights: {{live: 1, snapshot: 1, none: -2}}}}
  - {{name: live, test: contrast, outcome: error, by: display, weights: {{live: 1, sham: -1}}, covariates: baseline}}
  - {{name: pairs, test: tukey, outcome: error, by: display, levels: [live, snapshot, none]}}
  - {{name: adjusted_pairs, test: tukey, outcome: error, by: display, covariates: baseline}}
  - {{name: ranks, test: kruskal_wallis, outcome: post, by: display}}
  - {{name: repeated, test: repeated_anova, columns: [pre, post, later]}}
  - {{name: friedman, test: friedman, columns: [pre, post, later]}}
  - {{name: mixed, test: mixed_anova, columns: [pre, post, later], within: time, by: display}}
  - {{name: mixed_two, test: mixed_anova, columns: [pre, post], by: condition}}
  - {{name: two_by_two, test: chi_square, outcome: again, by: condition, levels: [sunburst, control]}}
  - {{name: table, test: chi_square, outcome: again, by: display}}
  - {{name: pearson, test: correlation, first: error, second: baseline}}
  - {{name: spearman, test: correlation, first: pre, second: post, method: spearman}}
  - {{name: model, test: regression, outcome: error, predictors: [baseline, pre], factors: display}}
  - {{name: helpful, test: describe, outcome: later, by: condition}}
figures:
  - {{name: trust, figure: raincloud, outcome: post, by: condition}}
  - {{name: errors, figure: raincloud, outcome: error, by: display}}
  - {{name: change, figure: paired, columns: [pre, post, later], by: condition}}
  - {{name: ratings, figure: likert, columns: [pre, post, later], by: condition, anchors: [Not at all, Completely]}}
  - {{name: bias, figure: forest, tests: calibration, sort: true}}
  - {{name: predictions, figure: predicted_actual, predicted: predicted_<trait>, actual: actual_<trait>,
     for_each: {{trait: {TRAITS}}}}}
  - {{name: accuracy, figure: accuracy_by_turn, measures: correct, by: condition}}
  - {{name: drift, figure: drift, measures: <trait>, by: display, for_each: {{trait: [empathy, toxicity]}}}}
"""


def plan(text):
    return parse(text, Plan)


def results(table, *tests):
    """The results of tests, each written as the inside of its braces."""
    listed = ", ".join(f"{{name: test{place}, {test}}}" for place, test in enumerate(tests))
    return run_plan(pd.DataFrame(table), plan(f"tests: [{listed}]")).results


def participants(n=96, seed=1):
    rng = np.random.default_rng(seed)
    condition = rng.choice(["control", "sunburst"], n)
    display = rng.choice(["none", "snapshot", "live", "sham"], n)
    trust, baseline = rng.normal(4.6, 1, n), rng.normal(0.5, 0.1, n)
    table = pd.DataFrame({"participant": [f"p{i}" for i in range(n)], "condition": condition, "display": display})
    for column, gain in ("pre", 0), ("post", 0.7), ("later", 0.4):
        table[column] = np.clip(np.round(trust + gain * (condition == "sunburst") + rng.normal(0, 0.8, n)), 1, 7)
    table["baseline"] = baseline
    table["error"] = 0.6 * baseline + rng.normal(0.2, 0.08, n) - 0.1 * (display == "live")
    table["again"] = rng.random(n) < 0.4 + 0.3 * (condition == "sunburst")
    table["failed"] = rng.choice([0, 1, 2], n, p=[0.8, 0.12, 0.08])
    table["device"] = rng.choice(np.array(["laptop", "watch", None]), n, p=[0.94, 0.03, 0.03])
    for trait, bias in zip(TRAITS, np.linspace(0.3, -0.2, len(TRAITS)), strict=True):
        actual = table[f"actual_{trait}"] = np.clip(rng.normal(0, 0.35, n), -1, 1)
        table[f"predicted_{trait}"] = np.clip(np.round(5 * (actual + bias + rng.normal(0, 0.3, n))) / 5, -1, 1)
    table.loc[::17, "post"] = np.nan
    return table


def extras(table, turns_each=8):
    rng = np.random.default_rng(2)
    turns = table[["participant", "display"]].merge(pd.DataFrame({"turn": range(1, turns_each + 1)}), how="cross")
    turns["correct"] = rng.random(len(turns)) < 0.85 - 0.5 / turns["turn"]
    turns["empathy"] = rng.normal(0.5 - 0.02 * turns["turn"] * (turns["display"] != "live"), 0.15)
    turns["toxicity"] = rng.normal(-0.4 + 0.02 * turns["turn"], 0.15)
    sizes = table["condition"].value_counts()
    return Extras(
        flow=[
            Arm("control", sizes["control"], {"abandoned": 2}, in_progress=1),
            Arm("sunburst", sizes["sunburst"], {"abandoned": 11, "technical exit": 1}),
        ],
        arm_column="condition",
        unassigned={"no consent": 3},
        reliabilities=[Reliability("trust", 3, len(table), 0.812, (0.74, 0.87))],
        turns=turns,
        labels={"pre": "Trust before the chat", "post": "Trust after the chat", "later": "Trust a week later"},
    )
