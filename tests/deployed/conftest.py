import json

import pytest

from modelserver.manifest import MANIFEST, read_manifest
from tests.deployed.stack import Stack
from tests.participants.studies import RATING, study_text
from tests.plugin import need

CHAT = "- {type: chat, system_prompt: You are kind., max_minutes: 10}\n"


@pytest.fixture(scope="module")
def tiny_pack(tmp_path_factory, fake_pack):
    from tests.tiny_models import save_tiny_pack

    pack = save_tiny_pack(tmp_path_factory.mktemp("tiny"))
    empathy = read_manifest(fake_pack)[0].traits[0].model_dump()
    (pack / MANIFEST).write_text(json.dumps(json.loads((pack / MANIFEST).read_text()) | {"traits": [empathy]}))
    return pack


@pytest.fixture(scope="module")
def running_stack(tiny_pack):
    need("postgres", "redis")
    fake = {"FAKE_TOKEN_SECONDS": 0.1, "FAKE_CAPACITY": 250}
    with Stack(TURN_LEASE_SECONDS=2, WEB_PROCESSES=1, **fake) as stack:
        stack.add_model(tiny_pack)
        real = "pack: tiny\nsampling: {max_new_tokens: 12}"
        stack.launch(
            study_text(RATING + CHAT + RATING.replace("trust", "after"), "pack: fake\nreadings: persona", "fake"),
            study_text("- {type: design, display: sunburst}\n- {type: chat}\n" + RATING, real, "real"),
            packs=[tiny_pack],
        )
        yield stack


@pytest.fixture
def stack(running_stack):
    yield running_stack
    for name, log in running_stack.logs().items():
        print(f"--- {name}\n{log[-3000:]}")
