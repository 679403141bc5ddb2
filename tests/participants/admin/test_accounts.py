import pytest
from django.contrib.auth.models import User
from django.test import Client

from participants.admin.frame import page_url
from tests.participants.studies import RATING, study_text

PASSWORD = "a long walk by the river"


@pytest.fixture
def study(make_study):
    return make_study(study_text(RATING))


def roles(study):
    return dict(study.memberships.values_list("user__username", "role"))


def test_log_in_change_password_and_log_out(client, owner):
    owner.set_password(PASSWORD)
    owner.save()
    assert "This page is for researchers" in client.get("/", follow=True).text
    assert "<h1>Studies" in client.post("/admin/login/", {"username": "owner", "password": PASSWORD}, follow=True).text
    change = {"old_password": PASSWORD, "new_password1": "short", "new_password2": "short"}
    assert "at least 12 characters" in client.post("/admin/password_change/", change).text
    change |= dict.fromkeys(["new_password1", "new_password2"], PASSWORD[::-1])
    assert "Your password is changed" in client.post("/admin/password_change/", change, follow=True).text
    assert "You have logged out" in client.post("/admin/logout/").text
    owner.refresh_from_db()
    assert owner.check_password(PASSWORD[::-1])


def test_five_wrong_passwords_lock_the_log_in(client, owner):
    owner.set_password(PASSWORD)
    owner.save()
    pages = [client.post("/admin/login/", {"username": "owner", "password": typed}) for typed in [*"12345", PASSWORD]]
    assert [page.status_code for page in pages] == [200] * 4 + [429] * 2
    assert "do not match" in pages[0].text
    assert "Wait 15 minutes" in pages[-1].text


def test_a_stale_form_is_explained_in_a_researchers_words(db):
    page = Client(enforce_csrf_checks=True).post("/admin/login/", {"username": "owner", "password": PASSWORD})
    assert (page.status_code, "That page had expired" in page.text) == (403, True)


def test_members_are_added_promoted_and_removed(study, as_owner, log_in):
    colleague, change = log_in("colleague"), page_url("change_member", study)
    refused = as_owner.post(change, {"name": "colleage", "role": "owner"})
    assert (refused.status_code, 'value="colleage"' in refused.text) == (400, True)
    as_owner.post(change, {"name": " colleague ", "role": "viewer"})
    assert colleague.post(change, {"name": "colleague", "role": "owner"}).status_code == 404
    assert "Add a member" not in colleague.get(page_url("members", study)).text
    as_owner.post(change, {"name": "colleague", "role": "owner"})
    assert as_owner.post(change, {"name": "owner", "role": "none"})["Location"] == "/admin/"
    assert roles(study) == {"colleague": "owner"}
    assert as_owner.get(page_url("overview", study)).status_code == 404
    assert study.audit.last().action == "removed member"


@pytest.mark.parametrize("role", ["viewer", "none"])
def test_the_last_owner_who_can_log_in_cannot_step_down(study, as_owner, role):
    study.memberships.create(user=User.objects.create_user("gone", is_staff=True, is_active=False), role="owner")
    assert "last owner" in as_owner.post(page_url("change_member", study), {"name": "owner", "role": role}).text
    assert roles(study)["owner"] == "owner"


def test_a_superuser_makes_researchers_but_cannot_orphan_a_study(study, owner, log_in):
    User.objects.create_superuser("root")
    root, users = log_in("root"), "/admin/auth/user/"
    root.post(f"{users}add/", {"username": "new", "password1": PASSWORD, "password2": PASSWORD})
    assert User.objects.get(username="new").is_staff
    assert "would have no owner" in root.post(f"{users}{owner.pk}/delete/", {"post": "yes"}).text
    root.post(users, {"action": "delete_selected", "_selected_action": owner.pk, "post": "yes"})
    assert "last owner" in root.post(f"{users}{owner.pk}/change/", {"username": "owner"}).text
    assert User.objects.get(pk=owner.pk).is_active
    study.memberships.create(user=User.objects.get(username="new"), role="owner")
    root.post(f"{users}{owner.pk}/delete/", {"post": "yes"})
    assert roles(study) == {"new": "owner"}
