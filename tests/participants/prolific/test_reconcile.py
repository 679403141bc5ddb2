import base64
import csv
import io
import json
import re
from datetime import timedelta
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from modelserver.tables import TableError
from participants import erasure
from participants.links import Trial, completion_code, lab_code, read_lab_code, trial_path
from participants.models import Identity, Membership, Participant, Study
from participants.prolific.exits import codes_of
from participants.prolific.reconcile import read_money, reconcile
from tests.participants.studies import RATING, study_text
from tests.people import Person

CHECKS = """
- type: survey
  items:
    - {name: trust, type: likert, text: Trust?}
    - {name: first, type: likert, text: Pick 2., check: attention, accept: [2]}
    - {name: second, type: likert, text: Pick 3., check: attention, accept: [3]}
"""
EXCLUDING = "analysis: {exclusions: [{name: distrust, column: trust, below: 2}], tests: []}"
TAB = "/admin/studies/study/recruitment/"


@pytest.fixture
def study(make_study):
    return make_study(study_text(CHECKS))


def someone(study, name, exit="completed", **answers):
    person = Person(study, name, session=f"s{name}")
    if exit == "completed":
        person.finish(**answers)
    elif exit != "active":
        Participant.objects.filter(pk=person.row.pk).update(
            status=exit, ended_at=F("arrived_at") + timedelta(minutes=10)
        )
    return person


def prolific_file(*rows):
    """Each row is a person, a status, and if they are not the usual ones, a code and a submission id."""
    lines = [
        f"{rest[1] if rest[1:] else 's' + who},{who},{status},{rest[0] if rest else ''},30"
        for who, status, *rest in rows
    ]
    return "\n".join(["Submission id,Participant id,Status,Completion code,Age", *lines]).encode()


def run(study, *rows, **amounts):
    amounts = {name: Decimal(amount) for name, amount in amounts.items()}
    return reconcile(study, None, prolific_file(*rows), "export.csv", **amounts)


@pytest.mark.parametrize(
    ("exit", "status", "verdict", "bonus"),
    [
        ("completed", "AWAITING REVIEW", "approve", "1.50"),
        ("completed", "APPROVED", "settled", "1.50"),
        ("completed", "TIMED-OUT", "review", None),
        ("completed", "RETURNED", "review", None),
        ("completed", "REJECTED", "review", None),
        ("completed", "ACTIVE", "review", None),
        ("completed", "SOMETHING NEW", "review", None),
        ("active", "AWAITING REVIEW", "review", None),
        ("active", "ACTIVE", "wait", None),
        ("active", "TIMED-OUT", "settled", None),
        ("no_consent", "RETURNED", "settled", None),
        ("screened_out", "SCREENED OUT", "settled", None),
        ("failed_attention", "AWAITING REVIEW", "review", None),
        ("technical", "AWAITING REVIEW", "review", None),
        ("technical", "APPROVED", "settled", None),
        ("technical", "RETURNED", "review", "1.67"),
        ("full", "RETURNED", "settled", "1.67"),
    ],
)
def test_the_list_follows_the_exit_and_the_status(study, exit, status, verdict, bonus):
    someone(study, "ann", exit)
    found = run(study, ("ann", status, completion_code(study.live_version, "completed")), bonus="1.50", hourly="10")
    assert [line.verdict for line in found.lines] == [verdict]
    assert found.approve_list == ("ann" if verdict == "approve" else "")
    assert found.bonus_list == (f"ann,{bonus}" if bonus else "")


def test_our_record_outweighs_the_code(study):
    code = completion_code(study.live_version, "completed")
    someone(study, "ann"), someone(study, "bob", "active")
    found = run(study, ("ann", "AWAITING REVIEW", "NOCODE"), *((who, "AWAITING REVIEW", code) for who in ("bob", "cy")))
    assert [(line.verdict, line.reason) for line in found.lines] == [
        ("approve", "Finished the study, though they gave no code."),
        ("review", "Has not finished, and submitted an unexpected code."),
        ("review", "Never arrived here, and submitted an unexpected code."),
    ]


def test_signals_exclusions_and_a_later_withdrawal_cost_nobody_their_pay(make_study):
    study = make_study(study_text(CHECKS, EXCLUDING))
    someone(study, "ann", trust="1", first="7", second="7")
    erasure.withdraw(someone(study, "bob").row)
    found = run(study, ("ann", "AWAITING REVIEW"), ("bob", "AWAITING REVIEW"))
    assert found.approve_list == "ann,bob"
    assert found.lines[0].record.signals.attention_failed == 2


def test_a_second_submission_is_never_approved_in_bulk_or_given_a_second_bonus(study):
    someone(study, "ann"), someone(study, "bob")
    rows = [("ann", "AWAITING REVIEW"), ("bob", "APPROVED")]
    found = run(study, *rows, *((who, "AWAITING REVIEW", "", "again") for who in ("ann", "bob")), bonus="1")
    assert [line.verdict for line in found.lines] == ["review", "review", "settled", "review"]
    assert found.bonus_list == "bob,1.00"


def test_a_completer_who_is_missing_from_the_file_is_named_and_a_simulated_one_is_not(study):
    someone(study, "ann"), someone(study, "bob")
    trial = trial_path(study, Trial(version=1, mode="simulated", batch="rehearsal"))
    Person(study, path=f"{trial}&PROLIFIC_PID=cy&SESSION_ID=scy").finish()
    found = run(study, ("ann", "AWAITING REVIEW"))
    assert [(line.platform_id, line.verdict) for line in found.lines] == [("ann", "approve"), ("bob", "review")]


def test_lost_time_is_capped(study):
    someone(study, "ann", "technical")
    Participant.objects.update(ended_at=F("arrived_at") + timedelta(days=3))
    assert run(study, ("ann", "TIMED-OUT"), hourly="9").bonus_list == "ann,18.00"


@pytest.mark.parametrize(
    "saved",
    [
        "session_id,participant_id,status,entered_code\nsann,ann,AWAITING REVIEW,NOCODE\n",
        "\ufeffExport of 4 January\r\n\r\nparticipant ID;STATUS\r\n ANN ;awaiting_review\r\n;\r\n",
    ],
)
def test_older_and_resaved_files_read_alike(study, saved):
    someone(study, "ann")
    assert reconcile(study, None, saved.encode(), "export.csv").approve_list == "ann"


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        (b"Name,Age\nann,30\n", 'no column "Participant id"'),
        (b"Participant id,Age\nann,30\n", 'row 2 has no "Status"'),
        (b"Participant id,Status\n5.1E+23,APPROVED\n", "is not a Prolific id"),
        (b"Participant id,Status\nann,APPROVED\nann,RETURNED\n", "rows 2 and 3 are one submission"),
        (prolific_file(), "no submissions"),
        (prolific_file(("zed", "APPROVED")), "another study's file"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(study, saved, words):
    someone(study, "ann")
    with pytest.raises(TableError, match=words):
        reconcile(study, None, saved, "export.csv")


def test_after_the_retention_period_there_is_nothing_to_match(study):
    someone(study, "ann")
    Identity.objects.all().delete()
    with pytest.raises(TableError, match="retention"):
        run(study, ("ann", "APPROVED"))


def test_amounts_are_read_as_people_type_them():
    assert [str(read_money(text)) for text in ("1.5", "£1,50", " $.75 ", "0", "")] == [
        *("1.50", "1.50", "0.75", "None", "None")
    ]
    for text in ("150", "1,500", "-1", "1e1", "nan", "50p", "€1"):
        with pytest.raises(ValueError, match="not an amount"):
            read_money(text)


def test_queries_do_not_grow_with_the_people(study):
    counts = []
    for names in (["ann"], ["bob", "cy", "di"]):
        for name in names:
            someone(study, name)
        with CaptureQueriesContext(connection) as queries:
            run(study, ("ann", "AWAITING REVIEW"))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_command_prints_lists_and_is_logged(study, tmp_path, capsys):
    someone(study, "ann"), someone(study, "bob")
    path = tmp_path / "export.csv"
    path.write_bytes(prolific_file(("ann", "AWAITING REVIEW"), ("bob", "AWAITING REVIEW")))
    call_command("reconcile", "study", str(path), "--list", "bonus", "--bonus", "2")
    assert capsys.readouterr() == ("ann,2.00\nbob,2.00\n", "")
    call_command("reconcile", "study", str(path), "--json", "--bonus", "2")
    out, err = capsys.readouterr()
    assert (json.loads(out)["approve"], "Bonuses were also listed" in err) == ("ann,bob", True)
    call_command("reconcile", "study", str(path))
    assert "Approve (2):\nann,bob\n" in capsys.readouterr().out
    assert study.audit.filter(action="reconciled", who="command line").count() == 3
    with pytest.raises(CommandError, match='did you mean "study"'):
        call_command("reconcile", "stduy", str(path))


def test_the_page_gives_owners_the_lists_and_logs_no_id(study, owner, client):
    someone(study, "ann"), someone(study, "bob")
    client.force_login(owner)
    upload = SimpleUploadedFile("export.csv", prolific_file(("ann", "AWAITING REVIEW"), ("bob", "=<b>1")))
    page = client.post(TAB + "reconcile", {"file": upload, "bonus": "1,5"}).text
    assert ">ann</code>" in page
    assert ">ann,1.50</code>" in page
    assert "=<B>1".lower() not in page.lower()
    download = base64.b64decode(re.search('base64,([^"]+)', page)[1]).decode("utf-8-sig")
    assert [row["prolific_status"] for row in csv.DictReader(io.StringIO(download))] == ["AWAITING REVIEW", "'=<B>1"]
    entry = study.audit.get(action="reconciled")
    assert (entry.who, entry.detail) == ("owner", "1 to approve, 1 to review")
    refused = client.post(TAB + "reconcile", {"file": SimpleUploadedFile("export.csv", b"a,b\n1,2\n")})
    assert (refused.status_code, "Download demographic data&quot; on Prolific" in refused.text) == (400, True)


def test_a_bonus_that_is_marked_as_paid_is_not_listed_again(study, owner, client):
    someone(study, "ann")
    client.force_login(owner)
    upload = SimpleUploadedFile("export.csv", prolific_file(("ann", "AWAITING REVIEW")))
    page = client.post(TAB + "reconcile", {"file": upload, "bonus": "1.50"}).text
    totals = re.search('name="totals" value="([^"]+)', page)[1]
    assert "nothing was marked" in client.post(TAB + "paid", {"totals": totals[1:]}, follow=True).text
    assert run(study, ("ann", "APPROVED"), bonus="1.50").bonus_list == "ann,1.50"
    for _ in range(2):
        client.post(TAB + "paid", {"totals": totals})
    someone(study, "bob")
    rows = ("ann", "APPROVED"), ("bob", "AWAITING REVIEW")
    later = run(study, *rows, bonus="1.50")
    assert (later.bonus_list, later.bonuses_listed_before) == ("bob,1.50", None)
    assert run(study, *rows, bonus="2.00").bonus_list == "ann,0.50\nbob,2.00"
    assert run(study, *rows, bonus="1.00").bonus_list == "bob,1.00"


def test_the_command_marks_bonuses_as_paid(study, tmp_path, capsys):
    someone(study, "ann")
    path = tmp_path / "export.csv"
    path.write_bytes(prolific_file(("ann", "APPROVED")))
    for amount in ("1", "1", "2.5", "2.5"):
        call_command("reconcile", "study", str(path), "--list", "bonus", "--bonus", amount, "--mark-paid")
    assert capsys.readouterr().out.splitlines() == ["ann,1.00", "", "ann,1.50", ""]
    with pytest.raises(CommandError, match="give --bonus or --hourly"):
        call_command("reconcile", "study", str(path), "--mark-paid")


def test_a_viewer_gets_no_codes_and_no_lists(study, client, django_user_model):
    viewer = django_user_model.objects.create_user("viewer", is_staff=True)
    Membership.objects.create(study=study, user=viewer, role="viewer")
    client.force_login(viewer)
    answers = client.get(TAB), client.post(TAB + "reconcile"), client.post(TAB + "codes", {"count": 1})
    assert [answer.status_code for answer in answers] == [404] * 3


def test_the_tab_shows_the_link_and_the_codes_that_people_get(study, owner, client):
    client.force_login(owner)
    page, declined = client.get(TAB).text, Person(study)
    declined.submit(consent="no")
    assert "/s/study/?PROLIFIC_PID={{%PROLIFIC_PID%}}&amp;STUDY_ID=" in page
    for person in (declined, someone(study, "ann")):
        assert f">{person.page.context['code']}</code>" in page


def test_only_exits_that_can_happen_need_a_code(make_study):
    always = ["completed", "no_consent", "full", "technical", "withdrawn"]
    plain = make_study(study_text(CHECKS)).live_version
    assert [one.exit for one in codes_of(plain)] == always
    strict = "recruitment: {devices: desktop, exit_after_failed_attention: 2, codes: {completed: MINE}}"
    codes = codes_of(make_study(study_text(CHECKS, strict, "strict")).live_version)
    assert {one.exit for one in codes} - set(always) == {"failed_attention", "incompatible_device"}
    assert codes[0].code == "MINE"


def test_downloaded_lab_codes_let_people_in_and_show_who_finished(make_study, owner, client):
    study = make_study(study_text(RATING, "recruitment: {source: codes}"))
    client.force_login(owner)

    def download():
        return list(csv.DictReader(io.StringIO(client.post(TAB + "codes", {"count": 3}).content.decode("utf-8-sig"))))

    Person(study, path=download()[1]["link"]).finish()
    assert [(row["code"], row["status"]) for row in download()] == [
        (lab_code(study, number), "completed" if number == 2 else "") for number in (1, 2, 3)
    ]
    assert client.post(TAB + "codes", {"count": 10**6}).status_code == 400
    assert study.audit.filter(action="downloaded lab codes").count() == 2


def test_a_lab_code_may_be_typed_with_digits_for_the_letters_that_look_like_them():
    study = Study(secret="fixed")
    code = next(code for number in range(1, 999) if {*"OIB"} <= {*(code := lab_code(study, number))})
    assert read_lab_code(study, code.translate(str.maketrans("OIB", "018"))) == code
