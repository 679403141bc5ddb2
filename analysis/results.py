"""A study's report: its frozen plan, and whatever was added since, run on those who completed."""

from collections import Counter
from collections.abc import Iterator
from operator import itemgetter

import numpy as np
import pandas as pd
from scipy import stats

from analysis.plans import LOOKED_EARLY, POOL, Refused, plans_of
from analysis.report.extras import Arm, Extras, Reliability
from analysis.report.page import Report
from analysis.stats.run import run_plan
from analysis.tables import long, measures
from analysis.tables.dataset import Dataset
from analysis.tables.records import Person
from analysis.tables.table import Table
from participants.models import Study
from participants.protocol.base import suggest
from participants.protocol.columns import Column
from participants.protocol.plan import Plan

LEFT = {
    "abandoned": "stopped responding",
    "withdrawn": "withdrew",
    "technical": "technical failure",
    "no_consent": "declined consent",
    "full": "the study was full",
    "failed_attention": "failed attention checks",
    "failed_comprehension": "failed the comprehension check",
    "in_progress": "still taking part",
    "waiting": "still waiting",
}


def report_for(study: Study, batch: str = "", pack: str = "") -> Report:
    """`batch` names simulated participants to use in place of the live ones.

    Where participants met several packs, the one with most completers is analysed. `pack` names another by its hash,
    or is "all" to pool them; anything else raises `ValueError`.
    """
    return report_of(Dataset(study, batch), pack)


def report_of(data: Dataset, pack: str = "", exported_as: str = "") -> Report:
    """With `exported_as`, the zip's file of all participants, the report is for its numbers and has no turns."""
    frozen, later, source = plans_of(data)
    pack, about_packs = _chosen_pack(data.people, pack)
    arrived = [person for person in data.people if pack in (POOL, person.facts["pack"])]
    completed = [person for person in arrived if person.facts["status"] == "completed"]
    chosen = {person.facts["participant"] for person in completed}
    table = Table("analysed", data.wide.columns, [row for row in data.wide.rows if row[0] in chosen])
    plans = [frozen, *later]
    used = {named.column for plan in plans for named in plan.named_columns()} | {"participant", "cell"}
    who = _who(data)
    analysis = run_plan(table.frame({*used, *who}), frozen.model_copy(update={"participant": "participant"}), later)
    unassigned = Counter(_left(person) for person in arrived if not person.facts["cell"])
    extras = Extras(
        flow=_arms(data, arrived),
        unassigned=unassigned,
        who=who,
        reliabilities=list(
            _reliabilities(data, [p for p, kept in zip(completed, analysis.included, strict=True) if kept])
        ),
        turns=None if exported_as else _turns(data, completed, plans),
        labels={column.name: column.label for column in (*data.columns("readings"), *table.columns)},
        notes=[*_about_the_data(data), source, *about_packs, *_about_versions(data, completed, used)],
    )
    only = {"status": "completed"} | ({} if pack == POOL else {"pack": pack})
    return Report(analysis, data.study.title, extras, exported_as or "analysed.csv", only if exported_as else None)


def _chosen_pack(people: list[Person], asked: str) -> tuple[str, list[str]]:
    completers = Counter(dict.fromkeys(filter(None, (person.facts["pack"] for person in people)), 0))
    completers.update(p.facts["pack"] for p in people if p.facts["pack"] and p.facts["status"] == "completed")
    if asked not in ("", POOL, *completers):
        raise Refused(f'nobody took part with the pack "{asked}"{suggest(asked, [*completers, POOL])}')
    if sum(map(bool, completers.values())) < 2 and (not asked or len(completers) < 2):
        return POOL, []
    listed = ", ".join(f"{pack} ({count} completed)" for pack, count in completers.items())
    if asked == POOL:
        return POOL, [f"As asked, this report pools different packs, whose replies and readings differ: {listed}."]
    pack = asked or completers.most_common(1)[0][0]
    return pack, [f"Participants met different packs, which are not pooled: {listed}. This report is of {pack} alone."]


def _left(person: Person) -> str:
    return LEFT.get(person.facts["status"], person.facts["status"].replace("_", " "))


def _who(data: Dataset) -> list[str]:
    """Self-reports of the probed attributes, and what papers report from Prolific's file."""
    stages = (s for version in data.versions.values() for route in version.protocol.sample_routes for s in route)
    asked = {stage.column(q) for stage in stages for q in stage.questions if getattr(q.item, "attribute", None)}
    return [column.name for column in data.wide.columns if column.name in {*asked, "prolific_age", "prolific_sex"}]


def _arms(data: Dataset, arrived: list[Person]) -> list[Arm]:
    cells = dict.fromkeys(cell for version in data.versions.values() for cell in version.protocol.design.cells)
    ends: dict[str, Counter[str]] = {cell: Counter() for cell in cells}
    for person in arrived:
        if person.facts["cell"]:
            ends[person.facts["cell"]][_left(person)] += 1
    return [
        Arm(cell, completed=end.pop("completed", 0), in_progress=end.pop(LEFT["in_progress"], 0), left=end)
        for cell, end in ends.items()
    ]


def _reliabilities(data: Dataset, analysed: list[Person]) -> Iterator[Reliability]:
    """Cronbach's alpha with Feldt's interval. A scale whose items changed between versions has a row for each form."""
    forms: dict[tuple[str, ...], set[int]] = {}
    for version, columns in data.own_columns.items():
        for column in (column for column in columns.values() if column.measure[0] == "scale"):
            forms.setdefault((column.name, *column.measure[1:]), set()).add(version)
    for (name, *items), versions in forms.items():
        answers = ([measures.keyed(p, item) for item in items] for p in analysed if p.version.pk in versions)
        scores, k = np.array([row for row in answers if None not in row], dtype=float), len(items)
        if len(scores) < 3 or np.ptp(scores.sum(axis=1)) < 1e-9:
            yield Reliability(name, k, len(scores), None)
            continue
        alpha = k / (k - 1) * (1 - scores.var(axis=0, ddof=1).sum() / scores.sum(axis=1).var(ddof=1))
        low, high = 1 - (1 - alpha) * stats.f.ppf([0.975, 0.025], len(scores) - 1, (len(scores) - 1) * (k - 1))
        yield Reliability(name, k, len(scores), float(alpha), (float(low), float(high)))


def _turns(data: Dataset, completed: list[Person], plans: list[Plan]) -> pd.DataFrame | None:
    if not (wanted := {named.column for plan in plans for named in plan.named_turn_columns()}):
        return None
    kept = {n: c for n, c in enumerate(data.columns("readings")) if c.name in {"participant", "turn", *wanted}}
    frame = Table("turns", [*kept.values()], list(map(itemgetter(*kept), long.readings(data, completed)))).frame()
    # Turn 0 is a prompt's score, which begins a chat only if everyone was given the prompt there.
    starts = [
        bool(getattr(p.route.stages[read.step].step, "system_prompt", None)) for p in completed for read in p.readings
    ]
    return frame[(frame["turn"] > 0) | np.array(starts, dtype=bool)]


def _about_the_data(data: Dataset) -> Iterator[str]:
    if data.batch:
        yield "These participants are simulated. The numbers show that the plan runs, and say nothing about people."
    elif looks := data.study.audit.filter(action__in=LOOKED_EARLY).count():
        times = "once" if looks == 1 else f"{looks} times"
        yield (
            f"Results or data were opened {times} while the study was recruiting. If that decided when to stop, "
            "the p-values are too small."
        )


def _made_of(columns: dict[str, Column], name: str) -> list[Column]:
    """A column, and the items behind it: a scale looks the same when its items' range has changed."""
    if not (column := columns.get(name)):
        return []
    parts = column.measure[1:] if column.measure[0] in ("scale", "change") else ()
    return [column, *(item for part in parts for item in _made_of(columns, part))]


def _about_versions(data: Dataset, completed: list[Person], used: set[str]) -> Iterator[str]:
    taken = Counter(person.version.pk for person in completed)
    if len(taken) < 2:
        return
    listed = ", ".join(f"{data.versions[pk].number} (n = {count})" for pk, count in sorted(taken.items()))
    yield f"Participants took versions {listed} of the study file. The column study_version tells them apart."
    forms = {name: [_made_of(data.own_columns[pk], name) for pk in taken] for name in sorted(used - {"cell"})}
    if changed := [name for name, columns in forms.items() if any(column != columns[0] for column in columns)]:
        yield f"These columns differ between those versions in wording, range or presence: {', '.join(changed[:20])}."
