"""Django's own pages for accounts, where a superuser adds researchers and cannot leave a study without an owner."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group, User
from django.http import HttpRequest

from participants.members import owned_only_by

admin.site.site_header = admin.site.site_title = "studyplatform"
admin.site.unregister([User, Group])


class ResearcherForm(UserChangeForm):
    def clean_is_active(self) -> bool:
        if self.instance.is_active and not self.cleaned_data["is_active"] and owned_only_by([self.instance]).exists():
            raise forms.ValidationError(
                "This account is a study's last owner. To lock its holder out, give it a new password."
            )
        return bool(self.cleaned_data["is_active"])


@admin.register(User)
class ResearcherAdmin(UserAdmin):
    """Every account is a researcher's. What it can open follows its memberships, so there are no permissions to set."""

    form = ResearcherForm
    fieldsets = [
        (None, {"fields": ["username", "password", "first_name", "last_name", "email"]}),
        ("Access", {"fields": ["is_active", "is_superuser"]}),
    ]
    list_display = ["username", "first_name", "last_name", "is_active", "is_superuser", "last_login"]
    list_filter = ["is_active", "is_superuser"]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = True
        super().save_model(request, obj, form, change)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        deleted, counts, lacking, protected = super().get_deleted_objects(objs, request)
        if orphans := owned_only_by(list(objs)).count():
            protected = [*protected, f"Studies that would have no owner: {orphans}"]
        return deleted, counts, lacking, protected
