"""The monitor, and the protocol for an ethics board."""

import pytest
from playwright.sync_api import expect

from participants.admin.frame import page_url
from tests.browser.visitor import EVERYTHING
from tests.participants.studies import CHAT, study_text
from tests.people import Person


@pytest.fixture
def open_tab(arrive, client, owner, site):
    def open_as_owner(name, study):
        client.force_login(owner)
        visitor = arrive("/static/participants/icon.svg", viewport={"width": 360, "height": 740})
        cookie = {"name": "sessionid", "value": client.cookies["sessionid"].value, "url": site.url}
        visitor.page.context.add_cookies([cookie])
        visitor.page.clock.install()
        visitor.page.goto(site.url + page_url(name, study))
        return visitor

    return open_as_owner


def test_the_monitor_follows_a_study_and_says_when_it_cannot(open_tab, make_study):
    study = make_study(study_text(CHAT))
    visitor = open_tab("monitor", study)
    page, row = visitor.page, visitor.page.get_by_label("People at each step").get_by_role("row", name="chat")
    expect(row.get_by_role("cell")).to_have_text(["0", "0"])
    Person(study).go_to("chat").say("Hello there.")
    Person(study).submit(consent="no")
    page.clock.fast_forward(5000)
    expect(row.get_by_role("cell")).to_have_text(["1", "0"])
    visitor.audit()
    page.context.set_offline(True)
    page.clock.fast_forward(5000)
    expect(page.get_by_role("alert")).to_contain_text("these figures are old")


def test_the_protocol_draws_every_display_and_a_shams_own_numbers(open_tab, make_study):
    sham = "  - {type: design, display: sunburst, sham: {persona: [{empathy: 0.9, toxicity: -0.25}]}}\n"
    visitor = open_tab("protocol", make_study(EVERYTHING + sham))
    page = visitor.page
    for drawn in (".sunburst", ".sentences", ".definition", ".drift-chart", ".dashboard .pin", ".pushes"):
        expect(page.locator(drawn).first).to_be_visible()
    expect(page.get_by_role("slider", name="How warm?")).to_be_disabled()
    labels = page.locator("#screen-7 .sunburst-wedge").evaluate_all("wedges => wedges.map(wedge => wedge.ariaLabel)")
    shown = dict(label.split(".")[0].split() for label in labels)
    assert {pole: share for pole, share in shown.items() if share != "0%"} == {"Empathetic": "90%", "Respectful": "25%"}
    visitor.audit()
