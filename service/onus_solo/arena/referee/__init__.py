"""Checks a turn against the base game and the two charge bans, with none of the planner's code."""

from onus_solo.arena.referee.arrivals import check_deployment
from onus_solo.arena.referee.fouls import Foul, FoulKind
from onus_solo.arena.referee.turn import check_turn

__all__ = ["Foul", "FoulKind", "check_deployment", "check_turn"]
