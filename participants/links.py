"""The links and codes that let people in, and the codes with which they leave."""

import base64
import hmac
import secrets
from datetime import timedelta
from urllib.parse import urlencode

from django.conf import settings
from django.core import signing
from django.urls import reverse
from pydantic import BaseModel, Field

from participants.models import Participant, Study, Version

PROLIFIC_PARAMETERS = "PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}"
PROLIFIC_RETURN = "https://app.prolific.com/submissions/complete?cc={code}"
LINK_LIFETIME = timedelta(days=7)


class Trial(BaseModel):
    """What a signed link says about a preview or a simulated participant."""

    version: int
    mode: Participant.Mode
    batch: str = Field(min_length=1, max_length=40)
    clock_scale: float = Field(1, gt=0, le=1)
    cell: str | None = None
    order: int = 0
    """With `cell`, an index into the design's orders."""
    step: str | None = None
    """With `cell`, the key of the step to start at."""


def entry_path(study: Study) -> str:
    return reverse("participants:enter", args=[study.name])


def study_link(version: Version) -> str:
    """The link to give out. For Prolific it holds the placeholders that Prolific fills in."""
    link = settings.PUBLIC_URL + entry_path(version.study)
    return f"{link}?{PROLIFIC_PARAMETERS}" if version.protocol.file.recruitment.source == "prolific" else link


def trial_path(study: Study, trial: Trial) -> str:
    """Each use makes a new participant, unless PROLIFIC_PID and SESSION_ID are added to name one."""
    token = signing.dumps(trial.model_dump(mode="json", exclude_defaults=True), salt=f"trial/{study.secret}")
    return f"{entry_path(study)}?{urlencode({'trial': token})}"


def read_trial(study: Study, token: str) -> Trial:
    """Raises `signing.BadSignature` if it is forged or has expired."""
    return Trial.model_validate(signing.loads(token, salt=f"trial/{study.secret}", max_age=LINK_LIFETIME))


def resume_link(participant: Participant) -> str:
    token = signing.dumps(participant.uid, salt="resume")
    return f"{settings.PUBLIC_URL}{reverse('participants:resume')}?{urlencode({'token': token})}"


def read_resume(token: str) -> str:
    return str(signing.loads(token, salt="resume", max_age=LINK_LIFETIME))


def completion_code(version: Version, exit: str) -> str:
    codes = {str(kind): code for kind, code in version.protocol.file.recruitment.codes.items()}
    return codes.get(exit) or _code(version.study, f"exit/{exit}")


def lab_code(study: Study, number: int) -> str:
    return f"{number}-{_code(study, f'lab/{number}')}"


def read_lab_code(study: Study, typed: str) -> str | None:
    """The code in its one spelling, or None if it is not one of this study's."""
    number, _, letters = "".join(typed.split()).upper().partition("-")
    if not (number.isascii() and number.isdigit() and len(number) < 7):
        return None
    # The letters never include these digits, which look like them on paper.
    code, letters = lab_code(study, int(number)), letters.translate(str.maketrans("018", "OIB"))
    return code if secrets.compare_digest(code.encode(), f"{int(number)}-{letters}".encode()) else None


def _code(study: Study, purpose: str) -> str:
    return base64.b32encode(hmac.digest(study.secret.encode(), purpose.encode(), "sha256")).decode()[:8]
