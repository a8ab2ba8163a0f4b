"""The order cards: what their effects may do, and whom they may activate."""

from collections.abc import Iterator

from msgspec import UNSET

from onus_solo.arena import ruler
from onus_solo.arena.layout import DOUBT, Layout, Piece
from onus_solo.arena.referee.fouls import Foul
from onus_solo.model.cards import OrderCard
from onus_solo.model.decisions import Effect, Order


def general_of(layout: Layout) -> Piece | None:
    return next((piece for piece in layout.side("ai") if piece.unit.general), None)


def capacity(layout: Layout, card: OrderCard, leadership: int) -> int:
    if card.effect != "activate":
        return 0
    if isinstance(card.activates, int):
        return card.activates
    if card.activates == "leadership":
        general = general_of(layout)
        return (
            leadership if general and not general.is_fleeing else layout.rules.leaderless_capacity
        )
    own = len(layout.side("ai"))
    return own // 2 if card.activates == "half" else own


def applies_to(card: OrderCard, piece: Piece) -> bool:
    unit = piece.unit
    match card.only:
        case "infantry":
            return unit.kind == "infantry"
        case "mounted":
            return unit.kind != "infantry"
        case "missiles":
            return unit.ranged is not UNSET and not unit.ranged.javelin
        case "falling_back":
            return piece.is_worn or unit.general
    return True


def apply_effects(layout: Layout, order: Order, card: OrderCard) -> Iterator[Foul]:
    """Carry out what the card does before units move, as far as it is allowed to."""
    general = general_of(layout)
    changes = [e for e in order.effects if e.applied and e.unit is not UNSET]
    if card.effect in ("heal", "regroup", "recover_officer") and len(changes) > 1:
        yield Foul("effect", card.id, "acts on more than one unit")
    for effect in changes:
        piece = layout.pieces.get(str(effect.unit))
        if piece is None or effect.kind != card.effect or not _allowed(layout, card, effect, piece):
            yield Foul("effect", card.id, f"cannot do this: {effect}")
            continue
        if effect.wounds is not UNSET:
            piece.unit.wounds = effect.wounds
        if effect.kind == "regroup":
            piece.unit.status = "steady"
        if effect.facing is not UNSET:
            piece.rect = piece.rect.at(piece.rect.x, piece.rect.y, effect.facing)
        if effect.general is True and general:
            general.unit.general, piece.unit.general = False, True


def _allowed(layout: Layout, card: OrderCard, effect: Effect, piece: Piece) -> bool:
    own = piece.side == "ai"
    match effect.kind:
        case "heal":
            free = not layout.engaged_with(piece, -DOUBT)
            heals = 1 if card.heals is UNSET else card.heals
            most = heals if free else card.heals_engaged or 0
            left = piece.unit.wounds if effect.wounds is UNSET else effect.wounds
            return own and left >= 0 and 0 < piece.unit.wounds - left <= most
        case "regroup":
            return own and piece.is_fleeing
        case "recover_officer":
            return own and piece.unit.no_officer
        case "move_general":
            general = general_of(layout)
            reach = layout.rules.general_reach + layout.rules.distance_tolerance + DOUBT
            if effect.general is False:
                return own
            return own and general is not None and ruler.gap(general.rect, piece.rect) <= reach
    # A rally or a stampede needs the player's dice, so the AI cannot have applied it.
    return effect.kind == "forced_march"
