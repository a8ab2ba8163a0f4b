"""The module for Foundry VTT: its manifest, and its zip."""

from functools import cache
from io import BytesIO
from typing import Annotated, Final
from zipfile import ZipFile, ZipInfo

import msgspec
from msgspec import Struct

from onus_solo.api.plugins.contents import DESCRIPTION, TITLE, VERSION, files_of
from onus_solo.model.base import doc

UNIX: Final = 3


class FoundryVersions(Struct, kw_only=True):
    """The versions of Foundry VTT that the module is written for."""

    minimum: Annotated[str, doc("The oldest.")]


class FoundryManifest(Struct, kw_only=True):
    """A module's manifest, as Foundry VTT defines it."""

    id: Annotated[str, doc("Also the name of its folder.")]
    title: Annotated[str, doc("Its name in the list of modules.")]
    description: Annotated[str, doc("What it does.")]
    version: Annotated[str, doc("The service's own.")]
    compatibility: FoundryVersions
    esmodules: Annotated[list[str], doc("The scripts to load, as paths in the zip.")]
    styles: Annotated[list[str], doc("The style sheets, likewise.")]
    manifest: Annotated[str, doc("The address of this manifest.")]
    download: Annotated[str, doc("The address of the zip.")]


def manifest(address: str) -> FoundryManifest:
    return FoundryManifest(
        id="onus-solo",
        title=TITLE,
        description=DESCRIPTION,
        version=VERSION,
        # No `verified`: that would say that it has been run there.
        compatibility=FoundryVersions(minimum="13"),
        esmodules=["plugins/foundry/main.js"],
        styles=["plugins/panel/panel.css"],
        manifest=f"{address}/plugins/foundry/module.json",
        download=f"{address}/plugins/foundry/module.zip",
    )


def archive(address: str) -> bytes:
    """With no dates and no compression, so that every system writes the same bytes."""
    packed = BytesIO()
    with ZipFile(packed, "w") as zipped:
        own = {"module.json": msgspec.json.encode(manifest(address))}
        for name, content in (own | _code()).items():
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = UNIX, 0o100644 << 16
            zipped.writestr(entry, content)
    return packed.getvalue()


@cache
def _code() -> dict[str, bytes]:
    files = files_of(
        "plugins/foundry/*", "plugins/panel/*", "plugins/tabletop.js", "companion/vendor/preact.*"
    )
    return {name: path.read_bytes() for name, path in files.items()}
