"""Drawing the AI's army from a pool of unit cards."""

from collections.abc import Sequence
from typing import Final

from msgspec import UNSET

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.overrides import Caveat
from onus_solo.model.board import Profile, Unit
from onus_solo.model.requests import PoolCard

PILES: Final = ("ranged", "infantry", "mounted")
LARGE_LEAD: Final = 1.25


class Draw:
    """The cards drawn, and how: from the piles, then to top up."""

    def __init__(self) -> None:
        self.from_piles: list[PoolCard] = []
        self.top_up: list[PoolCard] = []
        self.mercenaries_left_out = False
        self.pool_has_mercenaries = False


def draw_army(
    ai: AiPlayer, player: list[Unit], to_come: list[Unit], pool: list[PoolCard], most: int
) -> Draw:
    """The AI's own units that are `to_come` count as drawn."""
    draw, stream = Draw(), ai.dice.stream("army")
    # Sorted, so that the order of the pool never matters.
    cards = [card for card in sorted(pool, key=repr) for _ in range(card.copies)]
    draw.pool_has_mercenaries = any(card.mercenary for card in cards)
    if draw.pool_has_mercenaries and any(unit.mercenary for unit in player):  # setup.mercenaries
        draw.mercenaries_left_out = True
        cards = [card for card in cards if not card.mercenary]
    rest: list[PoolCard] = []
    for name in PILES:  # setup.piles
        pile = stream.shuffled([card for card in cards if _pile_of(card) == name])
        count = len([unit for unit in player if _pile_of(unit) == name])
        count = max(count - len([unit for unit in to_come if _pile_of(unit) == name]), 0)
        draw.from_piles += pile[:count]
        rest += pile[count:]
    draw.from_piles = draw.from_piles[:most]
    share = ai.rules.points_share
    # level.points: where either side has no points, a share is of the cards.
    has_points = any(unit.points for unit in player) and any(card.points for card in cards)
    by_cards = share != 1.0 and not has_points

    def worth(cards: Sequence[Profile]) -> int:
        return len(cards) if by_cards else sum([card.points for card in cards])

    theirs, ours = worth(player), worth([*draw.from_piles, *to_come])
    wanted = share * theirs
    for card in stream.shuffled(draw.from_piles) if share < 1.0 else []:
        if ours - worth([card]) >= wanted and len(draw.from_piles) > 1:
            draw.from_piles.remove(card)
            ours -= worth([card])
    for card in stream.shuffled(rest)[: most - len(draw.from_piles)]:  # setup.top_up
        if ours >= wanted and (draw.from_piles or draw.top_up):
            break
        draw.top_up.append(card)
        ours += worth([card])
    if share != 1.0 and ours < wanted:
        shares = {"ours": str(100 * ours // theirs), "wanted": str(round(100.0 * share))}
        ai.overrides.caveats.append(Caveat("share_shortfall", "#/rules/points_share", shares))
    elif not by_cards and (ours < wanted or ours > LARGE_LEAD * max(wanted, theirs) > 0):
        code = "points_shortfall" if ours < wanted else "points_lead"
        ai.overrides.caveats.append(Caveat(code, "", {"ours": str(ours), "theirs": str(theirs)}))
    return draw


def _pile_of(card: Profile) -> str:
    if card.ranged is not UNSET:
        return "ranged"
    return "infantry" if card.kind == "infantry" else "mounted"
