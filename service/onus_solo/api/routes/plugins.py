"""The tabletop plugins: those that install, and the files to paste or import."""

from functools import cache
from importlib.resources import files
from typing import Final

from onus_solo.api.http.negotiation import JSON, TEXT, ZIP
from onus_solo.api.http.operations import Call, operation
from onus_solo.api.plugins import foundry, owlbear
from onus_solo.api.plugins.address import own_address
from onus_solo.api.plugins.simulator.script import script

JAVASCRIPT: Final = "text/javascript"

# Any page may load them: the module is then the one to explain a missing ONUS_CORS_ORIGINS.
_HEADERS: Final = {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-cache"}
_FILE: Final = {"tag": "Plugins", "answer": bytes, "fixed_headers": _HEADERS}


@cache
def _read(name: str) -> bytes:
    return files("onus_solo").joinpath("web", "plugins", name).read_bytes()


@operation("GET", "/plugins/tabletop-simulator.lua", answers_as=(TEXT,), **_FILE)
async def get_tabletop_simulator_script(call: Call[None]) -> bytes:
    """Get the script for Tabletop Simulator.

    Paste it onto an object. Its first lines say how to tag the cards, and hold its settings.
    """
    return script().encode()


@operation("GET", "/plugins/tabletop.js", answers_as=(JAVASCRIPT,), **_FILE)
async def get_tabletop_module(call: Call[None]) -> bytes:
    """Get the ES module for Foundry VTT and Owlbear Rodeo.

    It turns tokens into a board, and an answer into token updates.
    """
    return _read("tabletop.js")


@operation("GET", "/plugins/foundry-macro.js", answers_as=(JAVASCRIPT,), **_FILE)
async def get_foundry_macro(call: Call[None]) -> bytes:
    """Get the macro for Foundry VTT.

    Paste it into a script macro. It imports the ES module.
    """
    return _read("foundry-macro.js")


_MANIFEST: Final = {"tag": "Plugins", "answers_as": (JSON,), "fixed_headers": _HEADERS}


@operation("GET", "/plugins/foundry/module.json", answer=foundry.FoundryManifest, **_MANIFEST)
async def get_foundry_manifest(call: Call[None]) -> foundry.FoundryManifest:
    """Get the manifest of the module for Foundry VTT.

    Paste its address into Foundry's Install Module. The addresses in it follow the request's
    `Host` and `X-Forwarded-Proto`, and `ONUS_BASE_PATH`.
    """
    return foundry.manifest(own_address(call))


@operation("GET", "/plugins/foundry/module.zip", answers_as=(ZIP,), **_FILE)
async def get_foundry_module(call: Call[None]) -> bytes:
    """Get the module for Foundry VTT.

    Foundry downloads it by itself. One release at one address always gives the same bytes.
    """
    return foundry.archive(own_address(call))


@operation("GET", "/plugins/owlbear/manifest.json", answer=owlbear.OwlbearManifest, **_MANIFEST)
async def get_owlbear_manifest(call: Call[None]) -> owlbear.OwlbearManifest:
    """Get the manifest of the extension for Owlbear Rodeo.

    Paste its address into Owlbear Rodeo's Add Extension.
    """
    return owlbear.manifest(call.state.settings.base_path)


OPERATIONS: Final = (
    get_tabletop_simulator_script,
    get_tabletop_module,
    get_foundry_macro,
    get_foundry_manifest,
    get_foundry_module,
    get_owlbear_manifest,
)
