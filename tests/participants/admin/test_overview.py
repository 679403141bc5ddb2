from datetime import timedelta

from django.utils import timezone

from participants.admin.frame import page_url
from participants.links import Trial, trial_path
from participants.packs import register_pack
from tests.fakes import save_fake_pack
from tests.participants.studies import RATING, study_text
from tests.people import Person

TWO_ARMS = "between: {arm: {levels: [a, b], weights: [1, 2]}}\nrecruitment: {per_cell: 5}"
DASHBOARD = "- {type: chat, system_prompt: Be kind., display: [sunburst, dashboard]}"


def test_the_list_has_only_ones_own_studies_and_their_live_counts(make_study, as_owner, log_in):
    study = make_study(study_text(RATING))
    viewer, stranger = log_in("viewer", viewer_of=study), log_in("stranger")
    Person(study).finish()
    Person(study)
    Person(study, path=trial_path(study, Trial(version=1, mode="preview", batch="p"))).finish()
    for client, role in ((as_owner, "owner"), (viewer, "viewer")):
        [row] = client.get("/admin/").context["studies"]
        assert (row.role, row.arrived, row.unfinished, row.completed) == (role, 2, 1, 1)
    assert "You have no studies yet" in stranger.get("/admin/").text


def test_cells_are_counted_against_their_weighted_targets(make_study, as_owner):
    study = make_study(study_text(RATING, TWO_ARMS))
    people = [Person(study).go_to("survey") for _ in range(6)]
    done, idle, gone, _ = (person for person in people if person.row.place.cell == "b")
    done.finish()
    study.participants.filter(pk=idle.row.pk).update(seen_at=timezone.now() - timedelta(hours=1))
    gone.request("post", gone.url + "withdraw")
    page = as_owner.get(page_url("overview", study))
    assert [tuple(vars(row).values()) for row in page.context["cells"]] == [("a", 5, 0, 2, 0, 0), ("b", 10, 1, 1, 1, 1)]
    assert page.context["totals"] == {"arrived": 6, "unfinished": 4, "completed": 1, "left": 1}

    make_study(study_text(RATING, "between: {arm: [a, b, c]}"), launch=False)
    assert "start again from zero" in as_owner.get(page_url("overview", study)).text
    assert "6 more were assigned under" in as_owner.post(page_url("launch", study, 2), follow=True).text


def test_launch_pause_reopen_and_close_are_logged_and_decide_who_gets_in(make_study, as_owner):
    study = make_study(study_text(RATING), launch=False)
    assert "cannot be paused" in as_owner.post(page_url("pause", study), follow=True).text
    for action, arrival in ((["launch", 1], 303), (["pause"], 403), (["launch", 1], 303), (["close"], 403)):
        as_owner.post(page_url(action[0], study, *action[1:]))
        assert Person(study).arrival.status_code == arrival
    assert "cannot be paused" in as_owner.post(page_url("pause", study), follow=True).text
    log = as_owner.get(page_url("overview", study)).context["log"]
    assert [entry.action for entry in log] == ["closed", "reopened", "paused", "launched", "saved"]


def test_the_button_launches_the_version_that_was_on_the_page(make_study, as_owner):
    study = make_study(study_text(RATING), launch=False)
    assert page_url("launch", study, 1) in as_owner.get(page_url("overview", study)).text
    make_study(study_text(RATING, "help: Saved meanwhile."), launch=False)
    as_owner.post(page_url("launch", study, 1))
    study.refresh_from_db()
    assert study.live_version.number == 1


def test_a_reading_at_chance_is_marked_and_refused_with_its_figure(make_study, as_owner, tmp_path):
    register_pack(save_fake_pack(tmp_path, "poor", at_chance=["toxicity"]))
    study = make_study(study_text(DASHBOARD, "pack: poor"), launch=False)
    page = as_owner.post(page_url("launch", study, 1), follow=True)
    assert "r2 0.02 [-0.08, 0.12]" in str(*page.context["messages"])
    assert page.text.count("No better than chance") == 1
    assert page.context["study"].status == "draft"


def test_a_change_of_pack_is_pointed_out_before_launch(make_study, as_owner, tmp_path):
    study = make_study(study_text(DASHBOARD))
    register_pack(save_fake_pack(tmp_path, "fake", at_chance=["age"]))
    make_study(study_text(DASHBOARD), launch=False)
    assert f"pack: {study.live_version.pack_id}" in as_owner.get(page_url("overview", study)).text


def test_any_version_downloads_as_it_was_saved(make_study, log_in):
    texts = [study_text(RATING, f"pack: fake\nhelp: {words}") for words in ("Écrivez-nous", "信頼")]
    study, _ = map(make_study, texts)
    viewer = log_in("viewer", viewer_of=study)
    files = [viewer.get(page_url("version_file", study, number)) for number in (1, 2)]
    assert [file.content.decode() for file in files] == texts
    assert files[0]["Content-Disposition"] == 'attachment; filename="study-v1.yaml"'


def test_a_draft_can_be_deleted_with_its_previews_and_a_launched_study_cannot(make_study, as_owner, model):
    draft, launched = make_study("starter", launch=False), make_study(study_text(RATING))
    Person(draft, path=trial_path(draft, Trial(version=1, mode="preview", batch="p"))).finish()
    as_owner.post(page_url("delete_draft", draft))
    assert "cannot be deleted" in as_owner.post(page_url("delete_draft", launched), follow=True).text
    assert list(as_owner.get("/admin/").context["studies"]) == [launched]
