"""The field written back as a board, ready to be the next request's."""

from msgspec import UNSET
from msgspec.structs import replace

from onus_solo.field.field import Field
from onus_solo.field.units import position
from onus_solo.model import board as wire


def board_after(field: Field, sent: wire.Board) -> wire.Board:
    per_ud = sent.per_ud
    return sized(sent, [_card(field, card, per_ud) for card in sent.units])


def sized(sent: wire.Board, units: list[wire.Unit]) -> wire.Board:
    """An answer's board always gives its size, so that a client can draw it."""
    width = sent.width or sent.width_ud * sent.per_ud
    return replace(sent, width=width, depth=sent.depth or sent.depth_ud * sent.per_ud, units=units)


def _card(field: Field, card: wire.Unit, per_ud: float) -> wire.Unit:
    unit = field.by_id.get(card.id)
    if unit is None:
        return replace(card, engaged_with=[]) if card.engaged_with else card
    # New contacts are not written down: positions show them, and a written one would go stale.
    engaged_with = []
    for engagement in card.engaged_with:
        enemy = field.by_id.get(engagement.unit)
        if enemy is not None and not (unit.has_moved or enemy.has_moved):
            engaged_with.append(engagement)
    return replace(
        card,
        wounds=unit.wounds,
        status="steady" if unit.is_unbroken else card.status,
        no_officer=unit.no_officer,
        general=unit.has_general,
        at=card.at if card.at is UNSET or unit.box is unit.start else position(unit.box, per_ud),
        engaged_with=engaged_with,
    )
