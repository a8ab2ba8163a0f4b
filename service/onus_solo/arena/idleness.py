"""Turns in which the AI neither fights nor gains ground."""

from typing import Final

from onus_solo.arena.errands import leads_on_objectives, places_for
from onus_solo.arena.follies import SeenTurn
from onus_solo.arena.layout import DOUBT, Piece
from onus_solo.arena.ruler import Rect

PROGRESS_UD: Final = 0.25


class Idleness:
    """Counts the AI's idle turns running, from where each unit has been since the last fight."""

    def __init__(self) -> None:
        self.run = 0
        self._nearest: dict[str, float] = {}
        self._stood: dict[str, list[Rect]] = {}

    def forget(self) -> None:
        self._nearest.clear()
        self._stood.clear()

    def watch(self, turn: SeenTurn) -> None:
        answer, before, after = turn.answer, turn.before, turn.after
        if answer.shots or answer.charges or answer.melees:
            self.run = 0
            self.forget()
            return
        own = after.side("ai")
        progress = leads_on_objectives(after) or all(map(turn.is_at_its_post, own))
        for piece in own:
            began = before.pieces[piece.id]
            start, end = before.distance_to_enemy(began), after.distance_to_enemy(piece)
            nearest = min(self._nearest.get(piece.id, start), start)
            self._nearest[piece.id] = min(nearest, end)
            self._stood.setdefault(piece.id, []).append(began.rect)
            progress |= end <= nearest - PROGRESS_UD + DOUBT
        progress = progress or any(self._is_on_its_way(turn, piece) for piece in own)
        self.run = 0 if progress else self.run + 1

    def _is_on_its_way(self, turn: SeenTurn, piece: Piece) -> bool:
        """Nearer than ever to a place, or to the enemy by the way round closed ground."""
        after, kind = turn.after, piece.unit.kind
        goals = [[place] for place in places_for(after, piece)]
        if after.ground.closed_to(kind):
            goals.append([enemy.rect.centre for enemy in after.enemies(piece)])
        fields = (turn.ways.field(kind, each) for each in goals if piece.id in turn.orders)
        return any(
            field.length_from(piece.rect.centre) + PROGRESS_UD
            <= min(field.length_from(spot.centre) for spot in self._stood[piece.id])
            for field in fields
        )
