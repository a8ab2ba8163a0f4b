"""Activations, charges, and the units that wait."""

import math
from typing import Final

from msgspec import UNSET

from onus_solo.booklet.decisions import Activation, Reason
from onus_solo.game.boards import place_of
from onus_solo.game.moves import Move
from onus_solo.game.units import Unit, edge_name
from onus_solo.geometry.angles import turn_between
from onus_solo.model import decisions as wire
from onus_solo.wording.voice import Voice

# Nobody sets a card down truer than this.
LEAST_DEGREES: Final = 3.0
LEAST_OFFSET: Final = 0.05
KEEPING_PLACE: Final = ("stance.maintain_position", "stance.circumvent", "stance.going_backwards")


def activation(voice: Voice, given: Activation, per_ud: float) -> wire.Activation:
    move = given.move
    return wire.Activation(
        unit=given.unit.id,
        order=given.order,
        action=given.action,
        target=UNSET if given.target is None else given.target.id,
        movement=move.kind,
        to=place_of(move.end, per_ud),
        distance_ud=distance_of(move),
        rule=given.reason.rule,
        displaced=given.reason.displaced or UNSET,
        text=_sentence(voice, given),
    )


def charges(voice: Voice, activations: list[Activation]) -> list[wire.Charge]:
    return [
        _charge(voice, given, given.target)
        for given in activations
        if given.action == "charge" and given.target is not None
    ]


def waiting(voice: Voice, units: list[tuple[Unit, Reason]]) -> list[wire.Waiting]:
    return [_waiting(voice, unit, reason) for unit, reason in units]


def distance_of(move: Move) -> float:
    return int(move.distance * 100.0 + 0.5) / 100.0


def charge_sentence(voice: Voice, unit: Unit, target: Unit, side: int, move: Move) -> str:
    # Squared up in the middle, the player might make the very charge that a ban forbids.
    offset = -move.end.rightward(target.box.x, target.box.y)
    key = "action.charge.right" if offset > 0.0 else "action.charge.left"
    return voice.say(
        key if math.fabs(offset) >= LEAST_OFFSET else "action.charge",
        unit=voice.name(unit.id),
        target=voice.name(target.id),
        side=voice.say(f"side.{edge_name(side)}"),
        length=voice.length(move.distance),
        offset=voice.length(math.fabs(offset)),
    )


def _charge(voice: Voice, given: Activation, target: Unit) -> wire.Charge:
    side, reason = edge_name(given.side), given.reason
    return wire.Charge(
        unit=given.unit.id,
        target=target.id,
        side=side,
        rule="move.envelop" if given.envelops and not reason.displaced else reason.rule,
        displaced=reason.displaced or UNSET,
        text=voice.say(
            "charge",
            unit=voice.name(given.unit.id),
            target=voice.name(target.id),
            side=voice.say(f"side.{side}"),
        ),
    )


def _waiting(voice: Voice, unit: Unit, reason: Reason) -> wire.Waiting:
    name = voice.name(unit.id)
    if unit.is_fleeing:
        text = voice.say("waiting.fleeing", unit=name, length=voice.length(unit.move))
    else:
        text = voice.say("waiting", unit=name, why=_why(voice, reason))
    return wire.Waiting(
        unit=unit.id, rule=reason.rule, displaced=reason.displaced or UNSET, text=text
    )


def _why(voice: Voice, reason: Reason) -> str:
    if reason.enemy is not None:
        return voice.say(f"why.{reason.rule}.enemy", target=voice.name(reason.enemy.id))
    if f"why.{reason.rule}" in voice.phrases:
        return voice.say(f"why.{reason.rule}")
    return voice.say("why.keeps_place" if reason.rule in KEEPING_PLACE else "why.no_target")


def _sentence(voice: Voice, given: Activation) -> str:
    move, action, unit = given.move, given.action, voice.name(given.unit.id)
    target = "" if given.target is None else voice.name(given.target.id)
    if action == "charge" and given.target is not None:
        return charge_sentence(voice, given.unit, given.target, given.side, move)
    if move.distance == 0.0:
        if move.end.facing == move.start.facing:
            return voice.say("action.shoot.stand", unit=unit, target=target)
        key = "action.shoot.turn" if action == "shoot" else "action.face"
        return voice.say(key, unit=unit, target=target, turn=_turn(voice, move))
    way = way_of(voice, move)
    if action == "advance" and (given.target is None or given.reason.rule == "move.keep_line"):
        return voice.say("action.in_line", unit=unit, way=way)
    if action == "advance" and given.target is not None and _gains_nothing(move, given.target):
        return voice.say("action.sidestep", unit=unit, way=way, target=target)
    if given.refused is not None:
        why = _why(voice, given.refused)
        return voice.say("action.advance.refused", unit=unit, way=way, target=target, why=why)
    return voice.say(f"action.{action}", unit=unit, way=way, target=target)


def _gains_nothing(move: Move, target: Unit) -> bool:
    return move.end.distance_to(target.box) >= move.start.distance_to(target.box)


def way_of(voice: Voice, move: Move) -> str:
    """From the card's own point of view, which is all that a player with a ruler has."""
    if move.distance == 0.0:
        return voice.say("way.on_the_spot", turn=_turn(voice, move))
    slant = turn_between(move.start.facing, move.start.bearing_to(move.end))
    degrees, length = math.fabs(slant), voice.length(move.distance)
    if degrees < LEAST_DEGREES:
        way = voice.say("way.ahead", length=length)
    elif degrees > 180.0 - LEAST_DEGREES:
        way = voice.say("way.back", length=length)
    else:
        key = "way.right" if slant > 0.0 else "way.left"
        way = voice.say(key, length=length, degrees=int(degrees + 0.5))
    if math.fabs(turn_between(move.start.facing, move.end.facing)) < LEAST_DEGREES:
        return way
    return voice.say("way.turning", way=way, turn=_turn(voice, move))


def _turn(voice: Voice, move: Move) -> str:
    turn = turn_between(move.start.facing, move.end.facing)
    return voice.say(
        "turn.right" if turn > 0.0 else "turn.left", degrees=int(math.fabs(turn) + 0.5)
    )
