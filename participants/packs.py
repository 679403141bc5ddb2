"""Registers packs in the database, finds them by name, and writes them out again for a worker."""

import hashlib
from pathlib import Path

from django.db import transaction

from modelserver.manifest import MANIFEST, REPORT, WEIGHTS, PackError, bundled_packs, read_manifest
from participants.models import Pack, PackFile
from participants.protocol.base import suggest


@transaction.atomic
def register_pack(folder: Path) -> Pack:
    manifest, pack_hash = read_manifest(folder)
    if pack := Pack.objects.filter(pk=pack_hash).first():
        return pack
    files = {name: (folder / name).read_bytes() for name in (MANIFEST, WEIGHTS, REPORT) if (folder / name).is_file()}
    if hashlib.sha256(files.get(WEIGHTS, b"")).hexdigest() != manifest.weights_sha256:
        raise PackError(f"{folder / WEIGHTS} is missing, or is not the file that {MANIFEST} was made with.")
    pack, created = Pack.objects.get_or_create(
        pk=pack_hash, defaults={"name": manifest.name, "manifest_json": files[MANIFEST].decode("utf-8-sig")}
    )
    if created:
        PackFile.objects.bulk_create(PackFile(pack=pack, name=name, content=data) for name, data in files.items())
    return pack


def pack_named(name: str) -> Pack:
    """By hash; or by name, the one registered last, which for a bundled name is at least this release's."""
    for folder in bundled_packs():
        if folder.name == name:
            register_pack(folder)
    if pack := Pack.objects.filter(pk=name).first() or Pack.objects.filter(name=name).order_by("created_at").last():
        return pack
    known = sorted({*(folder.name for folder in bundled_packs()), *Pack.objects.values_list("name", flat=True)})
    raise PackError(f'no pack "{name}" is registered (`studyplatform add_pack FOLDER` adds one){suggest(name, known)}')


def write_pack(pack_hash: str, parent: Path) -> Path:
    folder = parent / pack_hash
    folder.mkdir(parents=True, exist_ok=True)
    for file in PackFile.objects.filter(pack=pack_hash):
        (folder / file.name).write_bytes(file.content)
    return folder
