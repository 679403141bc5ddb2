"""One handler for each type of step."""

from participants.steps.chatting import ChatHandler, DesignHandler
from participants.steps.handler import Handler
from participants.steps.simple import AvatarHandler, ConsentHandler, PageHandler
from participants.steps.survey import SurveyHandler

STEPS: dict[str, Handler] = {
    "consent": ConsentHandler(),
    "page": PageHandler(),
    "avatar": AvatarHandler(),
    "survey": SurveyHandler(),
    "design": DesignHandler(),
    "chat": ChatHandler(),
}
