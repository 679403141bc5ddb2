"""Finds the study that a command names."""

from django.core.management import CommandError

from participants.management.database import prepare_database
from participants.models import Participant, Study
from participants.protocol.base import suggest


def study_named(name: str, batch: str = "") -> Study:
    prepare_database()
    if not (study := Study.objects.filter(name=name).first()):
        raise CommandError(f'no study is named "{name}"{suggest(name, Study.objects.values_list("name", flat=True))}')
    batches = study.participants.filter(mode=Participant.Mode.SIMULATED).values_list("batch", flat=True).distinct()
    if batch and batch not in batches:
        raise CommandError(f'"{batch}" is not a batch of simulated participants{suggest(batch, batches)}')
    return study
