from typing import Any

from django.apps import AppConfig

from participants.signals import erased


class AnalysisConfig(AppConfig):
    name = "analysis"

    def ready(self) -> None:
        erased.connect(erase_copies)


def erase_copies(sender: type, study: Any, **details: Any) -> None:
    from analysis.demographics import forget_withdrawn
    from analysis.exports.jobs import erase_exports
    from participants.models import Participant

    forget_withdrawn(study)
    why = "A participant withdrew." if sender is Participant else "The retention period ended."
    # A build that is under way sees the withdrawal when it ends, and starts again.
    erase_exports(study, why, unfinished=False)
