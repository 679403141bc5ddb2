import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from participants import uploads
from participants.admin.frame import page_url
from tests.participants.studies import study_text
from tests.people import Person

STEPS = "- {type: page, text: '![A map](map.png)'}\n- {type: avatar, choices: [owl, Cafe_bird_1.JPG]}"


def picture(kind="PNG", size=(40, 30)):
    file = io.BytesIO()
    Image.new("L", size, 90).save(file, kind)
    return file.getvalue()


@pytest.fixture
def study(make_study):
    return make_study(study_text(STEPS), launch=False)


@pytest.fixture
def upload(as_owner, study):
    def send(files):
        sent = [SimpleUploadedFile(name, content, "text/html") for name, content in files.items()]
        page = as_owner.post(page_url("uploads", study), {"files": sent}, follow=True)
        return " ".join(map(str, page.context["messages"]))

    return send


def test_uploads_reach_participants_and_are_frozen_by_a_launch(as_owner, study, upload):
    assert as_owner.get(page_url("uploads", study)).context["missing"] == ["Cafe_bird_1.JPG", "map.png"]
    upload({"map.png": picture(size=(1, 1)), "Café bird (1).JPG": picture("JPEG"), "spare.gif": picture("GIF")})
    upload({"map.png": picture()})
    as_owner.post(page_url("launch", study, 1))
    assert "cannot change" in upload({"map.png": picture(size=(2, 2))})
    for name in ("map.png", "spare.gif"):
        as_owner.post(page_url("delete_image", study, name))
    assert sorted(study.uploads.values_list("name", flat=True)) == ["Cafe_bird_1.JPG", "map.png"]
    person = Person(study).go_to("page")
    assert person.request("get", f"{person.url}files/map.png").content == picture()


def test_an_image_is_served_as_what_it_is_whatever_it_is_called(as_owner, study, upload):
    upload({"page.html": picture("WEBP")})
    served = as_owner.get(page_url("image", study, "page.html"))
    assert (served["Content-Type"], served["X-Content-Type-Options"]) == ("image/webp", "nosniff")


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("logo.svg", b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a whole PNG"),
        ("cut.png", picture()[:50], "not a whole PNG"),
        ("scan.png", picture("TIFF"), "not a whole PNG"),
        ("empty.png", b"", "not a whole PNG"),
        ("big.png", picture() + bytes(uploads.MAX_BYTES), "5 MB"),
        ("wide.png", picture(size=(5001, 5000)), "25 million pixels"),
        ("地図.png", picture(), "Rename"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_and_the_good_one_beside_it_kept(study, upload, name, content, reason):
    assert reason in upload({name: content, "good.png": picture()})
    assert [one.name for one in study.uploads.all()] == ["good.png"]


def test_a_study_has_a_limited_number_of_images(upload, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_IMAGES", 1)
    assert "b.png was not stored" in upload({"a.png": picture(), "b.png": picture()})
    assert upload({"a.png": picture()}) == "Uploaded a.png."
