"""setup.general: the unit that the AI's General joins."""

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.dice import Option
from onus_solo.booklet.overrides import FACES
from onus_solo.booklet.terms import is_shooter
from onus_solo.game.units import Unit


def place_general(ai: AiPlayer, ranks: list[list[Unit]]) -> tuple[Unit, list[int]]:
    army = [unit for rank in ranks for unit in rank]
    left, right = ranks[0][0].box, ranks[0][-1].box
    middle = left.at((left.x + right.x) / 2.0, (left.y + right.y) / 2.0)
    stream = ai.dice.stream("general")
    rolls: list[int] = []
    units: list[Unit] = []
    while not units:
        rolls.append(ai.overrides.roll("general", stream))
        ai.trace.add("die", "setup.general", [str(face) for face in FACES], str(rolls[-1]))
        units = _eligible(army, rolls[-1])
    options = [Option(unit, unit.id, (), unit.box.distance_to(middle)) for unit in units]
    return ai.dice.best(options, "setup.general"), rolls


def _eligible(army: list[Unit], roll: int) -> list[Unit]:
    if roll == 6:
        units = [unit for unit in army if is_shooter(unit)]
    else:
        units = [unit for unit in army if not is_shooter(unit) and unit.is_mounted == (roll == 5)]
    attacks = sorted({_attack(unit) for unit in units}, reverse=True)
    place = 1 if roll == 4 and len(attacks) > 1 else 0
    return [unit for unit in units if _attack(unit) == attacks[place]]


def _attack(unit: Unit) -> int:
    missile = unit.missile
    return missile.hit + missile.wound if missile is not None and is_shooter(unit) else unit.attack
