"""The shooting priority of the booklet's summary page."""

from typing import Final

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.decisions import Shot, Why
from onus_solo.booklet.dice import Option, in_order
from onus_solo.booklet.stances import Stance
from onus_solo.game.menace import menaced_by
from onus_solo.game.sight import is_long_range, line_of_fire
from onus_solo.game.units import Unit
from onus_solo.geometry.box import Box

# The parts of a `priority`.
CRITERIA: Final = ("range", "menace", "odds", "wounds", "defense", "broken")


class Priorities:
    def __init__(self, ai: AiPlayer, stance: Stance) -> None:
        self._dice = ai.dice
        self._position = ai.position
        self._stance = stance
        self._explains = ai.trace.explains
        # For each enemy: whom it menaced when last asked, and after how many moves that was.
        self._menaced: dict[str, Unit | None] = {}
        self._measured_at: dict[str, int] = {}

    def tiers(self, unit: Unit, box: Box, enemies: list[Unit]) -> list[list[Unit]]:
        """The stance's own targets, then short range, then long: no lower tier is ever better."""
        tiers: list[list[Unit]] = []
        for own in self._stance.shoots_first(unit):
            both = {enemy.id for enemy in own} & {enemy.id for enemy in enemies}
            tiers.append([enemy for enemy in own if enemy.id in both])
            enemies = [enemy for enemy in enemies if enemy.id not in both]
        short: list[Unit] = []
        long: list[Unit] = []
        for enemy in enemies:
            (long if is_long_range(self._position, unit, box, enemy.box) else short).append(enemy)
        return [*tiers, short, long]

    def best_shot(self, unit: Unit, box: Box, enemies: list[Unit]) -> Shot | None:
        for tier in self.tiers(unit, box, enemies):
            options: list[Option[Shot]] = []
            for enemy in tier:
                line = line_of_fire(self._position, unit, box, enemy, enemy.box)
                if line is not None:
                    is_long = is_long_range(self._position, unit, box, enemy.box)
                    shot = Shot(unit, line, is_long, _rule(is_long, self._is_menace(enemy)))
                    options.append(Option(shot, enemy.id, self.priority(unit, enemy, is_long)))
            if options:
                best = self._dice.best(options, "shoot", unit.id)
                if self._explains:
                    best.why = self._why(best, options)
                return best
        return None

    def priority(self, unit: Unit, enemy: Unit, is_long: bool) -> tuple[int, ...]:
        return (int(is_long), int(not self._is_menace(enemy)), *self.frailty(unit, enemy, is_long))

    def frailty(self, unit: Unit, enemy: Unit, is_long: bool) -> tuple[int, ...]:
        """The order within a priority."""
        rank = self._stance.shooting_rank(unit, enemy, is_long)
        return (rank, -enemy.wounds, enemy.defense, int(enemy.is_unbroken))

    def _why(self, shot: Shot, options: list[Option[Shot]]) -> list[Why]:
        """Its class, and the first thing in which it beats the next best."""
        target = shot.target
        is_named = any(target in tier for tier in self._stance.shoots_first(shot.unit))
        why = [Why("shot.named", target=target)] if is_named else []
        why.append(Why(_rule(shot.is_long, self._is_menace(target)), target=target))
        rivals = in_order([option for option in options if option.item is not shot])
        if not rivals:
            return why
        own, rival = self.priority(shot.unit, target, shot.is_long), rivals[0]
        differing = [name for at, name in enumerate(CRITERIA) if own[at] != rival.key[at]]
        tie = "pick" if self._dice.looks_ahead else "die"
        return [
            *why,
            Why(f"shoot.by.{differing[0] if differing else tie}", rival=rival.item.target),
        ]

    def _is_menace(self, enemy: Unit) -> bool:
        position = self._position
        if self._measured_at.get(enemy.id) != position.moves_made:
            self._measured_at[enemy.id] = position.moves_made
            self._menaced[enemy.id] = menaced_by(position, enemy, self._menaced.get(enemy.id))
        return self._menaced[enemy.id] is not None


def _rule(is_long: bool, is_menace: bool) -> str:
    if is_long:
        return "shoot.long_menace" if is_menace else "shoot.long"
    return "shoot.short_menace" if is_menace else "shoot.short"
