"""A move as the player sees it from their own chair, in words that need a ruler and no more."""

import math
from typing import Final

from onus_solo.game.moves import Move
from onus_solo.game.nearby import by_distance
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import compass_point, turn_between
from onus_solo.geometry.box import Box
from onus_solo.wording.voice import Voice

# Nobody sets a card down truer than this.
LEAST_DEGREES: Final = 4.0
LEAST_LENGTH: Final = 0.05


def way_of(voice: Voice, move: Move, target: Unit | None, landmarks: list[Unit]) -> str:
    """Where the card goes, and how it then faces if that has changed."""
    return _way(voice, move, facing_of(voice, move, target, landmarks))


def way_and_target(
    voice: Voice, move: Move, target: Unit, landmarks: list[Unit]
) -> tuple[str, str]:
    """For a sentence that names the target. A facing that goes by it is said there, and once."""
    name, facing = voice.name(target.id), facing_of(voice, move, target, landmarks)
    for alone, with_the_name in (("facing.at", "facing.it"), ("facing.square", "facing.square_it")):
        if move.distance > 0.0 and facing == voice.say(alone, target=name):
            return _shift(voice, move), voice.say(with_the_name, target=name)
    return _way(voice, move, facing), name


def facing_of(voice: Voice, move: Move, target: Unit | None, landmarks: list[Unit]) -> str:
    """Empty if it is as good as unchanged. Degrees come last, for want of anything to go by."""
    start, end = move.start, move.end
    if _are_alike(start.facing, end.facing):
        return ""
    point = compass_point(end.facing)
    is_by_compass = _are_alike(point, end.facing)
    if is_by_compass and point % 90.0 == 0.0:
        return voice.say(f"facing.{int(point)}")
    if target is not None and points_at(end, target):
        return voice.say("facing.at", target=voice.name(target.id))
    if is_by_compass:
        return voice.say(f"facing.{int(point)}")
    if target is not None and _is_square_to(end, target.box):
        return voice.say("facing.square", target=voice.name(target.id))
    if move.distance > 0.0 and _are_alike(start.bearing_to(end), end.facing):
        return voice.say("facing.onward")
    for other in by_distance(end, [other for other in landmarks if points_at(end, other)]):
        return voice.say("facing.at", target=voice.name(other.id))
    turn = turn_between(start.facing, end.facing)
    key = "facing.clockwise" if turn > 0.0 else "facing.anticlockwise"
    return voice.say(key, degrees=int(math.fabs(turn) + 0.5))


def points_at(box: Box, unit: Unit) -> bool:
    return _are_alike(box.bearing_to(unit.box), box.facing)


def off_centre(voice: Voice, end: Box, target: Box) -> str:
    """Which way a charger lies from the middle of the side that it meets. Empty if it is there."""
    offset = -end.rightward(target.x, target.y)
    if math.fabs(offset) < LEAST_LENGTH:
        return ""
    dx, dy = end.fy * offset, -end.fx * offset
    way = _across(dx) if math.fabs(dx) >= math.fabs(dy) else _along(dy)
    return voice.say(way, length=voice.length(math.fabs(offset)))


def _way(voice: Voice, move: Move, facing: str) -> str:
    if move.distance == 0.0:
        return voice.say("way.on_the_spot", facing=facing) if facing else voice.say("way.nowhere")
    shift = _shift(voice, move)
    return voice.say("way.facing", way=shift, facing=facing) if facing else shift


def _shift(voice: Voice, move: Move) -> str:
    start = move.start
    dx, dy = move.end.x - start.x, move.end.y - start.y
    along = voice.say(_along(dy), length=voice.length(math.fabs(dy)))
    across = voice.say(_across(dx), length=voice.length(math.fabs(dx)))
    if min(math.fabs(dx), math.fabs(dy)) < LEAST_LENGTH:
        return across if math.fabs(dx) > math.fabs(dy) else along
    if math.fabs(start.rightward(move.end.x, move.end.y)) < LEAST_LENGTH:
        key = "way.ahead" if start.ahead(move.end.x, move.end.y) > 0.0 else "way.back"
        return voice.say(key, length=voice.length(move.distance))
    return voice.say("and", first=along, last=across)


def _across(dx: float) -> str:
    return "way.right" if dx > 0.0 else "way.left"


def _along(dy: float) -> str:
    return "way.away" if dy > 0.0 else "way.towards"


def _is_square_to(box: Box, other: Box) -> bool:
    side = other.side_towards(box.x, box.y)
    return _are_alike(other.facing + 90.0 * side + 180.0, box.facing)


def _are_alike(one: float, other: float) -> bool:
    return math.fabs(turn_between(one, other)) < LEAST_DEGREES
