"""The report's tables."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import stats

from analysis.report import apa
from analysis.report.extras import Arm, Extras, Reliability
from analysis.report.text import SYMBOLS, Symbol, Table, Text
from analysis.stats.result import ALPHA, Estimate, Result, Summary
from analysis.stats.run import Analysis

ATTRITION_DRAWS = 100_000


def _symbols(*names: str) -> list[Text]:
    return [[SYMBOLS[name]] for name in names]


def _once(texts: Iterable[str]) -> list[str]:
    return [text for text in dict.fromkeys(texts) if text]


def notes_of(found: Sequence[Result], named: bool = False) -> list[str]:
    """Each note once, after the tests that it is about unless it is about them all."""
    notes = []
    for note in _once(result.note for result in found):
        labels = _once(result.label for result in found if result.note == note)
        about = ", ".join(labels) if len(labels) < 4 else f"{labels[0]} to {labels[-1]}"
        notes.append(f"{about}: {note}" if named or any(result.note != note for result in found) else note)
    return notes


def _effect(result: Result) -> Text:
    return apa.effect_value(result.effect) if result.effect else apa.ABSENT


def results(found: Sequence[Result]) -> list[Table]:
    """A table for each family, and one for the tests that are in none."""
    tested = [result for result in found if result.test != "describe"]
    families = dict.fromkeys(result.family for result in tested)
    return [_family([result for result in tested if result.family == family]) for family in families]


def _family(members: Sequence[Result]) -> Table:
    family, methods = members[0].family, _once(result.method for result in members if not result.reason)
    rows: list[list[Text]] = []
    for result in members:
        comparison = [result.method * (len(methods) > 1), result.direction * (result.direction != result.term)]
        row: list[Text] = [result.title, "; ".join(_once([*comparison, result.where])), str(result.n)]
        if result.effect is None:
            rows.append([result.title, result.where, str(result.n), f"Not tested: {result.reason}."])
            continue
        corrected = [apa.p_value(result.p_holm)] if family else []
        numbers = [apa.statistic(result), apa.p_value(result.p), *corrected, _effect(result)]
        rows.append([*row, *numbers, apa.interval(result.effect)])
    header = ["Test", "Comparison", *_symbols("n"), "Statistic", *_symbols("p", *(["p_holm"] if family else []))]
    notes = [f"{methods[0]}."] if len(methods) == 1 else []
    if size := max(result.family_size or 0 for result in members):
        notes.append(f"Holm’s correction is for {size} {'test' if size == 1 else 'tests'}.")
    if any(result.test == "tukey" for result in members):
        notes.append("Tukey’s correction applies to the p-values, not to the intervals of the effect sizes.")
    title = f"{'Planned' if members[0].planned else 'Exploratory'} tests" + (f": {family}" if family else "")
    notes += notes_of(members)
    return Table(title, [*header, "Effect size", "95% CI"], rows, notes, text_columns=2)


def descriptives(found: Sequence[Result]) -> Table:
    rows: dict[tuple[str, ...], list[Text]] = {}
    for result in found:
        for group in result.descriptives:
            numbers = [str(group.n), *map(apa.measured, (group.mean, group.sd, group.median))]
            rows[result.name, group.name] = [result.label, group.name, *numbers]
    header = ["Test", "Group or measure", *_symbols("n", "M", "SD", "Mdn")]
    notes = notes_of([result for result in found if result.test == "describe"], named=True)
    return Table("Descriptive statistics", header, list(rows.values()), notes, text_columns=2)


def counts(found: Sequence[Result]) -> list[Table]:
    tables = []
    for result in found:
        if result.test == "chi_square" and result.counts:
            rows = [[group, *map(str, answers.values())] for group, answers in result.counts.items()]
            tables.append(Table(f"Counts: {result.label}", ["Group", *next(iter(result.counts.values()))], rows))
    return tables


def checks(found: Sequence[Result]) -> Table:
    rows = {
        (result.name, check.assumption): [
            result.label,
            f"{check.assumption} ({check.method})",
            apa.number(check.statistic),
            apa.p_value(check.p),
            "in doubt" if check.doubtful else "",
        ]
        for result in found
        for check in result.checks
    }
    header = ["Test", "Assumption", "Statistic", *_symbols("p"), "Flag"]
    return Table("Checks of assumptions", header, list(rows.values()), ["No check changes a test."], text_columns=2)


def sensitivity(analysis: Analysis) -> Table:
    kept = {(result.name, result.term): result for result in analysis.results}
    everyone = {(result.name, result.term): result for result in analysis.unexcluded}
    rows = []
    for key, either in (kept | everyone).items():
        pair = [side.get(key) for side in (kept, everyone)]
        p_values = [result.deciding_p if result else None for result in pair]
        if everyone and p_values != [None, None]:
            row: list[Text] = [either.title]
            for result, p in zip(pair, p_values, strict=True):
                row += [str(result.n), apa.p_value(p), _effect(result)] if result else [apa.ABSENT] * 3
            rows.append([*row, "same" if len({p is not None and p < ALPHA for p in p_values}) == 1 else "differs"])
    header: list[Text] = ["Test", *_symbols("n", "p"), "Effect size"]
    header += [[SYMBOLS["n"], " (all)"], [SYMBOLS["p"], " (all)"], "Effect size (all)", "Verdict"]
    notes = ["Columns marked (all) include the excluded participants. In a family, the p-value is Holm’s."]
    return Table("Results with and without exclusions", header, rows, notes)


def reliabilities(scales: Sequence[Reliability]) -> Table:
    rows = [
        [
            scale.scale,
            str(scale.items),
            str(scale.n),
            apa.number(scale.alpha, leading_zero=False),
            apa.interval(Estimate("alpha", 0, scale.interval)),
        ]
        for scale in scales
    ]
    header: list[Text] = ["Scale", "Items", *_symbols("n"), ["Cronbach’s ", SYMBOLS["alpha"]], "95% CI"]
    return Table("Reliability of scales", header, rows)


def who(analysis: Analysis, extras: Extras) -> Table:
    rows: list[list[Text]] = []
    for column in extras.who:
        values, label = analysis.table.loc[analysis.included, column], extras.labels.get(column, column)
        if values.dtype == float and values.count():
            summary = Summary.of(column, values.dropna())
            spread: list[str | Symbol] = [
                SYMBOLS["M"],
                f" = {apa.measured(summary.mean)}, ",
                SYMBOLS["SD"],
                f" = {apa.measured(summary.sd)}",
            ]
            counted: list[tuple[Text, int]] = [([*spread, f", from {values.min():g} to {values.max():g}"], summary.n)]
        else:
            counted = [(str(level), count) for level, count in values.value_counts().items()]
        for answer, count in (*counted, ("not given", int(values.isna().sum()))):
            if count:
                rows.append([label, answer, str(count), f"{count / len(values):.0%}"])
    return Table("The participants analysed", ["Question", "Answer", *_symbols("n"), "Share"], rows, text_columns=2)


def attrition_p(arms: Sequence[Arm]) -> float | None:
    """Fisher's exact test of leaving against arm, since few usually leave. Beyond two arms, p is simulated."""
    table = np.array([(arm.completed, sum(arm.left.values())) for arm in arms]).reshape(-1, 2)
    table = table[table.sum(axis=1) > 0]
    if len(table) < 2 or not table.sum(axis=0).all():
        return None
    if len(table) == 2:
        return float(stats.fisher_exact(table).pvalue)
    # SciPy's own simulation misses tables that tie with the observed one, as they do in arms of equal size.
    leavers = stats.multivariate_hypergeom(table.sum(axis=1), table[:, 1].sum())
    drawn = leavers.logpmf(leavers.rvs(ATTRITION_DRAWS, random_state=np.random.default_rng(0)))
    return float((1 + (drawn <= leavers.logpmf(table[:, 1]) + 1e-7).sum()) / (1 + ATTRITION_DRAWS))


def flow(analysis: Analysis, extras: Extras) -> Table:
    arms, reasons = extras.flow, analysis.excluded.to_numpy()
    in_arm = []
    if extras.arm_column in analysis.table:
        in_arm = [analysis.sample.has_value(extras.arm_column, [arm.name]) for arm in arms]
    elif len(arms) == 1:
        in_arm = [np.ones(len(analysis.table), dtype=bool)]

    def by_arm(label: str, numbers: Sequence[int], total: int | None = None) -> list[str]:
        cells = [str(count) for count in numbers] or [apa.ABSENT] * len(arms)
        return [label, *cells, str(sum(numbers) if total is None else total)]

    rows = [by_arm(f"Never assigned: {reason}", [], count) for reason, count in extras.unassigned.items()]
    if arms:
        rows.append(by_arm("Assigned", [arm.completed + arm.in_progress + sum(arm.left.values()) for arm in arms]))
        if any(arm.in_progress for arm in arms):
            rows.append(by_arm("Still taking part", [arm.in_progress for arm in arms]))
        for reason in _once(reason for arm in arms for reason in arm.left):
            rows.append(by_arm(f"Left: {reason}", [arm.left.get(reason, 0) for arm in arms]))
        rows.append(by_arm("Completed", [arm.completed for arm in arms]))
    else:
        rows.append(by_arm("In the table", [], len(analysis.table)))
    for reason in _once(reasons):
        numbers = [int((members[~analysis.included] & (reasons == reason)).sum()) for members in in_arm]
        rows.append(by_arm(f"Excluded: {reason}", numbers, int((reasons == reason).sum())))
    analysed = [int((members & analysis.included).sum()) for members in in_arm]
    rows.append(by_arm("Analysed", analysed, int(analysis.included.sum())))
    notes: list[Text] = []
    if (p := attrition_p(arms)) is not None:
        verdict = "differed significantly" if p < ALPHA else "did not differ significantly"
        method = "Fisher’s exact test" + (f", simulated with {ATTRITION_DRAWS:,} tables" if len(arms) > 2 else "")
        notes.append([f"Attrition {verdict} between arms ({method}), ", *apa.p_text(p), "."])
    if len(_once(reasons)) > 1:
        notes.append("A participant who breaks several rules counts under the first.")
    return Table("Participant flow", ["Stage", *(arm.name for arm in arms), "Total"], rows, notes)
