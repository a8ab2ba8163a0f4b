"""Activations, charges, and the units that wait."""

import math
from typing import Final

from msgspec import UNSET

from onus_solo.field.moves import Move
from onus_solo.field.units import Unit, edge_name, position
from onus_solo.geometry.angles import turn_between
from onus_solo.model.decisions import Activation, Charge, Waiting
from onus_solo.solo.decisions import Deed, Reason
from onus_solo.wording.voice import Voice

# Nobody sets a card down truer than this.
LEAST_DEGREES: Final = 3.0
LEAST_OFFSET: Final = 0.05
KEEPING_PLACE: Final = ("stance.maintain_position", "stance.circumvent", "stance.going_backwards")


def activation(voice: Voice, deed: Deed, per_ud: float) -> Activation:
    move = deed.move
    return Activation(
        unit=deed.unit.id,
        order=deed.order,
        action=deed.action,
        target=UNSET if deed.target is None else deed.target.id,
        movement=move.kind,
        to=position(move.end, per_ud),
        distance_ud=int(move.distance * 100.0 + 0.5) / 100.0,
        rule=deed.reason.rule,
        displaced=deed.reason.displaced or UNSET,
        text=_sentence(voice, deed),
    )


def charges(voice: Voice, deeds: list[Deed]) -> list[Charge]:
    return [
        _charge(voice, deed, deed.target)
        for deed in deeds
        if deed.action == "charge" and deed.target is not None
    ]


def waiting(voice: Voice, units: list[tuple[Unit, Reason]]) -> list[Waiting]:
    return [_waiting(voice, unit, reason) for unit, reason in units]


def _charge(voice: Voice, deed: Deed, target: Unit) -> Charge:
    side, reason = edge_name(deed.side), deed.reason
    return Charge(
        unit=deed.unit.id,
        target=target.id,
        side=side,
        rule="move.envelop" if deed.envelops and not reason.displaced else reason.rule,
        displaced=reason.displaced or UNSET,
        text=voice.say(
            "charge",
            unit=voice.name(deed.unit.id),
            target=voice.name(target.id),
            side=voice.say(f"side.{side}"),
        ),
    )


def _waiting(voice: Voice, unit: Unit, reason: Reason) -> Waiting:
    name = voice.name(unit.id)
    if unit.is_fleeing:
        text = voice.say("waiting.fleeing", unit=name, length=voice.length(unit.move))
    else:
        text = voice.say("waiting", unit=name, why=_why(voice, reason))
    return Waiting(unit=unit.id, rule=reason.rule, displaced=reason.displaced or UNSET, text=text)


def _why(voice: Voice, reason: Reason) -> str:
    if reason.enemy is not None:
        return voice.say(f"why.{reason.rule}.enemy", target=voice.name(reason.enemy.id))
    if f"why.{reason.rule}" in voice.phrases:
        return voice.say(f"why.{reason.rule}")
    return voice.say("why.keeps_place" if reason.rule in KEEPING_PLACE else "why.no_target")


def _sentence(voice: Voice, deed: Deed) -> str:
    move, action, unit = deed.move, deed.action, voice.name(deed.unit.id)
    target = "" if deed.target is None else voice.name(deed.target.id)
    if action == "charge" and deed.target is not None:
        # Squared up in the middle, the player might make the very charge that a ban forbids.
        offset = -move.end.rightward(deed.target.box.x, deed.target.box.y)
        key = "deed.charge.right" if offset > 0.0 else "deed.charge.left"
        return voice.say(
            key if math.fabs(offset) >= LEAST_OFFSET else "deed.charge",
            unit=unit,
            target=target,
            side=voice.say(f"side.{edge_name(deed.side)}"),
            length=voice.length(move.distance),
            offset=voice.length(math.fabs(offset)),
        )
    if move.distance == 0.0:
        if move.end.facing == move.start.facing:
            return voice.say("deed.shoot.stand", unit=unit, target=target)
        key = "deed.shoot.turn" if action == "shoot" else "deed.face"
        return voice.say(key, unit=unit, target=target, turn=_turn(voice, move))
    way = _way(voice, move)
    if action == "advance" and (deed.target is None or deed.reason.rule == "move.keep_line"):
        return voice.say("deed.in_line", unit=unit, way=way)
    if action == "advance" and deed.target is not None and _gains_nothing(move, deed.target):
        return voice.say("deed.sidestep", unit=unit, way=way, target=target)
    if deed.refused is not None:
        why = _why(voice, deed.refused)
        return voice.say("deed.advance.refused", unit=unit, way=way, target=target, why=why)
    return voice.say(f"deed.{action}", unit=unit, way=way, target=target)


def _gains_nothing(move: Move, target: Unit) -> bool:
    return move.end.distance_to(target.box) >= move.start.distance_to(target.box)


def _way(voice: Voice, move: Move) -> str:
    """From the card's own point of view, which is all that a player with a ruler has."""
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
