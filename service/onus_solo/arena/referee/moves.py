"""One move or charge, judged on the table as it stands. The scripted opponents obey it too."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from onus_solo.arena import ruler
from onus_solo.arena.layout import DOUBT, HAIR, Layout, Piece
from onus_solo.arena.referee.fouls import Foul, FoulKind
from onus_solo.arena.referee.strength import Clash
from onus_solo.arena.ruler import Face, Rect

# In degrees: facings that differ by no more than this are the same.
SAME_FACING: Final = 0.1


@dataclass(frozen=True, slots=True)
class Motion:
    """A piece going to a spot. With a `target` it is a charge."""

    piece: Piece
    to: Rect
    movement: str
    target: Piece | None = None
    bonus: float = 0.0

    @property
    def distance(self) -> float:
        return ruler.centres_apart(self.piece.rect, self.to)

    @property
    def turn(self) -> float:
        return abs(ruler.turn_between(self.piece.rect.facing, self.to.facing))

    def stays_put(self, doubt: float = DOUBT) -> bool:
        return self.distance <= max(doubt, HAIR) and self.turn <= SAME_FACING + doubt

    def foul(self, kind: FoulKind, detail: str) -> Foul:
        return Foul(kind, self.piece.id, detail)


def move_fouls(layout: Layout, move: Motion) -> Iterator[Foul]:
    """All that the base game has against a move."""
    if move.piece.is_fleeing:
        yield move.foul("fleeing", "is fleeing and takes no orders")
    if move.stays_put(layout.doubt) and move.target is None:
        return
    yield from _stride(layout, move)
    yield from _room(layout, move)
    if move.target is not None:
        yield from _charge(layout, move, move.target)
    elif touched := layout.touched_from(move.piece, move.to, -layout.doubt):
        yield move.foul("contact", f"ends in contact with {touched[0].id} without a charge")


def _stride(layout: Layout, move: Motion) -> Iterator[Foul]:
    rules, start = layout.rules, move.piece.rect
    slack, degrees = layout.slack, SAME_FACING + layout.doubt
    share = {"full": 1.0, "reduced": rules.reduced_move}.get(move.movement, 0.0)
    allowed = (move.piece.unit.move + move.bonus) * share
    if move.distance > allowed + slack:
        yield move.foul("distance", f"moves {move.distance:.3f} UD; it may move {allowed:g}")
    elif (cost := layout.ground.cost(start.centre, move.to.centre)) > allowed + slack:
        yield move.foul("slow_ground", f"spends {cost:.3f} UD of its move; it has {allowed:g}")
    if move.movement == "none" and move.turn > degrees:
        yield move.foul("facing", f"turns {move.turn:.1f} degrees with no movement")
    if move.movement != "full":
        return
    if (
        ruler.off_arc(start.x, start.y, start.facing, rules.move_arc, (move.to.x, move.to.y))
        > slack
    ):
        yield move.foul("arc", "makes a full move outside its arc")
    if move.target is None and move.turn > rules.move_arc + degrees:
        yield move.foul("facing", f"turns {move.turn:.1f} degrees in a full move")
    if layout.engaged_with(move.piece, -layout.doubt):
        yield move.foul("leaving_melee", "leaves a melee with a full move")


def _room(layout: Layout, move: Motion) -> Iterator[Foul]:
    if layout.hangs_over(move.piece, move.to):
        yield move.foul("table_edge", "ends over the edge of the table")
    elif layout.centre_is_off(move.to):
        yield move.foul("table_edge", "ends with its centre off the table")
    if other := layout.crowded_by(move.piece, move.to):
        yield move.foul("end_spot", f"ends on top of {other.id}")
    elif other := layout.blocked_by(move.piece, move.to, move.target):
        yield move.foul("path", f"passes through {other.id}")
    if patch := layout.ground.barring(move.piece.unit.kind, move.piece.rect, move.to):
        yield move.foul("closed_ground", f"crosses or ends on {patch.id}")


def face_squared(layout: Layout, card: Rect, target: Rect) -> Face | None:
    """The side of the target that the card's front edge lies flat against."""
    for face in target.faces():
        apart = face.locate(card.x, card.y)[1] - card.depth / 2
        askew = abs(ruler.turn_between(card.facing, face.facing_it))
        if abs(apart) <= layout.slack and askew <= SAME_FACING + layout.doubt:
            return face
    return None


def _charge(layout: Layout, move: Motion, target: Piece) -> Iterator[Foul]:
    if move.piece.unit.status == "broken":
        yield move.foul("broken_charge", "is broken and may not charge")
    if layout.engaged_with(move.piece, -layout.doubt):
        yield move.foul("engaged_charge", "is engaged and may not charge")
    face = face_squared(layout, move.to, target.rect)
    if face is None:
        yield move.foul("not_squared", f"is not squared up against {target.id}")
        return
    slack = layout.slack
    due = ruler.faces_met(move.piece.rect, target.rect, slack)
    if not any((face.nx, face.ny) == (other.nx, other.ny) for other in due):
        yield move.foul("wrong_side", f"meets {target.id}'s {face.edge}, not its {due[0].edge}")
    shared = ruler.edge_shared(move.to, face, 2 * slack)
    if shared < min(layout.rules.section, move.to.width, 2 * face.half) - slack:
        yield move.foul("too_little_edge", f"shares {shared:.3f} UD of edge with {target.id}")
    elif not layout.touches(move.to, target.rect, layout.doubt):
        yield move.foul("not_squared", f"stops short of contact with {target.id}")


def _faces_grazed(layout: Layout, card: Rect, enemy: Rect) -> list[Face]:
    """At a corner, the side that a card lies along may not be the one it is furthest beyond."""
    reach = layout.rules.contact_distance
    along = [f for f in enemy.faces() if ruler.edge_shared(card, f, reach + DOUBT) > reach - DOUBT]
    return along + ruler.faces_met(card, enemy, DOUBT)


def ban_fouls(layout: Layout, move: Motion, target: Piece) -> Iterator[Foul]:
    """The booklet's two bans, which bind the AI alone."""
    piece, rules = move.piece, layout.rules
    for enemy in dict.fromkeys([target, *layout.touched_from(piece, move.to, -DOUBT)]):
        squared = face_squared(layout, move.to, enemy.rect) if enemy is target else None
        faces = [squared] if squared else _faces_grazed(layout, move.to, enemy.rect)
        clash = Clash(layout, piece, enemy, "melee")
        if (margin := max(clash.margin(face.edge) for face in faces)) < 0:
            yield move.foul("armor_ban", f"has {-margin} less Attack than {enemy.id} has Armor")
    reach = rules.group_distance + rules.distance_tolerance
    beside = layout.within(piece, move.to, reach - DOUBT)
    theirs = {target} | {other for other in beside if other.side != piece.side and other.is_steady}
    ours = {piece} | {
        other
        for spot in (piece.rect, move.to)
        for other in layout.within(piece, spot, reach + DOUBT)
        if other.side == piece.side and other.is_steady
    }
    if rules.group == "chained":
        theirs, ours = (
            _chained(layout, theirs, reach - DOUBT),
            _chained(layout, ours, reach + DOUBT),
        )
    if len(theirs) > len(ours):
        yield move.foul("group_ban", f"charges {len(theirs)} with a group of {len(ours)}")


def _chained(layout: Layout, group: set[Piece], reach: float) -> set[Piece]:
    while more := {
        other
        for member in group
        for other in layout.within(member, member.rect, reach)
        if other.side == member.side and other.is_steady and other not in group
    }:
        group = group | more
    return group
