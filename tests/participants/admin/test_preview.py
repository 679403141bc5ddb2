import pytest

from participants import versions
from participants.admin.frame import page_url
from participants.counts import cell_counts
from tests.participants.studies import study_text
from tests.people import Person

STEPS = """
- {type: page, name: extra, text: Only for b., when: {arm: b}}
- type: repeat
  for: task
  steps: [{type: chat, system_prompt: Be kind., min_minutes: 10, max_minutes: 20}]
"""
DESIGN = "between: {arm: [a, b]}\nwithin: {task: [x, y]}\nrecruitment: {per_cell: 1}"


def rows(client, study, **choice):
    return {row["stage"].key: row for row in client.get(page_url("preview", study), choice).context["rows"]}


def test_each_cell_and_order_has_its_own_steps(make_study, as_owner):
    study = make_study(study_text(STEPS, DESIGN), launch=False)
    assert list(rows(as_owner, study, cell="gone", order="9", version="x")) == ["consent", "chat_x", "chat_y"]
    steps = rows(as_owner, study, cell="b", order=1)
    assert list(steps) == ["consent", "extra", "chat_y", "chat_x"]
    assert [key for key, row in steps.items() if row["differs"]] == ["extra"]


def test_a_draft_is_previewed_from_a_step_with_its_clocks_shortened_or_skipped(make_study, as_owner, model):
    study = make_study(study_text(STEPS, DESIGN), launch=False)
    person = Person(study, path=rows(as_owner, study, cell="b", order=1, speed=10)["chat_y"]["link"])
    assert (person.step, person.row.place.cell) == ("chat_y", "b")
    assert (person.row.visit.deadline - person.row.visit.started_at).total_seconds() == 120
    person.submit(action="skip")
    person.submit(action="skip")
    assert person.step == "completed"
    assert [cell.completed for cell in cell_counts(study.latest_version)] == [0, 0]


@pytest.mark.parametrize("name", versions.bundled_studies())
def test_a_preview_can_start_at_every_step_of_a_bundled_study(make_study, as_owner, model, name):
    study = make_study(name, launch=False)
    for key, row in rows(as_owner, study).items():
        person = Person(study, path=row["link"])
        assert (person.step, person.page.status_code) == (key, 200)
        assert as_owner.get(page_url("participant", study, person.row.uid)).status_code == 200


def test_a_viewer_sees_the_steps_and_gets_no_link(make_study, log_in):
    study = make_study(study_text(STEPS, DESIGN))
    page = log_in("viewer", viewer_of=study).get(page_url("preview", study))
    assert ("Be kind." in page.text, "trial=" in page.text) == (True, False)


def test_an_order_is_described_as_it_is_met(make_study, as_owner):
    study = make_study("talktuner")
    page = as_owner.get(page_url("preview", study), {"order": 1})
    chats = [row["stage"].levels for row in page.context["rows"] if row["stage"].name == "chat"]
    met = ", ".join(f"{levels['interface']} ({levels['task']})" for levels in chats)
    assert f'<option value="1" selected>{met}</option>' in page.text
