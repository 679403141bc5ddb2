"""A participant's cookie. It is scoped to their own path, so two people in one browser never mix."""

from datetime import timedelta

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone

from participants.models import Participant

COOKIE = "participant"
LIFETIME = timedelta(days=30)
SEEN_EVERY = timedelta(seconds=10)


def page_path(uid: str) -> str:
    return reverse("participants:page", args=[uid])


def remember(response: HttpResponse, name: str, value: str, path: str) -> None:
    response.set_signed_cookie(
        name, value, path=path, max_age=LIFETIME, httponly=True, samesite="Lax", secure=settings.HTTPS
    )


def let_in(participant: Participant) -> HttpResponse:
    """Trade whatever the address held for a cookie, and leave that address."""
    path = page_path(participant.uid)
    response = HttpResponseRedirect(path, status=303)
    remember(response, COOKIE, participant.uid, path)
    return response


def is_them(request: HttpRequest, uid: str) -> bool:
    return request.get_signed_cookie(COOKIE, None) == uid


def require(request: HttpRequest, uid: str) -> None:
    if not is_them(request, uid):
        raise PermissionDenied


def mark_seen(participant: Participant) -> None:
    now = timezone.now()
    if not participant.has_left and now - participant.seen_at > SEEN_EVERY:
        participant.seen_at = now
        participant.save(update_fields=["seen_at"])
