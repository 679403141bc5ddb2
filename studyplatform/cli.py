"""The `studyplatform` command, which is `manage.py` by another name."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from modelserver import extra


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "studyplatform.settings")
    # OpenMP threads that spin while idle slow a model many times over once any other process is busy.
    os.environ.setdefault("GOMP_SPINCOUNT", "10000")
    try:
        settings.DEPLOYED  # noqa: B018  Django would otherwise answer a bad setting with "Unknown command".
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line()
    except ModuleNotFoundError:
        if extra.installed():
            raise
        sys.exit(extra.MISSING)
