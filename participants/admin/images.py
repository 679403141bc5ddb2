"""Uploading a study's images and avatars."""

from django.contrib import messages
from django.db.models.functions import Length
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from participants import uploads
from participants.admin.frame import OWNER, VIEWER, go_to, render_study, study_page
from participants.markdown import UPLOAD_NAME
from participants.models import Study, Upload
from participants.versions import images_used


@study_page("images/", "uploads", OWNER, "GET POST", tab=(25, "Images"))
def images(request: HttpRequest, study: Study) -> HttpResponse:
    if request.method == "POST":
        _store(request, study)
        return go_to("uploads", study)
    stored = study.uploads.values("name", size=Length("content")).order_by("name")
    used = images_used(study.latest_version.protocol)
    context = {
        "images": stored,
        "used": used,
        "missing": sorted(used - {image["name"] for image in stored}),
        "frozen": uploads.frozen_images(study),
        "megabytes": uploads.MAX_BYTES // 10**6,
    }
    return render_study(request, study, "admin/studies/images.html", context)


def _store(request: HttpRequest, study: Study) -> None:
    stored = []
    for file in request.FILES.getlist("files"):
        try:
            stored.append(uploads.add_image(study, str(file.name), file, request.user).name)
        except uploads.UploadError as error:
            messages.error(request, str(error))
    if stored:
        messages.success(request, f"Uploaded {', '.join(stored)}.")
    elif not request.FILES:
        messages.error(request, "Choose one or more images.")


@study_page("images/<str:name>", "image", VIEWER)
def image(request: HttpRequest, study: Study, name: str) -> HttpResponse:
    upload = _find(study, name)
    return HttpResponse(upload.content, content_type=upload.content_type)


@study_page("images/<str:name>/delete", "delete_image", OWNER, "POST")
def delete_image(request: HttpRequest, study: Study, name: str) -> HttpResponse:
    try:
        uploads.remove_image(study, _find(study, name).name, request.user)
        messages.success(request, f"Deleted {name}.")
    except uploads.UploadError as error:
        messages.error(request, str(error))
    return go_to("uploads", study)


def _find(study: Study, name: str) -> Upload:
    if not UPLOAD_NAME.fullmatch(name):
        raise Http404
    return get_object_or_404(study.uploads, name=name)
