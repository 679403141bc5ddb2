"""A study's images. Each is decoded before it is stored, and served under the type that it was found to have."""

import io
import re
import unicodedata
from typing import IO, Any

from django.db import transaction
lazy from PIL import Image

from participants.markdown import UPLOAD_NAME
from participants.models import Study, Upload
from participants.versions import audit, images_used

MAX_BYTES = 5_000_000
MAX_PIXELS = 25_000_000
MAX_IMAGES = 200
TYPES = {"PNG": "image/png", "JPEG": "image/jpeg", "MPO": "image/jpeg", "WEBP": "image/webp", "GIF": "image/gif"}
"""No SVG, which can hold scripts. MPO is what Pillow calls the JPEG of some phones."""


class UploadError(ValueError):
    pass


def frozen_images(study: Study) -> set[str]:
    """Those that a launched version shows. They are part of its stimulus."""
    return set().union(*(images_used(version.protocol) for version in study.versions.exclude(launched_at=None)))


def add_image(study: Study, file_name: str, file: IO[bytes], by: Any) -> Upload:
    """Store an image, in place of one with the same name unless that is frozen."""
    name, content = _name_for(file_name), file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise UploadError(f"{name} is larger than the limit of {MAX_BYTES // 10**6} MB.")
    fields = {"content": content, "content_type": _type_of(name, content)}
    with transaction.atomic():
        _check_changeable(study, name)
        if study.uploads.exclude(name=name).count() >= MAX_IMAGES:
            raise UploadError(f"{name} was not stored: a study can have {MAX_IMAGES} images.")
        upload, created = Upload.objects.update_or_create(study=study, name=name, defaults=fields)
        audit(study, by, "uploaded image" if created else "replaced image", name)
    return upload


@transaction.atomic
def remove_image(study: Study, name: str, by: Any) -> None:
    _check_changeable(study, name)
    if study.uploads.filter(name=name).delete()[0]:
        audit(study, by, "deleted image", name)


def _check_changeable(study: Study, name: str) -> None:
    Study.objects.select_for_update(no_key=True).values_list("pk").get(pk=study.pk)
    if study.uploads.filter(name=name).exists() and name in frozen_images(study):
        raise UploadError(f"A launched version shows {name}, so it cannot change. Upload an image under another name.")


def _name_for(file_name: str) -> str:
    """A name that Markdown and a URL can hold as it is."""
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", file_name) if not unicodedata.combining(c))
    name = re.sub(r"[\s()]+", "_", unaccented.strip()).replace("_.", ".")
    if not UPLOAD_NAME.fullmatch(name) or "." not in name:
        raise UploadError(
            f'Rename "{file_name[:120]}": use up to 100 Latin letters, digits, hyphens and _, with an ending like .png.'
        )
    return name


def _type_of(name: str, content: bytes) -> str:
    too_large = UploadError(f"{name} has more than {MAX_PIXELS // 10**6} million pixels. Scale it down.")
    try:
        with Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "WEBP", "GIF"]) as image:
            kind, fits = TYPES[str(image.format)], image.width * image.height <= MAX_PIXELS
            if fits:
                image.load()
    except Image.DecompressionBombError:
        raise too_large from None
    except OSError, SyntaxError, ValueError:
        raise UploadError(f"{name} is not a whole PNG, JPEG, WebP or GIF image. Save it as one of those.") from None
    if not fits:
        raise too_large
    return kind
