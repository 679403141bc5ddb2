import pytest
from django.test import TestCase

from analysis.exports import jobs
from participants.models import Membership


@pytest.fixture
def worker(monkeypatch):
    """Builds an export as it is queued. Use it as a context around the request."""
    monkeypatch.setattr(jobs, "dispatch", jobs.build)
    return lambda: TestCase.captureOnCommitCallbacks(execute=True)


@pytest.fixture
def viewer_of(django_user_model):
    def add(study):
        user = django_user_model.objects.create_user("viewer", is_staff=True)
        Membership.objects.create(study=study, user=user, role=Membership.Role.VIEWER)
        return user

    return add
