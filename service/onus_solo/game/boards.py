"""A board read into a position, and a position written back as a board."""

from typing import Final, TypeVar

from msgspec import UNSET
from msgspec.structs import replace

from onus_solo.catalog.traits import traits_of
from onus_solo.game.features import Feature
from onus_solo.game.numbers import Numbers, rounded
from onus_solo.game.places import Destination, Objective
from onus_solo.game.position import Position
from onus_solo.game.units import EDGES, Printed, Unit
from onus_solo.geometry.box import Box, box_at
from onus_solo.geometry.outline import Vertex
from onus_solo.geometry.region import without_repeats
from onus_solo.model import board as wire
from onus_solo.model import terrain
from onus_solo.model.base import MAX_UNITS_A_SIDE
from onus_solo.model.rules import Rules

# Finer than any ruler, and coarse enough that UD, cm and inches become the same floats.
INPUT_STEPS: Final = 1e6

Marked = TypeVar("Marked", terrain.Feature, terrain.Objective)


def position_of(board: wire.Board, rules: Rules, most_contacts: int = MAX_UNITS_A_SIDE) -> Position:
    """Measuring stops at a unit with over `most_contacts`: for a caller that refuses those."""
    per_ud = board.per_ud
    cards: dict[str, wire.Unit] = {}
    lost: list[Unit] = []
    to_come: list[Unit] = []
    for card in board.units:
        if card.on_table:
            cards[card.id] = card
        else:
            (lost if card.is_lost else to_come).append(unit_of(card, per_ud, rules))
    units = [unit_of(cards[name], per_ud, rules) for name in sorted(cards)]
    width, depth = in_ud(board.width_ud, 1.0), in_ud(board.depth_ud, 1.0)
    features = [Feature(each, corners_of(each, per_ud)) for each in _by_id(board.terrain or [])]
    position = Position(board, Numbers(rules), width, depth, units, features)
    position.lost, position.to_come = lost, to_come
    position.objectives = [_objective(each, per_ud) for each in _by_id(board.objectives or [])]
    position.has_positions = all(unit.card.at is not UNSET for unit in units)
    if position.has_positions:
        for unit in units if features else []:
            unit.footing = position.terrain.footing(unit.box)
        for unit in position.ai:
            position.engage(unit)
            if len(unit.contacts) > most_contacts:
                return position
    for unit in units:
        for engagement in unit.card.engaged_with:
            enemy = position.by_id.get(engagement.unit)
            if enemy is not None:
                position.declare_contact(unit, enemy, EDGES[engagement.side])
    return position


def corners_of(feature: terrain.Feature, per_ud: float) -> list[Vertex]:
    corners = [Vertex(in_ud(at.x, per_ud), in_ud(at.y, per_ud)) for at in feature.outline]
    return without_repeats(corners)


def _objective(sent: terrain.Objective, per_ud: float) -> Objective:
    x, y, radius = in_ud(sent.at.x, per_ud), in_ud(sent.at.y, per_ud), in_ud(sent.radius, per_ud)
    place = Destination(x, y, radius, (sent.name or "").strip() or sent.id)
    return Objective(place, sent.id, sent.points, sent.held_by or "")


def _by_id(listed: list[Marked]) -> list[Marked]:
    """So that the order of a request never matters."""
    return [listed[at] for _, at in sorted([(each.id, at) for at, each in enumerate(listed)])]


def unit_of(card: wire.Unit, per_ud: float, rules: Rules) -> Unit:
    traits = traits_of(card, rules) if card.traits else []
    unit, status = Unit(Printed(card, traits), box_of(card, per_ud, rules)), card.status
    unit.is_unbroken, unit.is_fleeing = status == "steady", status == "fleeing"
    unit.is_gone, unit.wounds, unit.no_officer = status == "gone", card.wounds, card.no_officer
    unit.has_general, unit.charged = card.general, card.charged or ""
    return unit


def board_of(position: Position) -> wire.Board:
    """Ready to be the next request's."""
    sent = position.board
    units = [*position.lost, *position.by_id.values()]
    cards = {unit.id: card_of(position, unit) for unit in units}
    return sized(sent, [cards.get(card.id, card) for card in sent.units])


def sized(sent: wire.Board, units: list[wire.Unit]) -> wire.Board:
    """An answer's board always gives its size, so that a client can draw it."""
    width, depth = sent.size
    return replace(sent, width=width, depth=depth, units=units)


def card_of(position: Position, unit: Unit) -> wire.Unit:
    card, is_there = unit.card, unit.id in position.by_id
    # New contacts are not written down: positions show them, and a written one would go stale.
    engaged_with = []
    for engagement in card.engaged_with:
        enemy = position.by_id.get(engagement.unit)
        if enemy is not None and is_there and not (unit.has_moved or enemy.has_moved):
            engaged_with.append(engagement)
    stands = card.at is UNSET or unit.box is unit.start
    return replace(
        card,
        wounds=unit.wounds,
        status=unit.status,
        no_officer=unit.no_officer,
        general=unit.has_general,
        at=card.at if stands else place_of(unit.box, position.board.per_ud),
        engaged_with=engaged_with,
        charged=unit.charged or UNSET,
    )


def disengaged(card: wire.Unit, enemies: list[str]) -> wire.Unit:
    """The card with no word of a melee against these."""
    return replace(
        card,
        engaged_with=[each for each in card.engaged_with if each.unit not in enemies],
        charged=UNSET if card.charged in enemies else card.charged,
    )


def forgetting(card: wire.Unit, enemy: str) -> wire.Unit:
    """The card with no word at all of an enemy that is taken out of the game."""
    card = disengaged(card, [enemy])
    if card.standing_orders is UNSET:
        return card
    orders = [
        replace(order, targets=[each for each in order.targets if each != enemy])
        if order.targets
        else order
        for order in card.standing_orders
    ]
    return replace(card, standing_orders=[order for order in orders if order.targets != []])


def box_of(card: wire.Unit, per_ud: float, rules: Rules) -> Box:
    """The rectangle that a card covers. One that has no place on the table lies at the origin."""
    size, at = card.size, card.at
    width = rules.card_width if size is UNSET else in_ud(size.width, per_ud)
    depth = rules.card_depth if size is UNSET else in_ud(size.depth, per_ud)
    if at is UNSET or not card.on_table:  # beside the table, any numbers are accepted
        return box_at(0.0, 0.0, 0.0, width, depth)
    return box_at(in_ud(at.x, per_ud), in_ud(at.y, per_ud), facing_of(at), width, depth)


def moved_to(card: Box, at: wire.Place, per_ud: float) -> Box:
    return card.placed(in_ud(at.x, per_ud), in_ud(at.y, per_ud), facing_of(at))


def facing_of(at: wire.Place) -> float:
    return rounded(at.facing % 360.0, INPUT_STEPS) % 360.0


def place_of(box: Box, per_ud: float) -> wire.Place:
    x, y = rounded(box.x * per_ud, INPUT_STEPS), rounded(box.y * per_ud, INPUT_STEPS)
    return wire.Place(x=x, y=y, facing=box.facing)


def in_ud(length: float, per_ud: float) -> float:
    return rounded(length / per_ud, INPUT_STEPS)
