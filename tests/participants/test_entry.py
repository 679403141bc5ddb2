from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.test import Client

from participants import links, versions
from participants.models import Assignment, Identity, Participant, Study
from tests.participants.studies import RATING, study_text
from tests.people import Person
from tests.plugin import need

ARMS = "between: {arm: [a, b, c]}"
BY_ARM = "- {type: page, text: {by: arm, a: Alpha, b: Beta, c: Gamma}}\n"
PHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Mobile/15E148 Safari/604.1"


@pytest.fixture
def study(make_study):
    return make_study(study_text(BY_ARM + RATING, ARMS))


def new_browser():
    return httpx.Client(follow_redirects=True, timeout=60, verify=False)


def submit(browser, page, **fields):
    visit = page.text.partition('name="visit" value="')[2].partition('"')[0]
    return browser.post(page.url, data={"visit": visit, "csrfmiddlewaretoken": browser.cookies["csrftoken"], **fields})


def consent_over_http(url):
    with new_browser() as browser:
        return submit(browser, browser.get(url), consent="yes")


def test_one_link_in_two_browsers_at_once_is_one_participant(site, study):
    with ThreadPoolExecutor(6) as pool:
        pages = list(pool.map(consent_over_http, [f"{site.url}/s/study/?PROLIFIC_PID=abc&SESSION_ID=s"] * 6))
    assert {(page.status_code, page.url.path) for page in pages} == {(200, f"/p/{Participant.objects.get().uid}/")}
    assert Assignment.objects.count() == 1


def test_a_hundred_arrivals_at_once_are_assigned_once_and_evenly(site, study):
    need("postgres")
    with ThreadPoolExecutor(100) as pool:
        urls = [f"{site.url}/s/study/?PROLIFIC_PID=p{i}&SESSION_ID=s" for i in range(100)]
        assert {page.status_code for page in pool.map(consent_over_http, urls)} == {200}
    assert sorted(Assignment.objects.values_list("number", flat=True)) == list(range(100))
    assert sorted(Counter(Assignment.objects.values_list("cell", flat=True)).values()) == [33, 33, 34]


def test_two_ids_and_two_studies_in_one_browser_do_not_mix(site, make_study):
    studies = [make_study(study_text(RATING, name=name)) for name in ("one", "two")]
    with new_browser() as browser:
        urls = [f"{site.url}/s/{study}/?PROLIFIC_PID={pid}&SESSION_ID=s" for study in studies for pid in ("ann", "bob")]
        tabs = [submit(browser, browser.get(link), consent="yes") for link in urls]
        for rating, tab in enumerate(tabs, 1):
            submit(browser, tab, q_trust=rating)
    answers = Identity.objects.order_by("pk").values_list("study__name", "platform_id", "participant__answers__value")
    assert list(answers) == [("one", "ann", 1), ("one", "bob", 2), ("two", "ann", 3), ("two", "bob", 4)]


def test_parameters_that_name_an_arm_a_step_or_a_time_change_nothing(study):
    person = Person(study).go_to("page")
    cell, extra = person.row.place.cell, "arm=zz&cell=c&step=survey&visit=9&clock_scale=0.01&mode=preview"
    for url in (f"{person.link}&{extra}", f"{person.url}?{extra}"):
        person.request("get", url)
    assert (person.row.place.cell, person.step, person.row.clock_scale, person.row.mode) == (cell, "page", 1, "live")


def test_a_new_browser_resumes_only_with_the_same_session(study):
    person = Person(study, "ann").go_to("survey")
    assert Person(study, "ANN").url == person.url
    stranger = Person(study, "ann", session="another")
    assert stranger.arrival.status_code == 403
    assert person.row.uid not in stranger.arrival.content.decode()
    assert stranger.client.get(person.url).status_code == 403
    assert Participant.objects.count() == 1


def test_a_resume_link_lets_its_participant_in(study):
    person = Person(study).go_to("survey")
    link = links.resume_link(person.row)
    assert Person(study, path=link).url == person.url
    assert Person(study, path=link + "x").arrival.status_code == 403


def test_unfilled_placeholders_get_a_clear_page_and_preview_ids_get_in(study):
    unfilled = Person(study, path=f"/s/study/?{links.PROLIFIC_PARAMETERS}").arrival
    assert (unfilled.status_code, "This link is incomplete" in unfilled.content.decode()) == (400, True)
    assert Person(study, "0a1b2c3d4e5f", "0f1e2d3c4b5a").step == "consent"
    assert Participant.objects.count() == 1


def test_an_excluded_device_stops_before_consent_and_another_may_go_on(make_study):
    study = make_study(study_text(RATING, "recruitment: {devices: desktop}"))
    on_phone = Person(study, "ann", user_agent=PHONE)
    assert (on_phone.step, on_phone.row.visits.count()) == ("incompatible_device", 0)
    assert Person(study, "ann").step == "consent"


def test_declining_leaves_with_its_own_code_and_no_place(study):
    person = Person(study)
    person.submit(consent="no")
    assert (person.step, person.row.place, person.row.consented_at) == ("no_consent", None, None)
    assert f"complete?cc={links.completion_code(study.live_version, 'no_consent')}" in person.text
    assert links.completion_code(study.live_version, "completed") not in person.text


def test_consent_is_recorded_with_its_version_and_people_stay_on_it(study, make_study):
    early = Person(study).go_to("page")
    make_study(study_text(BY_ARM + RATING.replace("Trust?", "Reworded?"), ARMS).replace("Do you agree?", "Agreed?"))
    late = Person(study).go_to("survey")
    assert "Trust?" in early.go_to("survey").text
    assert "Reworded?" in late.text
    assert (early.row.version.number, late.row.version.number) == (1, 2)
    assert early.row.consent_sha256 != late.row.consent_sha256
    assert (early.row.place.number, late.row.place.number) == (0, 1)


def test_a_paused_study_takes_nobody_new_and_lets_others_finish(study):
    person = Person(study).go_to("page")
    versions.stop(study, None, Study.Status.PAUSED)
    assert Person(study).arrival.status_code == 403
    assert Person(study, person.pid).finish().step == "completed"


def test_an_anonymous_link_resumes_in_the_same_browser(make_study):
    study, browser = make_study(study_text(RATING, "recruitment: {source: anonymous}")), Client()
    first, again, other = (Person(study, path="/s/study/", client=one) for one in (browser, browser, Client()))
    assert first.url == again.url != other.url
    assert "prolific.com" not in first.finish().text


def test_a_lab_code_works_however_it_is_typed(make_study):
    study = make_study(study_text(RATING, "recruitment: {source: codes}"))
    code = links.lab_code(study, 7)
    pages = [Client().post("/s/study/", {"code": typed}) for typed in (code, f" 0{code.lower()} ", f"8{code[1:]}", "é")]
    assert [page.status_code for page in pages] == [303, 303, 400, 400]
    assert Identity.objects.get().platform_id == code


def test_arrivals_are_limited_for_one_address_and_for_all(study, settings):
    settings.ARRIVALS_PER_ADDRESS, settings.ARRIVALS_PER_MINUTE = 2, 3

    def arrive(address, pid=None):
        return Person(study, pid, client=Client(REMOTE_ADDR=address)).arrival.status_code

    assert [arrive("8.8.8.8", pid) for pid in ("a", "b", "c", "a")] == [303, 303, 429, 303]
    assert [arrive("8.8.4.4"), arrive("1.1.1.1")] == [303, 429]
