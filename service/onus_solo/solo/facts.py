"""The questions that the rules put to the table.

Each is settled by the player's word if there is one, else by what the list of units makes obvious,
else by measuring. With no positions to measure, the player is asked.
"""

from collections.abc import Callable

from onus_solo.field import menace
from onus_solo.field.units import Unit
from onus_solo.geometry.gaps import is_within
from onus_solo.solo.game import Game
from onus_solo.solo.table import Question


def general_in_danger(game: Game) -> bool:
    field, general = game.field, game.field.general
    if general is None:
        return False
    obvious = (
        None if _has_free_unbroken(field.player) and not general.is_engaged else general.is_engaged
    )
    return truth(game, "general_in_danger", obvious, lambda: menace.is_in_danger(field, general))


def is_known_in_danger(game: Game) -> bool:
    """Never asks: for a rule that a briefing can state both ways."""
    general = game.field.general
    is_known = game.field.has_positions or told(game, "general_in_danger") is not None
    return (is_known or (general is not None and general.is_engaged)) and general_in_danger(game)


def may_be_in_danger(game: Game) -> bool:
    """Never asks either: true unless the General is known to be safe."""
    is_known = game.field.has_positions or told(game, "general_in_danger") is not None
    return not is_known or general_in_danger(game)


def cavalry_advantage(game: Game) -> bool:
    """More unbroken mounted units that are engaged, or could charge or shoot, than the player."""
    field = game.field
    ours, theirs = _unbroken_mounted(field.ai), _unbroken_mounted(field.player)
    obvious = None
    if len(ours) <= len([unit for unit in theirs if unit.is_engaged]):
        obvious = False
    elif len([unit for unit in ours if unit.is_engaged]) > len(theirs):
        obvious = True

    def in_reach(units: list[Unit]) -> int:
        return len([unit for unit in units if menace.menaces_anyone(field, unit)])

    return truth(game, "cavalry_advantage", obvious, lambda: in_reach(ours) > in_reach(theirs))


def worn_and_menaced(game: Game) -> list[Unit]:
    worn = [unit for unit in game.field.ai if unit.is_worn and not unit.is_fleeing]
    held = [unit for unit in worn if menace.is_held_by_unbroken(unit)]
    unsure = [unit for unit in worn if unit not in held]
    if not _has_free_unbroken(game.field.player):
        return held
    return held + _which(game, "menaced_units", unsure, lambda u: menace.is_menaced(game.field, u))


def is_menaced(game: Game, unit: Unit) -> bool:
    """For a worn unit about to act, on the board as it now stands."""
    told = game.table.fact("menaced_units")
    if told is not None and isinstance(told.value, list):
        return unit.id in told.value
    return menace.is_menaced(game.field, unit)


def near_general(game: Game, general: Unit, units: list[Unit]) -> list[Unit]:
    reach = game.rules.general_reach + game.field.numbers.tolerance
    return _which(game, "units_near_general", units, lambda u: is_within(general.box, u.box, reach))


def stampede_units(game: Game) -> list[Unit]:
    """The units from which a stampede would catch more enemy than friendly animals."""
    field = game.field
    if not any(_is_animal(enemy) for enemy in field.player):
        return []
    units = [unit for unit in field.ai if not unit.is_fleeing]
    return _which(game, "stampede_units", units, lambda unit: stampede_gain(game, unit) > 0)


def stampede_gain(game: Game, unit: Unit) -> int:
    return sum([-1 if animal.is_ai else 1 for animal in scared_by(game, unit)])


def scared_by(game: Game, unit: Unit) -> list[Unit]:
    if not game.field.has_positions:
        return []
    reach = game.rules.stampede_range + game.field.numbers.tolerance
    return [
        other
        for other in game.field.near(unit.box, reach)
        if other is not unit and _is_animal(other) and is_within(unit.box, other.box, reach)
    ]


def told(game: Game, name: str) -> bool | None:
    fact = game.table.fact(name)
    return None if fact is None else fact.value is True


def truth(game: Game, name: str, obvious: bool | None, measure: Callable[[], bool]) -> bool:
    if name not in game.truths:
        value = told(game, name)
        if value is None:
            value = obvious
        if value is None:
            if not game.field.has_positions:
                raise Question(name, "boolean", [True, False], 1)
            value = measure()
        game.truths[name] = value
        game.trace.once("fact", "table.fact", [name, "true" if value else "false"])
    return game.truths[name]


def _which(game: Game, name: str, units: list[Unit], holds: Callable[[Unit], bool]) -> list[Unit]:
    if not units:
        return []
    if name not in game.unit_lists:
        fact = game.table.fact(name)
        if fact is not None and isinstance(fact.value, list):
            found = [unit for unit in units if unit.id in fact.value]
        elif game.field.has_positions:
            found = [unit for unit in units if holds(unit)]
        else:
            raise Question(name, "units", [unit.id for unit in units], 1)
        game.unit_lists[name] = found
        game.trace.once("fact", "table.fact", [name, *[unit.id for unit in found]])
    return game.unit_lists[name]


def _is_animal(unit: Unit) -> bool:
    return unit.is_mounted and not unit.is_fleeing


def _unbroken_mounted(army: list[Unit]) -> list[Unit]:
    return [unit for unit in army if unit.is_mounted and unit.is_unbroken]


def _has_free_unbroken(army: list[Unit]) -> bool:
    return any(unit.is_unbroken and not unit.is_engaged for unit in army)
