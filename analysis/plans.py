"""Which tests are planned, which are exploratory, and the record of looking early."""

from typing import Any

from django.db import transaction
from pydantic import ValidationError

from analysis.models import AddedTest
from participants.models import Study
from participants.protocol.base import suggest
from participants.protocol.plan import Plan
from participants.versions import audit
lazy from analysis.tables.dataset import Dataset
lazy from participants.protocol.column_checks import plan_problems

POOL = "all"
"""In place of a pack's hash, asks for every pack together."""
LOOKED_EARLY = ("viewed results while recruiting", "exported while recruiting")
CHANGES = ("saved", "added an exploratory test", "removed an exploratory test", "imported demographics")
"""What the log calls the things that make a report out of date."""
MAX_ADDED_TESTS = 100


class Refused(ValueError):
    """What was asked for cannot be made. The message is for the researcher."""


def check_pack(study: Study, pack: str) -> None:
    used = sorted(set(study.versions.exclude(pack=None).values_list("pack", flat=True)))
    if pack not in ("", POOL, *used):
        raise Refused(f'This study has not used the pack "{pack[:40]}"{suggest(pack[:40], [*used, POOL])}')


def recruiting(study: Study) -> bool:
    return study.status in (Study.Status.OPEN, Study.Status.PAUSED)


def record_look(study: Study, user: Any, results: bool, detail: str = "") -> None:
    """Whoever has the data can compute the results, so an export counts as a look too."""
    actions = LOOKED_EARLY if recruiting(study) else ("viewed results", "exported")
    audit(study, user, actions[not results], detail)


def plans_of(data: Dataset) -> tuple[Plan, list[Plan], str]:
    """The frozen plan, those that came later, and a sentence that says where they are from."""
    study = data.study
    first = None if data.batch else study.versions.exclude(launched_at=None).order_by("launched_at", "number").first()
    if first and first.launched_at:
        source = f"The plan was frozen when {first} was launched, on {first.launched_at:%Y-%m-%d at %H:%M} UTC."
    else:
        first = list(data.versions.values())[-1]
        source = f"The plan is that of {first}, and is frozen when the study is first launched."
    frozen = first.protocol.file.analysis or Plan()
    if data.batch:
        return frozen, [], source
    added = Plan.model_validate({"tests": list(study.added_tests.order_by("pk").values_list("entry", flat=True))})
    return frozen, [study.latest_version.protocol.file.analysis or Plan(), added], source


@transaction.atomic
def add_test(study: Study, user: Any, entry: dict[str, Any]) -> None:
    """Raises `ValueError` with words for the researcher."""
    Study.objects.select_for_update(no_key=True).get(pk=study.pk)
    earlier = list(study.added_tests.values_list("entry", flat=True))
    if len(earlier) >= MAX_ADDED_TESTS:
        raise ValueError(f"A study takes {MAX_ADDED_TESTS} added tests. Remove one first.")
    number = 1 + max((int(other["name"].removeprefix("added_")) for other in earlier), default=0)
    entry = entry | {"name": f"added_{number}"}
    try:
        plan = Plan.model_validate({"tests": [entry]})
    except ValidationError as error:
        first = error.errors()[0]
        key = [str(part) for part in first["loc"][3:4]]
        raise ValueError(": ".join([*key, first["msg"].removeprefix("Value error, ")]) + ".") from None
    data = Dataset(study)
    frozen, later, _ = plans_of(data)
    if plan.tests[0].substance in {test.substance for other in (frozen, *later) for test in other.expanded_tests()}:
        raise ValueError("The report has this test already.")
    columns = {column.name: column for column in data.columns("participants")}
    for _, problem in plan_problems(plan, columns, {}, imported=True):
        raise ValueError(problem)
    AddedTest.objects.create(study=study, entry=entry, who=user.get_username())
    audit(study, user, "added an exploratory test", entry.get("label", entry["name"]))


@transaction.atomic
def remove_test(test: AddedTest, user: Any) -> None:
    audit(test.study, user, "removed an exploratory test", test.entry.get("label", test.entry["name"]))
    test.delete()
