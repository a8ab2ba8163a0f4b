"""What the units know of the turn while they are given their orders."""

from onus_solo.field.field import Field
from onus_solo.field.units import Unit
from onus_solo.geometry.angles import length
from onus_solo.solo import logic
from onus_solo.solo.decisions import Reason
from onus_solo.solo.game import Game
from onus_solo.solo.shooting import Priorities
from onus_solo.solo.stances import Stance


class Situation:
    def __init__(self, game: Game, stance: Stance) -> None:
        self.game = game
        self.field: Field = game.field
        self.stance = stance
        self.priorities = Priorities(game, stance)
        self.stalemate_rule = logic.stalemate_rule(game)
        self.is_stalemate = self.stalemate_rule != ""
        self.is_desperate = logic.is_desperate(game)
        self.is_last_stand = logic.is_last_stand(game)
        self.from_enemy = {u.id: game.field.distance_to_enemy(u) for u in game.field.ai}
        self.nearest_yet = logic.nearest_yet(game, self.from_enemy)
        self._middle_x = sum([unit.box.x for unit in game.field.ai]) / len(game.field.ai)
        self._middle_y = sum([unit.box.y for unit in game.field.ai]) / len(game.field.ai)
        # Targets that the player has said a unit can't reach.
        self.ruled_out: dict[str, set[str]] = {unit.id: set() for unit in game.field.ai}
        # The ban that last kept each unit from a charge.
        self.refusals: dict[str, Reason] = {}

    def targets(self, unit: Unit) -> list[Unit]:
        ruled_out, targets = self.ruled_out[unit.id], self.stance.targets(unit)
        if self.is_desperate:
            targets = self.field.player
        return [enemy for enemy in targets if enemy.id not in ruled_out] if ruled_out else targets

    def from_middle(self, unit: Unit) -> float:
        """Of units that are level, the middle ones go first, so that neighbours go together."""
        return length(unit.box.x - self._middle_x, unit.box.y - self._middle_y)

    def spares(self, unit: Unit) -> bool:
        """Whether a worn unit is kept out of harm's way."""
        return (
            unit.is_worn and not self.is_last_stand and (unit.has_general or not self.is_desperate)
        )
