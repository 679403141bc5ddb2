import secrets
from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from participants.management.database import prepare_database


def add_researcher(name: str) -> tuple[User, str]:
    """Make the account, or give it a new password. The first account may also manage the others."""
    password = secrets.token_urlsafe(12)
    user = User.objects.filter(username=name).first() or User(username=name, is_superuser=not User.objects.exists())
    user.is_staff = True
    user.set_password(password)
    user.full_clean()
    user.save()
    return user, password


class Command(BaseCommand):
    help = "Make a researcher's account, or reset its password, and print a random password."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        prepare_database()
        try:
            _, password = add_researcher(name)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        self.stdout.write(f"User: {name}\nPassword: {password}")
