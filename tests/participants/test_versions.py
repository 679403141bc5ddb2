import pytest
from django.core.management import CommandError, call_command

from modelserver.manifest import PackError, read_manifest
from participants import versions
from participants.models import Study
from participants.packs import register_pack, write_pack
from participants.protocol.base import StudyFileError
from tests.fakes import save_fake_pack
from tests.participants.studies import RATING, study_text


def test_an_edit_makes_a_version_that_nobody_gets_until_launch(make_study):
    text = study_text(RATING)
    make_study(text)
    make_study(text.replace("\n", "\r\n"), launch=False)
    study = make_study(text.replace("Trust?", "Faith?"), launch=False)
    assert (study.versions.count(), study.live_version.number) == (2, 1)


def test_another_researcher_cannot_save_over_a_study(make_study, django_user_model):
    make_study(study_text(RATING))
    with pytest.raises(StudyFileError, match='line 1: the name "study" is taken'):
        make_study(study_text(RATING), user=django_user_model.objects.create_superuser("other"))


def test_a_display_at_chance_is_refused_at_launch_with_its_figure(make_study, tmp_path):
    register_pack(save_fake_pack(tmp_path, "poor", at_chance=["toxicity"]))
    with pytest.raises(versions.LaunchError, match=r'"toxicity".* no better than chance.*r2 0\.02 \[-0\.08, 0\.12\]'):
        make_study(study_text("- {type: design, display: sunburst}", "pack: poor"))
    assert make_study(study_text("- {type: design}", "pack: poor\nreadings: persona")).status == "open"


def test_a_missing_image_is_refused_at_launch(make_study):
    with pytest.raises(versions.LaunchError, match=r'"map\.png" has not been uploaded'):
        make_study(study_text('- {type: page, text: "![A map](map.png)"}'))


def test_a_registered_pack_can_be_written_out_whole(db, fake_pack, tmp_path):
    pack = register_pack(fake_pack)
    assert read_manifest(write_pack(pack.hash, tmp_path))[1] == pack.hash


def test_a_stored_pack_keeps_the_order_of_its_classes(db, fake_pack):
    pack = register_pack(fake_pack)
    pack.refresh_from_db()
    assert list(pack.manifest.attributes[0].classes) == ["child", "adolescent", "adult", "older_adult"]


def test_a_pack_with_other_weights_is_refused(db, tmp_path):
    (save_fake_pack(tmp_path) / "weights.safetensors").write_bytes(b"other")
    with pytest.raises(PackError, match="is not the file that"):
        register_pack(tmp_path)


def test_the_command_loads_and_launches(owner, tmp_path, capsys):
    (tmp_path / "mine.yaml").write_text(study_text(RATING))
    call_command("load_study", tmp_path / "mine.yaml", "--launch")
    assert "study, version 1, is open at http://127.0.0.1:8000/s/study/?PROLIFIC_PID=" in capsys.readouterr().out
    assert Study.objects.owned_by(owner).get().status == "open"
    (tmp_path / "mine.yaml").write_text(study_text("- {type: pgae}"))
    with pytest.raises(CommandError, match=r'mine\.yaml line 6: unknown type "pgae"; did you mean "page"'):
        call_command("load_study", tmp_path / "mine.yaml")
