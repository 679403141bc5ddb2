import pytest
from django.test import Client

from participants.models import Membership


@pytest.fixture
def log_in(django_user_model):
    """A researcher's browser. With `viewer_of`, they are made a viewer of that study."""

    def browser_of(name, viewer_of=None):
        user, _ = django_user_model.objects.get_or_create(username=name, defaults={"is_staff": True})
        if viewer_of:
            Membership.objects.create(study=viewer_of, user=user, role=Membership.Role.VIEWER)
        client = Client()
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return client

    return browser_of


@pytest.fixture
def as_owner(log_in, owner):
    return log_in(owner.username)
