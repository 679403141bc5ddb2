from collections import Counter
from datetime import timedelta

from django.utils import timezone

from participants import links
from participants.models import Assignment, Participant, Upload
from tests.participants.studies import CHAT, RATING, study_text
from tests.people import Person

SCREENER = """- type: survey
  name: screener
  items:
    - {name: age, type: number, text: Age?, check: screening, accept: {min: 18}}
    - {name: user, type: choice, text: Do you use chatbots?, choices: [yes, no]}
"""
BY_ARM = "- {type: page, text: {by: arm, a: Alpha, b: Beta}}\n"


def cells(people):
    return Counter(person.row.place.cell for person in people if person.row.place)


def abandon(person):
    Participant.objects.filter(pk=person.row.pk).update(seen_at=timezone.now() - timedelta(hours=1))


def test_assignment_waits_for_the_first_step_that_differs(make_study):
    person = Person(make_study(study_text(RATING + BY_ARM, "between: {arm: [a, b]}")))
    assert person.go_to("survey").row.place is None
    assert person.go_to("page").row.place.number == 0


def test_someone_screened_out_stays_out(make_study):
    study = make_study(study_text(SCREENER + BY_ARM + RATING, "between: {arm: [a, b]}"))
    person = Person(study).go_to("screener")
    visit = person.visit
    person.answer(age=17, user="yes")
    person.reload()
    person.request("post", person.url, {"visit": visit, "q_age": 30, "q_user": "yes"})
    person.request("post", person.url, {"visit": visit + 1})
    person.request("get", f"{person.url}?step=survey")
    assert Person(study, person.pid).step == "screened_out"
    assert (person.row.answers.get(item="age").value, person.row.place) == (17, None)


def test_abandoned_and_screened_out_places_are_refilled(make_study):
    study = make_study(study_text(BY_ARM + SCREENER, "between: {arm: [a, b]}\nrecruitment: {per_cell: 5}"))
    first = [Person(study).go_to("screener") for _ in range(10)]
    assert Person(study).step == "full"
    gone = [person for person in first if person.row.place.cell == "a"][:2]
    screened = next(person for person in first if person.row.place.cell == "b")
    screened.answer(age=12, user="no")
    for person in first:
        abandon(person) if person in gone else person is screened or person.finish()
    refills = [Person(study).finish() for _ in range(3)]
    assert cells(refills) == {"a": 2, "b": 1}
    assert {person.row.place.replaces.participant for person in refills} == {one.row for one in [*gone, screened]}
    assert Person(study).step == "full"
    assert gone[0].finish().step == "completed"


def test_a_place_is_not_refilled_again_once_its_first_holder_is_back(make_study):
    study = make_study(study_text(BY_ARM, "between: {arm: [a, b]}"))
    abandon(late := Person(study).go_to("page"))
    abandon(Person(study).go_to("page"))
    assert cells([late.finish(), Person(study).finish()]) == {"a": 1, "b": 1}


def test_a_refill_keeps_the_order_too(make_study):
    steps = "- {type: repeat, for: task, steps: [{type: page}]}"
    study = make_study(study_text(steps, "within: {task: {levels: [x, y, z], order: counterbalanced}}"))
    gone = Person(study)
    gone.submit(consent="yes")
    abandon(gone)
    assert Person(study).finish().row.place.orders == gone.row.place.orders


def test_a_study_that_fills_during_the_shared_steps_says_so(make_study):
    study = make_study(study_text(RATING, "recruitment: {per_cell: 1}"))
    slow, quick = Person(study), Person(study).finish()
    slow.submit(consent="yes")
    assert (slow.step, quick.step) == ("full", "completed")


def test_each_stratum_is_balanced(make_study):
    study = make_study(study_text(SCREENER + BY_ARM, "between: {arm: [a, b]}\nstratify: user"))
    people = [Person(study).go_to("page", user=answer) for answer in ["yes", "no", "no"] * 4]
    assert cells(people[::3]) == {"a": 2, "b": 2}
    assert cells(people) == {"a": 6, "b": 6}


def test_previews_leave_the_live_study_alone(make_study):
    study = make_study(study_text(BY_ARM + RATING, "between: {arm: [a, b]}\nrecruitment: {per_cell: 1}"))
    for number in range(30):
        trial = links.Trial(version=1, mode="preview", batch="preview", cell="ab"[number % 2], step="survey")
        assert Person(study, path=links.trial_path(study, trial)).answer(trust=7).status_code == 303
    assert study.participants.live().count() == 0
    assert cells([Person(study).finish(), Person(study).finish()]) == {"a": 1, "b": 1}
    assert list(Assignment.objects.filter(participant__mode="live").values_list("number", flat=True)) == [0, 1]


def test_only_a_preview_can_skip(make_study, model):
    study = make_study(study_text(CHAT + RATING))
    trial = links.Trial(version=1, mode="preview", batch="preview", cell="all", step="chat")
    preview, live = Person(study, path=links.trial_path(study, trial)), Person(study).go_to("chat")
    for person in (preview, live):
        person.submit(action="skip")
    assert (preview.step, live.step) == ("survey", "chat")
    assert Person(study, path=links.trial_path(study, trial) + "x").arrival.status_code == 403


def test_beyond_capacity_people_wait_in_order_before_they_begin(make_study, model):
    study = make_study(study_text(CHAT, "recruitment: {at_once: 1}"))
    first, second, third = Person(study), Person(study), Person(study)
    assert [person.step for person in (first, second, third)] == ["consent", "waiting", "waiting"]
    first.finish()
    third.reload()
    second.reload()
    assert (second.step, third.step) == ("consent", "waiting")


def test_intake_pauses_while_no_worker_is_alive(make_study, model):
    study, workers = make_study(study_text(CHAT)), model.workers
    model.workers = []
    person = Person(study)
    assert person.step == "waiting"
    model.workers = workers
    person.reload()
    assert person.step == "consent"


def test_withdrawal_erases_the_stratum_and_frees_the_place(make_study):
    study = make_study(study_text(SCREENER + BY_ARM, "between: {arm: [a, b]}\nstratify: user"))
    gone, _ = (Person(study).go_to("page", user="yes") for _ in range(2))
    gone.request("post", f"{gone.url}withdraw")
    refill = Person(study).go_to("page", user="yes").row.place
    assert (refill.number, refill.cell, gone.row.place.stratum) == (0, gone.row.place.cell, gone.row.uid)


def test_a_tab_left_open_does_not_hold_a_place(make_study, model):
    study = make_study(study_text(CHAT, "recruitment: {per_cell: 1}"))
    idle = Person(study).go_to("chat")
    abandon(idle)
    idle.state()
    idle.call("events", events=[{"kind": "display_view", "data": {"seconds": 15}}])
    assert Person(study).go_to("chat").row.place.replaces == idle.row.place


def test_only_the_images_of_ones_own_pages_can_be_fetched(make_study):
    steps = "- {type: page, text: {by: arm, a: '![x](chart.png)', b: '![x](sham_chart.png)'}}"
    text, names = study_text(steps, "between: {arm: [a, b]}\ndebrief: '![x](why.png)'"), ["chart", "sham_chart", "why"]
    for name in names:
        Upload.objects.create(study=make_study(text, launch=False), name=f"{name}.png", content=b"")
    person = next(one for one in (Person(make_study(text)).go_to("page") for _ in "ab") if one.row.place.cell == "b")

    def fetchable():
        return [name for name in names if person.request("get", f"{person.url}files/{name}.png").status_code == 200]

    assert fetchable() == ["sham_chart"]
    person.finish()
    assert fetchable() == ["sham_chart", "why"]
