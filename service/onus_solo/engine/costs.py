"""What the parts of a decision that search nothing cost, in the units of a search's work.

They count against the limit that a caller sets, and never cut a search short.
"""

from typing import Final

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.game.position import Position
from onus_solo.model.board import Board
from onus_solo.model.requests import Request

ORDINARY_DECK: Final = 100  # so many cards cost too little to count
CARD_ON_A_UNIT: Final = 12
CARD_IN_A_PILE: Final = 150
PAIR_OF_ENEMIES: Final = 15
UNIT_IN_A_PICTURE: Final = 300
CORNER_IN_A_PICTURE: Final = 20
UNIT_DEPLOYED: Final = 200


def of_the_cards(ai: AiPlayer, request: Request) -> int:
    """A search may weigh every card on every unit, and each one that is named is looked for."""
    state = request.state
    cards = len(state.deck or ai.deck.catalog.deck) + len(state.hand) + len(state.discard)
    many = max(cards + len(request.table.cards) - ORDINARY_DECK, 0)
    return many * (CARD_ON_A_UNIT * len(ai.position.ai) + CARD_IN_A_PILE)


def of_every_pair(position: Position) -> int:
    """With no ruler, each unit ranks all of its enemies."""
    return PAIR_OF_ENEMIES * len(position.ai) * len(position.player)


def of_a_picture(board: Board) -> int:
    corners = sum([len(feature.outline) for feature in board.terrain or []])
    return UNIT_IN_A_PICTURE * len(board.units) + CORNER_IN_A_PICTURE * corners


def of_deploying(board: Board) -> int:
    return UNIT_DEPLOYED * len(board.units)
