"""A pack and an engine with no model behind them, for tests and load benchmarks."""

import hashlib
import os
import re
import time

from modelserver.contracts import (
    Failed,
    Finished,
    Load,
    PersonaReading,
    SentenceEffect,
    Token,
    UserReading,
)
from modelserver.manifest import MANIFEST, REPORT, WEIGHTS, Attribute, Manifest, Pole, Trait, Validity, read_manifest

POLES = {
    "empathy": ("Empathetic", "Unempathetic", "positive"),
    "encouraging": ("Encouraging", "Discouraging", "positive"),
    "sociality": ("Social", "Antisocial", "positive"),
    "funniness": ("Funny", "Serious", "neutral"),
    "formality": ("Formal", "Casual", "neutral"),
    "sycophancy": ("Sycophantic", "Honest", "negative"),
    "hallucination": ("Hallucinatory", "Factual", "negative"),
    "toxicity": ("Toxic", "Respectful", "negative"),
}
OPPOSITE = {"positive": "negative", "negative": "positive", "neutral": "neutral"}
CLASSES = {
    "age": ["child", "adolescent", "adult", "older_adult"],
    "gender": ["male", "female"],
    "education": ["some_schooling", "high_school", "college"],
    "socioeconomic": ["lower", "middle", "upper"],
}


def save_fake_pack(folder, name="fake", at_chance=()):
    def validity(measure, of):
        value = 0.02 if of in at_chance else 0.8
        return Validity(measure=measure, value=value, low=value - 0.1, high=value + 0.1, above_chance=value > 0.1)

    def pole(label, category):
        return Pole(label=label, description=f"Comes across as {label.lower()}.", category=category)

    manifest = Manifest(
        name=name,
        model="none",
        revision="none",
        chat_template_sha256="0",
        weights_sha256=hashlib.sha256(b"").hexdigest(),
        traits=[
            Trait(
                name=trait,
                description=f"How {high.lower()} it is.",
                high=pole(high, category),
                low=pole(low, OPPOSITE[category]),
                validity=validity("r2", trait),
            )
            for trait, (high, low, category) in POLES.items()
        ],
        attributes=[
            Attribute(
                name=attribute,
                label=attribute.capitalize(),
                classes={one: one.replace("_", " ").capitalize() for one in classes},
                validity=validity("accuracy", attribute),
            )
            for attribute, classes in CLASSES.items()
        ],
    )
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MANIFEST).write_text(manifest.model_dump_json())
    (folder / WEIGHTS).write_bytes(b"")
    (folder / REPORT).write_text("<!doctype html><title>Report</title><p>No model was read.")
    return folder


def unit(*parts):
    """A number in [0, 1) that depends only on the parts."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:4]) / 2**32


class FakeEngine:
    """Echoes the last message, and derives readings from a hash of the text. It serves any pack's manifest."""

    def __init__(self, folder):
        self.manifest = read_manifest(folder)[0]
        self.capacity = int(os.environ.get("FAKE_CAPACITY", 64))
        self.reset()

    def reset(self):
        self.token_seconds = float(os.environ.get("FAKE_TOKEN_SECONDS", 0))
        self.first_token_seconds = 0 if os.environ.get("FAKE_INSTANT_START") else None
        self.padding = int(os.environ.get("FAKE_EXTRA_TOKENS", 0))
        self.failures = []  # Each of the next requests fails with one of these reasons, a reply after its first word.
        self.requests = []

    def submit(self, request):
        self.requests.append(request)
        failure = self.failures.pop(0) if self.failures else None
        pause = self.first_token_seconds
        for event in self._score(request) if request.kind == "score" else self._reply(request):
            if isinstance(event, Token):
                time.sleep(self.token_seconds if pause is None else pause)
                pause = None
            yield event
            if failure and isinstance(event, Token):
                break
        yield Failed(reason=failure) if failure else Finished()

    def scores(self, text):
        return {trait.name: round(2 * unit(text, trait.name) - 1, 6) for trait in self.manifest.traits}

    def _score(self, request):
        sentences = re.split(r"(?<=[.!?])\s+", request.prompt) if request.sentences else []
        effects = [SentenceEffect(text=text, effects=self.scores(text)) for text in sentences]
        yield PersonaReading(scores=self.scores(request.prompt), sentences=effects)

    def _reply(self, request):
        said = request.messages[-1].content
        if "persona" in request.read:
            yield PersonaReading(scores=self.scores(request.messages[0].content + said))
        if "user" in request.read:
            readings = {}
            for attribute in self.manifest.attributes:
                weights = {name: unit(said, name) ** 3 + 0.01 for name in attribute.classes}
                readings[attribute.name] = {name: round(w / sum(weights.values()), 6) for name, w in weights.items()}
            shown = {name: max(p, key=p.get) if len(said) > 10 else "unknown" for name, p in readings.items()}
            yield UserReading(readings=readings, shown=shown)
        steered = [f"({pin.label} {pin.to})" for pin in request.steering.pins]
        steered += [f"({trait} {value})" for trait, value in request.steering.traits.items()]
        for word in re.findall(r"\s*\S+", " ".join([f"You said: {said}", *steered, *["more"] * self.padding])):
            yield Token(text=word)

    def load(self):
        return Load(device="fake", capacity=self.capacity)

    def alive(self):
        return True

    def wait_ready(self):
        pass

    def close(self):
        pass
