"""Each way out of a study: when it can happen, and what to set for its code on Prolific."""

from typing import NamedTuple

from participants.links import completion_code
from participants.models import Version
from participants.protocol.study import Exit

REVIEW, RETURN, SCREEN_OUT = "Manually review", "Request a return", "Pay the screen-out reward"


class Way(NamedTuple):
    who: str
    prolific_type: str
    prolific_action: str


WAYS: dict[Exit, Way] = {
    "completed": Way("Finished the study", "Completed", REVIEW),
    "no_consent": Way("Declined consent", "No consent", RETURN),
    "screened_out": Way("Failed a screening question", "Screened out", SCREEN_OUT),
    "failed_attention": Way("Failed too many attention checks", "Failed attention check", REVIEW),
    "failed_comprehension": Way("Failed a comprehension check twice", "Other", RETURN),
    "incompatible_device": Way("Came on a device that is not allowed", "Incompatible device", RETURN),
    "full": Way("Found the study full or closed", "Other", RETURN),
    "technical": Way("Left after a failure on our side", "Other", REVIEW),
    "withdrawn": Way("Withdrew before the end", "Other", REVIEW),
}


class Code(NamedTuple):
    exit: Exit
    code: str
    way: Way


def codes_of(version: Version) -> list[Code]:
    """The codes that this version can give."""
    protocol = version.protocol
    recruitment = protocol.file.recruitment
    checks = {q.item.check for route in protocol.sample_routes for stage in route for q in stage.questions}
    possible = {
        "screened_out": "screening" in checks,
        "failed_attention": "attention" in checks and recruitment.exit_after_failed_attention is not None,
        "failed_comprehension": "comprehension" in checks,
        "incompatible_device": len(set(recruitment.devices)) < 3,
    }
    return [Code(exit, completion_code(version, exit), way) for exit, way in WAYS.items() if possible.get(exit, True)]
