"""Activations, charges, and the units that wait."""

from typing import Final

from msgspec import UNSET

from onus_solo.booklet.decisions import Activation, Reason, Turn, Why
from onus_solo.booklet.terms import is_shooter
from onus_solo.game.boards import place_of
from onus_solo.game.moves import Move
from onus_solo.game.position import Position
from onus_solo.game.units import Unit, edge_name
from onus_solo.geometry.gaps import gap
from onus_solo.model import decisions as wire
from onus_solo.wording.directions import facing_of, off_centre, points_at, way_and_target, way_of
from onus_solo.wording.voice import Voice
from onus_solo.wording.why import reasons

CLOSE_UD: Final = 1.0
KEEPING_PLACE: Final = ("stance.maintain_position", "stance.circumvent", "stance.going_backwards")


def activation(voice: Voice, position: Position, given: Activation) -> wire.Activation:
    move, per_ud = given.move, position.board.per_ud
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
        text=_sentence(voice, given, position.player),
        why=reasons(voice, given.why),
    )


def charges(voice: Voice, activations: list[Activation]) -> list[wire.Charge]:
    return [
        _charge(voice, given, given.target)
        for given in activations
        if given.action == "charge" and given.target is not None
    ]


def waiting(voice: Voice, turn: Turn) -> list[wire.Waiting]:
    return [
        _waiting(voice, unit, reason, turn.why_waiting.get(unit.id, []))
        for unit, reason in turn.waiting
    ]


def distance_of(move: Move) -> float:
    return int(move.distance * 100.0 + 0.5) / 100.0


def charge_sentence(voice: Voice, unit: Unit, target: Unit, side: int, move: Move) -> str:
    # Squared up in the middle, the player might make the very charge that a ban forbids.
    offset = off_centre(voice, move.end, target.box)
    return voice.say(
        "action.charge.offset" if offset else "action.charge",
        unit=voice.name(unit.id),
        target=voice.name(target.id),
        side=voice.say(f"side.{edge_name(side)}"),
        length=voice.length(move.distance),
        offset=offset,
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
        why=reasons(voice, given.why),
    )


def _waiting(voice: Voice, unit: Unit, reason: Reason, why: list[Why]) -> wire.Waiting:
    if unit.is_fleeing:
        words = voice.say("waiting.fleeing", length=voice.length(unit.move))
    elif unit.move == 0.0 and reason.rule == "move.blocked":
        words = voice.say("waiting", why=voice.say("held.cannot_move"))
    else:
        words = voice.say("waiting", why=_held_by(voice, reason))
    return wire.Waiting(
        unit=unit.id,
        rule=reason.rule,
        displaced=reason.displaced or UNSET,
        text=voice.say("waiting.units", units=voice.name(unit.id), reason=words),
        reason=words,
        why=reasons(voice, why),
    )


def _held_by(voice: Voice, reason: Reason) -> str:
    if reason.enemy is not None:
        return voice.say(f"held.{reason.rule}.enemy", target=voice.name(reason.enemy.id))
    if f"held.{reason.rule}" in voice.phrases:
        return voice.say(f"held.{reason.rule}")
    return voice.say("held.keeps_place" if reason.rule in KEEPING_PLACE else "held.no_target")


def _sentence(voice: Voice, given: Activation, enemies: list[Unit]) -> str:
    move, action, enemy, unit = given.move, given.action, given.target, voice.name(given.unit.id)
    if action == "charge" and enemy is not None:
        return charge_sentence(voice, given.unit, enemy, given.side, move)
    if given.place is not None:
        key = "action.go" if given.place.distance_from(move.end) > 0.0 else "action.go.there"
        way = way_of(voice, move, None, enemies)
        return voice.say(key, unit=unit, way=way, place=voice.place(given.place))
    target = "" if enemy is None else voice.name(enemy.id)
    if move.distance > 0.0:
        key = f"action.{_kind(given)}"
        if enemy is not None and "{target}" in voice.phrases[key]:
            way, target = way_and_target(voice, move, enemy, enemies)
        else:
            way = way_of(voice, move, enemy, enemies)
        return voice.say(
            key,
            unit=unit,
            way=way,
            target=target,
            gap="" if enemy is None else voice.length(gap(move.end, enemy.box)),
            why="" if given.refused is None else _held_by(voice, given.refused),
        )
    if action != "shoot" and enemy is not None and points_at(move.end, enemy):
        return voice.say("action.face", unit=unit, target=target)
    facing = facing_of(voice, move, enemy, enemies)
    if action != "shoot":
        return voice.say("action.turn", unit=unit, way=way_of(voice, move, enemy, enemies))
    key = "action.shoot.turn" if facing else "action.shoot.stand"
    return voice.say(key, unit=unit, target=target, facing=facing)


def _kind(given: Activation) -> str:
    """Of a move that is no charge."""
    move, enemy, rule = given.move, given.target, given.reason.rule
    if given.action == "withdraw":
        if rule == "logic.answer_fire":
            return "leave_range"
        is_back = move.start.ahead(move.end.x, move.end.y) < 0.0 and move.end.y >= move.start.y
        return "withdraw" if is_back else "get_clear"
    if given.action != "advance":
        return given.action
    if rule == "terrain.gap":
        return "make_way"
    if enemy is None or rule == "move.keep_line":
        return "in_line"
    if rule == "logic.answer_fire":
        return "answer_fire"
    if rule == "terrain.good_ground":
        return "good_ground"
    course = given.course
    if course is not None and (course.goes_round or _gains_nothing(move, enemy)):
        return "go_round" if is_shooter(given.unit) else f"go_round.{edge_name(course.side)}"
    if given.refused is not None:
        return "advance.refused"
    return "advance.close" if gap(move.end, enemy.box) <= CLOSE_UD else "advance"


def _gains_nothing(move: Move, target: Unit) -> bool:
    return move.end.distance_to(target.box) >= move.start.distance_to(target.box)
