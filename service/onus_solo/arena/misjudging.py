"""An AI that is told the combat numbers wrongly, each by one, while the dice use the real ones."""

from random import Random
from typing import Final

from msgspec.structs import replace

from onus_solo.model.board import Board, Unit
from onus_solo.model.rules import Rules

SETTINGS: Final = (
    *("shooting_dice", "long_range_penalty", "flank_penalty", "rear_penalty"),
    *("general_morale", "flank_morale", "phalanx_bonus", "shield_wall_armor", "high_ground_bonus"),
)


class Misjudgement:
    """Every combat setting is off, and one number of each unit's card. They stay so all battle."""

    def __init__(self, board: Board, rules: Rules, dice: Random) -> None:
        self.rules = replace(rules, **{name: _off(getattr(rules, name), dice) for name in SETTINGS})
        self._real = {unit.id: unit for unit in board.units}
        self._believed = {unit.id: _misread(unit, dice) for unit in board.units}

    def believed(self, board: Board) -> Board:
        return _with_numbers(board, self._believed)

    def real(self, board: Board) -> Board:
        return _with_numbers(board, self._real)


def _off(number: int, dice: Random) -> int:
    return number + 1 if number < 1 else number + dice.choice((-1, 1))


def _misread(unit: Unit, dice: Random) -> Unit:
    name = dice.choice(("hit", "wound", "defense", "armor", "morale"))
    if name in ("hit", "wound"):
        melee = replace(unit.melee, **{name: _off(getattr(unit.melee, name), dice)})
        return replace(unit, melee=melee)
    return replace(unit, **{name: _off(getattr(unit, name), dice)})


def _with_numbers(board: Board, cards: dict[str, Unit]) -> Board:
    def renumbered(unit: Unit, card: Unit) -> Unit:
        return replace(
            unit, melee=card.melee, defense=card.defense, armor=card.armor, morale=card.morale
        )

    return replace(board, units=[renumbered(unit, cards[unit.id]) for unit in board.units])
