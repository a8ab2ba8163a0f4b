"""The extension for Owlbear Rodeo: its manifest, and the page that Owlbear Rodeo frames."""

from typing import Annotated, Final

from litestar import Router
from msgspec import Struct

from onus_solo.api.http.files import MEDIA_TYPES, File, route_of
from onus_solo.api.http.negotiation import TEXT
from onus_solo.api.plugins.contents import DESCRIPTION, TITLE, VERSION, files_of
from onus_solo.model.base import doc

# Any page may frame it, and the player may point it at another service.
POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src *;"
    " base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
)


class OwlbearAction(Struct, kw_only=True):
    """The extension's button, and the panel that it opens."""

    title: Annotated[str, doc("The button's name.")]
    icon: Annotated[str, doc("The path of its picture, on the manifest's own host.")]
    popover: Annotated[str, doc("The path of the panel, likewise.")]
    width: Annotated[int, doc("Of the panel, in pixels.")]
    height: Annotated[int, doc("Of the panel, in pixels.")]


class OwlbearManifest(Struct, kw_only=True):
    """An extension's manifest, as Owlbear Rodeo defines it."""

    name: Annotated[str, doc("Its name in the list of extensions.")]
    description: Annotated[str, doc("What it does.")]
    version: Annotated[str, doc("The service's own.")]
    manifest_version: Annotated[int, doc("The version of Owlbear Rodeo's format.")]
    icon: Annotated[str, doc("The path of its picture, on the manifest's own host.")]
    action: OwlbearAction


def manifest(base_path: str) -> OwlbearManifest:
    """Its paths name no host, so they hold whatever a proxy does to `Host`."""
    folder = f"{base_path}/plugins/owlbear"
    icon, page = f"{folder}/icon.svg", f"{folder}/index.html"
    return OwlbearManifest(
        name=TITLE,
        description=DESCRIPTION,
        version=VERSION,
        manifest_version=1,
        icon=icon,
        action=OwlbearAction(title=TITLE, icon=icon, popover=page, width=400, height=640),
    )


def route() -> Router:
    """The page also imports `tabletop.js` and Preact, which have their routes already."""
    paths = files_of("plugins/owlbear/*.*", "plugins/owlbear/vendor/*", "plugins/panel/*")
    files = {
        f"/{name}": File(MEDIA_TYPES.get(path.suffix, TEXT), path.read_bytes)
        for name, path in paths.items()
    }
    sending = route_of(list(files), lambda scope: files[scope["path"]], POLICY, gzip_level=9)
    # Owlbear Rodeo's own page fetches the icon.
    public = {"Access-Control-Allow-Origin": "*"}
    return Router("/", route_handlers=[sending], response_headers=public)
