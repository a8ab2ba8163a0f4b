"""How well the AI played one battle, measured from the record with the referee's ruler."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Final

import msgspec
from msgspec import UNSET

from onus_solo.arena.follies import Follies, FollyWatch, SeenTurn
from onus_solo.arena.idleness import Idleness
from onus_solo.arena.layout import Layout
from onus_solo.arena.pairings import Pairing
from onus_solo.arena.record import BattleRecord, TurnRecord
from onus_solo.arena.referee import check_deployment, check_turn
from onus_solo.arena.referee.moves import Motion
from onus_solo.arena.referee.outcome import winners
from onus_solo.catalog.rulings import RULE_IDS

FRIEND_UD: Final = 1.0
LONGEST_IDLE_RUN: Final = 3


@dataclass(slots=True)
class Result:
    """One battle's figures. Each list names the turns at fault."""

    pairing: Pairing
    crash: str = ""
    winner: str | None = None
    reason: str = ""
    turns: int = 0
    fouls: list[str] = field(default_factory=list)
    idle_turns: int = 0
    idle_runs: list[str] = field(default_factory=list)
    first_melee: int | None = None
    foot: int = 0
    foot_with_friend: int = 0
    ordered_to_shoot: int = 0
    no_shot: list[str] = field(default_factory=list)
    no_reason: list[str] = field(default_factory=list)
    follies: Follies = field(default_factory=Follies)
    rules_cited: set[str] = field(default_factory=set)


def measure(battle: BattleRecord) -> Result:
    result = Result(battle.pairing, battle.crash)
    ends = [part for part in (battle.setup, battle.outcome) if part is not UNSET]
    result.rules_cited.update(_rules_in(msgspec.to_builtins(ends)))
    if battle.setup is not UNSET:
        fouls = check_deployment(battle.setup.board, result.pairing.rules)
        result.fouls += [f"set-up: {foul}" for foul in fouls]
    idleness, watch = Idleness(), FollyWatch(result.follies)
    seen: SeenTurn | None = None
    for turn in battle.turns:
        if turn.side == "player" and turn.fought:
            idleness.forget()
        if turn.request is UNSET or turn.answer is UNSET:
            continue
        who = "turn" if turn.side == "ai" else "mirror's turn"
        fouls = check_turn(turn.request, turn.answer)
        result.fouls += [f"{who} {turn.number}: {foul}" for foul in fouls]
        if turn.side == "ai":
            seen = SeenTurn(turn.request, turn.answer, seen.ways if seen else None)
            _measure_turn(result, seen, idleness)
            watch.watch(seen)
    _measure_contact(result, battle.turns)
    _measure_outcome(result, battle)
    return result


def _measure_outcome(result: Result, battle: BattleRecord) -> None:
    if not battle.turns or (last := battle.turns[-1].after) is UNSET:
        return
    if battle.outcome is not UNSET:
        result.winner, result.reason = battle.outcome.winner, battle.outcome.reason
    due = winners(Layout(last, result.pairing.rules), len(battle.turns) // 2 + 1)
    if result.winner not in due:
        result.fouls.append(f"the engine's winner is {result.winner}, the table's {due.pop()}")


def _measure_turn(result: Result, turn: SeenTurn, idleness: Idleness) -> None:
    answer, before, after = turn.answer, turn.before, turn.after
    result.turns += 1
    result.rules_cited.update(_rules_in(msgspec.to_builtins(answer)))
    idleness.watch(turn)
    result.idle_turns += idleness.run > 0
    if idleness.run == LONGEST_IDLE_RUN + 1:
        result.idle_runs.append(f"from turn {answer.turn - LONGEST_IDLE_RUN}")

    shooting = {shot.unit for shot in answer.shots}
    ordered = [order.unit for order in answer.activations if order.action == "shoot"]
    result.ordered_to_shoot += len(ordered)
    result.no_shot += [f"turn {answer.turn}: {unit}" for unit in ordered if unit not in shooting]

    excused = {idler.unit for idler in answer.waiting if idler.text and idler.rule in RULE_IDS}
    excused |= shooting | {*ordered} | {charge.unit for charge in answer.charges}
    result.no_reason += [
        f"turn {answer.turn}: {piece.id}"
        for piece in before.side("ai")
        if piece.id not in excused
        and Motion(piece, after.pieces[piece.id].rect, "none").stays_put()
    ]


def _measure_contact(result: Result, turns: list[TurnRecord]) -> None:
    """When the armies first met, and how the AI's foot stood after its last turn before that."""
    board = None
    for turn in turns:
        if turn.contact:
            result.first_melee = turn.number
            break
        if turn.side == "ai":
            board = turn.after
    if result.first_melee is None or not board:
        return
    layout = Layout(board, result.pairing.rules)
    for piece in layout.side("ai"):
        if piece.unit.kind == "infantry":
            near = layout.within(piece, piece.rect, FRIEND_UD + layout.rules.distance_tolerance)
            result.foot += 1
            result.foot_with_friend += any(other.side == "ai" for other in near)


def _rules_in(answer: object) -> Iterator[str]:
    if isinstance(answer, dict):
        if "rule" in answer:
            yield from (answer["rule"], *answer.get("also", ()))
        answer = [part for name, part in answer.items() if name not in ("board", "state")]
    if isinstance(answer, list):
        for part in answer:
            if isinstance(part, dict | list):
                yield from _rules_in(part)
