"""The saved object for Tabletop Simulator, and the pictures on its cards."""

from functools import partial
from typing import Final, get_args

from onus_solo.api.http.negotiation import JSON, PNG, language
from onus_solo.api.http.operations import ACCEPT_LANGUAGE, LINK_LANGUAGE, Call, Parameter, operation
from onus_solo.api.http.problems import NOT_FOUND, Refused
from onus_solo.api.plugins.address import own_address
from onus_solo.api.plugins.simulator.armies import BACKS, FACES
from onus_solo.api.plugins.simulator.saved_object import PICTURES, saved_object
from onus_solo.messages import say
from onus_solo.model.base import Language
from onus_solo.reading.faults import quoted

_LANGUAGES: Final = get_args(Language)


@operation(
    "GET",
    "/plugins/tabletop-simulator.json",
    tag="Plugins",
    answer=bytes,
    answers_as=(JSON,),
    fixed_headers={"Cache-Control": "no-store"},
    parameters=(ACCEPT_LANGUAGE, LINK_LANGUAGE),
)
async def get_tabletop_simulator_object(call: Call[None]) -> bytes:
    """Get the saved object for Tabletop Simulator.

    It has the script and two stand-in armies. The script and the cards' pictures use the address
    that it was fetched from. Save it in the game's `Saves/Saved Objects` folder.
    """
    return saved_object(own_address(call), call.lang_of_a_link)


@operation(
    "GET",
    PICTURES,
    tag="Plugins",
    answer=bytes,
    answers_as=(PNG,),
    parameters=(
        Parameter("lang", "path", "`en` or `es`.", example="en"),
        Parameter("picture", "path", "As the saved object names it.", example="hastati.png"),
    ),
)
async def get_tabletop_simulator_picture(call: Call[None]) -> bytes:
    """Get the face or the back of a card of the saved object.

    The game fetches these by itself.
    """
    lang, file = call.path["lang"], call.path["picture"]
    if lang not in _LANGUAGES or not (file in FACES or file in BACKS):
        raise Refused(NOT_FOUND, say("simulator.no_picture", name=quoted(f"{lang}/{file}")))
    return await call.workload.on_a_thread(partial(_draw, file, language(lang)))


def _draw(file: str, lang: Language) -> bytes:
    from onus_solo.api.plugins.simulator import artwork  # Pillow is slow to load, and seldom used

    return artwork.picture(file, lang)


OPERATIONS: Final = (get_tabletop_simulator_object, get_tabletop_simulator_picture)
