import csv

from playwright.sync_api import expect

from participants.models import Identity
from tests.participants.studies import RATING, study_text
from tests.people import Person

CHECK = "- {type: survey, items: [{name: care, type: likert, text: Pick 2., check: attention, accept: [2]}]}"


def test_an_owner_turns_prolifics_file_into_lists(arrive, make_study, owner, tmp_path):
    study = make_study(study_text(RATING + CHECK))
    Person(study, "a" * 24).finish()
    Person(study, "b" * 24).finish(care="7")
    Person(study, "c" * 24)
    rows = [f"{one.platform_id},AWAITING REVIEW" for one in Identity.objects.all()]
    (tmp_path / "export.csv").write_text("\n".join(["Participant id,Status", *rows]))
    owner.set_password("a long password")
    owner.save()
    visitor = arrive("/admin/studies/study/recruitment/", viewport={"width": 360, "height": 740})
    page = visitor.page
    page.fill("[name=username]", "owner")
    page.fill("[name=password]", "a long password")
    page.keyboard.press("Enter")
    page.get_by_label("Prolific's file").set_input_files(tmp_path / "export.csv")
    visitor.audit()
    page.get_by_label("Bonus for finishing").fill("0.5")
    visitor.button("Make the lists").click()
    expect(page.locator(".copy code")).to_have_text([f"{'a' * 24},{'b' * 24}", f"{'a' * 24},0.50\n{'b' * 24},0.50"])
    expect(page.get_by_label("Submissions to review")).to_contain_text("c" * 24)
    expect(page.get_by_label("Approved people with signals")).to_contain_text("attention checks failed: 1")
    visitor.audit()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download everyone as CSV").click()
    lines = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [line["list"] for line in lines] == ["approve", "approve", "review"]
    visitor.button("Mark as paid").click()
    expect(page.get_by_text("The bonuses are marked as paid")).to_be_visible()
    assert [str(one.bonus_paid) for one in Identity.objects.order_by("platform_id")] == ["0.50", "0.50", "0.00"]
