"""The `studyplatform` command, which is `manage.py` by another name."""

import os


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "studyplatform.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line()
