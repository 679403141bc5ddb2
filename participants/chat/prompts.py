"""System prompts and the conversations that they begin. Every prompt is scored once, in every arm."""

from participants.chat.attempts import start_attempt
from participants.models import Conversation, Participant, Prompt, Turn
from participants.position import Position
from participants.protocol.steps import Chat, ModelStep

PREVIEW_PROMPT = "You are a warm, honest companion who listens closely and answers in a few short sentences."
"""Stands in where a preview has skipped the design step."""


def editable(step: ModelStep) -> bool:
    return step.revise if isinstance(step, Chat) else True


def written_prompt(participant: Participant) -> Prompt | None:
    return participant.prompts.filter(given=False).order_by("pk").last()


def add_prompt(at: Position[ModelStep], text: str, given: bool = False) -> Prompt:
    prompt = Prompt.objects.create(participant=at.participant, visit=at.visit, text=text, given=given)
    if "persona" in at.protocol.readings:
        start_attempt(Turn.objects.create(participant=at.participant, visit=at.visit, prompt=prompt, kind=Turn.SCORE))
    return prompt


def add_conversation(at: Position[ModelStep], prompt: Prompt) -> None:
    Conversation.objects.create(visit=at.visit, prompt=prompt, number=at.visit.conversations.count() + 1)


def begin_chat(at: Position[Chat]) -> None:
    if at.step.system_prompt:
        add_conversation(at, add_prompt(at, at.step.system_prompt.strip(), given=True))
    else:
        add_conversation(at, written_prompt(at.participant) or add_prompt(at, PREVIEW_PROMPT))
