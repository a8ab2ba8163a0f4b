"""The shooting priority of the booklet's summary page."""

from onus_solo.field.menace import menaces_anyone
from onus_solo.field.odds import shooting_odds
from onus_solo.field.sight import is_long_range, line_of_fire, may_shoot
from onus_solo.field.units import Unit
from onus_solo.geometry.box import Box
from onus_solo.solo.decisions import Deed, Shot
from onus_solo.solo.dice import Option
from onus_solo.solo.game import Game
from onus_solo.solo.stances import Stance


class Priorities:
    def __init__(self, game: Game, stance: Stance) -> None:
        self.game = game
        self.field = game.field
        self.stance = stance
        self._menaces: dict[str, bool] = {}
        self._measured_at = -1

    def in_range(self, unit: Unit, allowance: float, ruled_out: set[str]) -> list[Unit]:
        """The free enemies that the unit might shoot, after a move of this allowance."""
        enemies = [
            enemy
            for enemy in self.field.player
            if may_shoot(self.field, unit, enemy.box, allowance)
            and not enemy.is_engaged
            and enemy.id not in ruled_out
        ]
        return self.field.worth_trying(unit, enemies)

    def tiers(self, unit: Unit, box: Box, enemies: list[Unit]) -> list[list[Unit]]:
        """The stance's own targets, then short range, then long: no lower tier is ever better."""
        own = self.stance.shoots_first(unit)
        first = {enemy.id for enemy in own} & {enemy.id for enemy in enemies} if own else set()
        own = [enemy for enemy in own if enemy.id in first]
        short: list[Unit] = []
        long: list[Unit] = []
        for enemy in enemies:
            if enemy.id not in first:
                (long if is_long_range(self.field, unit, box, enemy.box) else short).append(enemy)
        if self.stance.name == "aim_general":
            return [*[[enemy] for enemy in own], short, long]
        return [own, short, long]

    def best_shot(self, unit: Unit, box: Box, enemies: list[Unit]) -> Shot | None:
        for tier in self.tiers(unit, box, enemies):
            options: list[Option[Shot]] = []
            for enemy in tier:
                lane = line_of_fire(self.field, unit, box, enemy, enemy.box)
                if lane is not None:
                    is_long = is_long_range(self.field, unit, box, enemy.box)
                    shot = Shot(unit, lane, is_long, _rule(is_long, self._is_menace(enemy)))
                    options.append(Option(shot, enemy.id, self.priority(unit, box, enemy)))
            if options:
                return self.game.dice.best(options, "shoot", unit.id)
        return None

    def priority(self, unit: Unit, box: Box, enemy: Unit) -> tuple[int, ...]:
        is_long = is_long_range(self.field, unit, box, enemy.box)
        return (int(is_long), int(not self._is_menace(enemy)), *self.frailty(unit, enemy, is_long))

    def frailty(self, unit: Unit, enemy: Unit, is_long: bool) -> tuple[int, ...]:
        """The order within a priority."""
        odds = 0
        if self.stance.name == "attack" and unit.missile is not None:
            odds = shooting_odds(self.field.numbers, unit.missile, enemy, is_long)
        return (-odds, -enemy.wounds, enemy.defense, int(enemy.is_unbroken))

    def _is_menace(self, enemy: Unit) -> bool:
        if self._measured_at != self.field.moves_made:
            self._measured_at = self.field.moves_made
            self._menaces = {}
        if enemy.id not in self._menaces:
            self._menaces[enemy.id] = menaces_anyone(self.field, enemy)
        return self._menaces[enemy.id]


def fire(priorities: Priorities, deeds: list[Deed]) -> list[Shot]:
    """Shots are fired after all moves, so their targets are chosen on the final board."""
    shots: list[Shot] = []
    for deed in deeds:
        if deed.lane is None:
            continue
        unit, promised = deed.unit, deed.lane.target
        enemies = [*priorities.in_range(unit, 0.0, {promised.id}), promised]
        while (shot := priorities.best_shot(unit, unit.box, enemies)) is not None:
            if not priorities.game.table.forbids(unit.id, shot.target.id):
                shots.append(shot)
                break
            enemies.remove(shot.target)
    return shots


def _rule(is_long: bool, is_menace: bool) -> str:
    if is_long:
        return "shoot.long_menace" if is_menace else "shoot.long"
    return "shoot.short_menace" if is_menace else "shoot.short"
