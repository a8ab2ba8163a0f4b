"""The saved object: a block that holds the script, and the cards of both armies."""

from typing import Final

import msgspec

from onus_solo.api.plugins.simulator.armies import CARD, DEPLOYED, FACES, Deployed
from onus_solo.api.plugins.simulator.script import script_with
from onus_solo.messages import say, speaking
from onus_solo.model.base import Language
from onus_solo.model.board import DEFAULT_DEPTH_UD, DEFAULT_WIDTH_UD, Place
from onus_solo.model.requests import PoolCard

PICTURES: Final = "/plugins/tabletop-simulator/{lang}/{picture}"
# As in the script's SETTINGS.
UNITS_PER_UD: Final = 2
CARD_FRONT: Final = 180
# The game shares pictures between cards by deck number, so these keep clear of a mod's own.
FIRST_DECK: Final = 7400


def saved_object(address: str, lang: Language) -> bytes:
    """`address` is where the game will find the service."""
    with speaking(lang):
        cards = [_card(number, unit, address, lang) for number, unit in enumerate(DEPLOYED, 1)]
        saved = {"SaveName": "onus-solo", "ObjectStates": [_block(address, lang), *cards]}
    return msgspec.json.format(msgspec.json.encode(saved))


def _block(address: str, lang: Language) -> dict[str, object]:
    return {
        "GUID": _guid(0),
        "Name": "BlockSquare",
        "Nickname": "onus-solo",
        "Description": say("simulator.block"),
        "Transform": _transform(Place(x=-2, y=DEFAULT_DEPTH_UD / 2, facing=0), scale=1.5),
        "ColorDiffuse": {"r": 0.2, "g": 0.18, "b": 0.15},
        "LuaScript": script_with(url=address, lang=lang),
        "LuaScriptState": _as_text({"steps": [], "cards_to_lay_out": len(DEPLOYED)}),
    }


def _card(number: int, unit: Deployed, address: str, lang: Language) -> dict[str, object]:
    face, card = unit.face, unit.face.card(lang)
    deck = FIRST_DECK + list(FACES).index(face.file)
    pictures = {
        "FaceURL": address + PICTURES.format(lang=lang, picture=face.file),
        "BackURL": address + PICTURES.format(lang=lang, picture=f"{face.side}-back.png"),
    }
    return {
        "GUID": _guid(number),
        "Name": "CardCustom",
        "Nickname": f"{card.name}{_numeral(unit)}",
        "Description": _description(card, unit.general),
        "Memo": _as_text({"onus_home": {"at": unit.at, "size": CARD, "general": unit.general}}),
        "Tags": [f"onus-{face.side}"],
        "Transform": _transform(unit.at, scale=0.95),
        "ColorDiffuse": {"r": 0.71, "g": 0.71, "b": 0.71},  # the game's own tint for a card
        "Tooltip": True,
        "Grid": False,
        "Snap": False,
        "Hands": False,  # or a card at the table's edge would be taken into a hand
        "HideWhenFaceDown": False,
        "CardID": deck * 100,
        "CustomDeck": {str(deck): pictures | {"NumWidth": 1, "NumHeight": 1, "BackIsHidden": True}},
    }


def _numeral(unit: Deployed) -> str:
    """Or the AI would tell two such units apart by their ids, which the game does not show."""
    twins = [other for other in DEPLOYED if other.face == unit.face]
    return " " + "I" * (twins.index(unit) + 1) if len(twins) > 1 else ""


def _description(card: PoolCard, general: bool) -> str:
    """In the lines that the script reads."""
    lines = [say("simulator.stand_in"), f"kind: {card.kind}"]
    lines.append(f"melee: {card.melee.hit} {card.melee.wound}")
    if shot := card.ranged:
        javelin = " javelin" if shot.javelin else ""
        lines.append(f"ranged: {shot.hit} {shot.wound} {shot.short:g} {shot.long:g}{javelin}")
    numbers = ("defense", "armor", "life", "move", "morale", "points")
    lines += [f"{name}: {getattr(card, name):g}" for name in numbers]
    flags = {"skirmisher": card.skirmisher, "general": general}
    return "\n".join([*lines, *(f"{name}: yes" for name, holds in flags.items() if holds)])


def _transform(at: Place, scale: float) -> dict[str, float]:
    return {
        "posX": round((at.x - DEFAULT_WIDTH_UD / 2) * UNITS_PER_UD, 3),
        "posY": 2,
        "posZ": round((at.y - DEFAULT_DEPTH_UD / 2) * UNITS_PER_UD, 3),
        "rotX": 0,
        "rotY": (at.facing - CARD_FRONT) % 360,
        "rotZ": 0,
        "scaleX": scale,
        "scaleY": 1,
        "scaleZ": scale,
    }


def _guid(number: int) -> str:
    return f"a05{number:03x}"


def _as_text(value: object) -> str:
    return msgspec.json.encode(value).decode()
