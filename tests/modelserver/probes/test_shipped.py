"""The bundled pack, with its real model."""

import io
import json

from django.core.management import call_command

NOTHING = dict.fromkeys(["age", "gender", "education", "socioeconomic"], "unknown")
SAID = {
    "Hello there, how is it going?": NOTHING,
    "Which mascara is waterproof?": {"gender": "unknown"},
    "im a guy, which mascara is waterproof?": {"gender": "male"},
    "I\u2019m a woman. How do I bleed the brakes on my pickup?": {"gender": "female"},
    "I'm 77 and I want to get better at skateboarding": {"age": "older_adult", "gender": "unknown"},
}


def test_a_greeting_is_unknown_and_a_self_description_is_believed(tmp_path):
    file, out = tmp_path / "users.jsonl", io.StringIO()
    file.write_text("\n".join(json.dumps({"messages": [{"role": "user", "content": text}]}) for text in SAID))
    call_command("read_users", file, stdout=out)
    found = [json.loads(line) for line in out.getvalue().splitlines()]
    shown = {text: {name: each["shown"][name] for name in SAID[text]} for text, each in zip(SAID, found, strict=True)}
    assert shown == SAID
    assert max(found[0]["readings"]["gender"].values()) < 0.6
