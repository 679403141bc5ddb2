"""Who may open a study. It always keeps an owner who can log in."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from participants.models import Membership, Study
from participants.versions import audit


class MemberError(ValueError):
    pass


def researchers() -> QuerySet[User]:
    return User.objects.filter(is_active=True, is_staff=True)


def owned_only_by(users: list[User]) -> QuerySet[Study]:
    """The studies that would have no owner without these accounts."""
    owners = Membership.objects.filter(role=Membership.Role.OWNER)
    others = owners.filter(user__in=researchers()).exclude(user__in=users)
    return Study.objects.filter(pk__in=owners.filter(user__in=users).values("study")).exclude(
        pk__in=others.values("study")
    )


@transaction.atomic
def set_role(study: Study, name: str, role: Membership.Role | None, by: Any) -> None:
    """Add a researcher, change their role, or with no role remove them."""
    # Two owners who step down at once must take turns, or each would count on the other.
    Study.objects.select_for_update(no_key=True).values_list("pk").get(pk=study.pk)
    candidates = researchers() if role else User.objects.filter(pk__in=study.memberships.values("user"))
    if (user := candidates.filter(username=name).first()) is None:
        raise MemberError(f'No {"researcher" if role else "member"} has the user name "{name}".')
    if role != Membership.Role.OWNER and owned_only_by([user]).filter(pk=study.pk).exists():
        raise MemberError(f"{name} is the study's last owner. Make someone else an owner first.")
    if role:
        Membership.objects.update_or_create(study=study, user=user, defaults={"role": role})
        audit(study, by, "set role", f"{name} as {role}")
    else:
        study.memberships.filter(user=user).delete()
        audit(study, by, "removed member", name)
