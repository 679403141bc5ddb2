import json

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.population import populate
from participants.admin.frame import page_url
from participants.models import Answer, Turn
from participants.packs import register_pack
from tests.fakes import save_fake_pack
from tests.participants.studies import RATING, study_text
from tests.people import PROMPT, Person

MARKUP = '<img src=x onerror="alert(1)"> & more'
SURVEY = """
- type: survey
  items:
    - {name: trust, type: likert, text: Trust?, labels: [Low, Middling, High]}
    - {name: pet, type: choice, text: Pet?, choices: [Cat, Dog], other: true}
    - {name: note, type: text, text: Note?}
    - {name: age, type: number, text: Age?, required: false}
    - {name: awake, type: likert, text: Pick 2., check: attention, accept: "2"}
"""
SHAM = """
- {type: design, display: sunburst, sham: {persona: [{empathy: 0.9}]}}
- {type: chat, display: dashboard_controls}
"""


def timeline(client, study, person):
    return BeautifulSoup(client.get(page_url("participant", study, person.row.uid)).text, "html.parser")


def words(nodes):
    return [" ".join(node.text.split()) for node in nodes]


def test_the_list_is_searched_and_only_an_owner_finds_or_sees_a_platform_id(make_study, as_owner, log_in):
    study = make_study(study_text(RATING, "between: {arm: [a, b]}"))
    done, busy, viewer = Person(study).finish(), Person(study).go_to("survey"), log_in("viewer", viewer_of=study)

    def found(client, **search):
        return [row["uid"] for row in client.get(page_url("participants", study), search).context["page"]]

    assert found(viewer) == [busy.row.uid, done.row.uid]
    for search in ({"status": "completed"}, {"cell": done.row.place.cell}, {"q": f" {done.row.uid[2:].upper()} "}):
        assert found(viewer, **search) == [done.row.uid]
    assert found(as_owner, q=f"{done.pid.upper()}@email.prolific.com") == [done.row.uid]
    assert found(viewer, q=done.pid) == found(as_owner, q="\0") == found(as_owner, mode="preview") == []
    assert done.pid in str(timeline(as_owner, study, done))
    assert done.pid not in str(timeline(viewer, study, done)) + viewer.get(page_url("participants", study)).text


def test_answers_are_shown_in_words_and_stay_text(make_study, as_owner):
    study = make_study(study_text(SURVEY))
    person = Person(study).go_to("survey")
    person.answer(trust="3", pet="Dog", note=MARKUP, awake="5")
    page = timeline(as_owner, study, person)
    assert words(page.select(".answers dd")) == ["3 (High)", "Dog", MARKUP, "Skipped", "5 Failed attention"]
    assert not page.select("[onerror]")


def test_a_timeline_tells_what_was_computed_from_what_was_shown(make_study, as_owner, model):
    study = make_study(study_text(SHAM, "debrief: The chart was made up."))
    person = Person(study).go_to("design")
    person.call("prompt", text=PROMPT)
    person.state()
    person.go_to("chat")
    model.failures = ["error"]
    person.say(MARKUP)
    person.call("pin", attribute="age", label="child", to=100)
    person.call("regenerate")
    page = timeline(as_owner, study, person)

    [prompt] = (json.loads(node["data-prompt"]) for node in page.select("[data-prompt]"))
    assert prompt["computed"]["persona"] == model.scores(PROMPT)
    assert prompt["sham"]["persona"]["empathy"] == 0.9
    assert words(page.select(".prompt-entry .badge")) == ["Sham shown", "Computed, not shown"]
    assert words(page.select(".bubble")) == [MARKUP]
    assert words(page.select(".from-bot .prose")) == [f"You said: {MARKUP}", f"You said: {MARKUP} (child 100)"]
    assert words(page.select(".from-bot .badge")) == ["Shown: user", "Regenerated: version 2", "Pinned: child 100%"]
    assert words(page.select(".attempt")) == ["Attempt 1 failed (error). It had written: You"]
    assert words(page.select(".move"))[0].endswith("Pinned age: child at 100%")
    assert not page.select("[onerror]")


def test_a_weak_trait_is_marked_in_the_charts(make_study, as_owner, model, tmp_path):
    pack = register_pack(save_fake_pack(tmp_path, "poor"))
    pack.manifest_json = pack.manifest_json.replace('"value":0.8', '"value":0.49', 1)
    pack.save()
    model.workers = [model.workers[0].model_copy(update={"pack": pack.pk})]
    study = make_study(study_text("- {type: design, display: sunburst}", "pack: poor"))
    page = timeline(as_owner, study, Person(study).finish())
    labels = [trait["high"]["label"] for trait in json.loads(page.find(id="legend").text)["traits"]]
    assert [label for label in labels if "*" in label] == ["Empathetic*"]
    assert "empathy (R² 0.49)" in page.text
    assert as_owner.get(page_url("overview", study)).text.count(">Weak<") == 1
    assert as_owner.get("/admin/packs/").text.count(">Weak<") == 1


def test_a_resume_link_lets_a_new_browser_carry_on(make_study, as_owner):
    study = make_study(study_text(RATING))
    person = Person(study).go_to("survey")
    link = as_owner.post(page_url("resume_link", study, person.row.uid)).context["resume_link"]
    assert Person(study, path=link).finish().row == person.row
    assert study.audit.values_list("who", "action", "detail").last() == ("owner", "issued resume link", person.row.uid)


def test_an_owner_withdraws_someone_who_asked(make_study, as_owner, log_in, model):
    study = make_study("starter")
    person = Person(study).finish()
    url = page_url("withdraw", study, person.row.uid)
    assert log_in("viewer", viewer_of=study).post(url, {"asked": "on"}).status_code == 404
    assert "Nothing was erased" in as_owner.post(url, follow=True).text
    assert person.step == "completed"
    as_owner.post(url, {"asked": "on"})
    assert "This participant withdrew" in as_owner.post(url, {"asked": "on"}, follow=True).text
    assert (person.step, Answer.objects.count(), Turn.objects.count()) == ("withdrawn", 0, 0)
    assert [entry.detail for entry in study.audit.filter(action="withdrew participant")] == [person.row.uid]


@pytest.mark.parametrize("name", ["neural-transparency", "talktuner", "persona-drift"])
def test_query_counts_do_not_grow_with_the_data(make_study, as_owner, name):
    study = make_study(name)

    def queries():
        uid = study.participants.filter(status="completed").latest("pk").uid
        pages = ["/admin/", *(page_url(page, study) for page in ("overview", "participants", "preview"))]
        with CaptureQueriesContext(connection) as made:
            assert {as_owner.get(url).status_code for url in [*pages, page_url("participant", study, uid)]} == {200}
        return len(made)

    populate(study, 1, turns=3, leaving=0)
    queries()
    few = queries()
    populate(study, 52, turns=9, seed=1)
    assert queries() == few
    assert len(as_owner.get(page_url("participants", study), {"page": 2}).context["page"]) == 3
