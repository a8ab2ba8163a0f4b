"""The table as the other side sees it."""

from msgspec import UNSET
from msgspec.structs import replace

from onus_solo.game.boards import INPUT_STEPS
from onus_solo.game.numbers import rounded
from onus_solo.model.board import OTHER_SIDE, Board, Place, StandingOrder, Unit
from onus_solo.model.terrain import Location


def turned_round(board: Board) -> Board:
    """The player's units become the AI's, and the AI's the player's."""
    turner = _Turner(*board.size)
    terrain = [
        replace(feature, outline=[turner.location(corner) for corner in feature.outline])
        for feature in board.terrain or []
    ]
    objectives = [
        replace(
            each, at=turner.location(each.at), held_by=each.held_by and OTHER_SIDE[each.held_by]
        )
        for each in board.objectives or []
    ]
    return replace(
        board,
        units=[turner.unit(unit) for unit in board.units],
        terrain=terrain or board.terrain,
        objectives=objectives or board.objectives,
        first_player=board.first_player and OTHER_SIDE[board.first_player],
    )


class _Turner:
    def __init__(self, width: float, depth: float) -> None:
        self.width = width
        self.depth = depth

    def location(self, at: Location | Place) -> Location:
        x, y = self.width - at.x, self.depth - at.y
        return Location(x=rounded(x, INPUT_STEPS), y=rounded(y, INPUT_STEPS))

    def unit(self, unit: Unit) -> Unit:
        turned = replace(unit, side=OTHER_SIDE[unit.side])
        if unit.at is not UNSET:
            centre = self.location(unit.at)
            turned.at = Place(x=centre.x, y=centre.y, facing=(unit.at.facing + 180.0) % 360.0)
        if unit.standing_orders is not UNSET:
            turned.standing_orders = [self._order(order) for order in unit.standing_orders]
        return turned

    def _order(self, order: StandingOrder) -> StandingOrder:
        to = order.to
        return replace(order, to=self.location(to)) if isinstance(to, Location) else order
