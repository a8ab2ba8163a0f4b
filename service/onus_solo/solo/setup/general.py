"""setup.general: the unit that the AI's General joins."""

from onus_solo.field.units import Unit
from onus_solo.solo.dice import Option
from onus_solo.solo.game import Game
from onus_solo.solo.table import FACES


def place_general(game: Game, ranks: list[list[Unit]]) -> tuple[Unit, list[int]]:
    army = [unit for rank in ranks for unit in rank]
    left, right = ranks[0][0].box, ranks[0][-1].box
    middle = left.at((left.x + right.x) / 2.0, (left.y + right.y) / 2.0)
    stream = game.dice.stream("general")
    rolls: list[int] = []
    units: list[Unit] = []
    while not units:
        rolls.append(game.table.roll("general", stream))
        game.trace.add("die", "setup.general", [str(face) for face in FACES], str(rolls[-1]))
        units = _eligible(army, rolls[-1])
    options = [Option(unit, unit.id, (), unit.box.distance_to(middle)) for unit in units]
    return game.dice.best(options, "setup.general"), rolls


def _eligible(army: list[Unit], roll: int) -> list[Unit]:
    if roll == 6:
        units = [unit for unit in army if unit.is_shooter]
    else:
        units = [unit for unit in army if not unit.is_shooter and unit.is_mounted == (roll == 5)]
    attacks = sorted({_attack(unit) for unit in units}, reverse=True)
    place = 1 if roll == 4 and len(attacks) > 1 else 0
    return [unit for unit in units if _attack(unit) == attacks[place]]


def _attack(unit: Unit) -> int:
    missile = unit.missile
    return missile.hit + missile.wound if missile is not None and unit.is_shooter else unit.attack
