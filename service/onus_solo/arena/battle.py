"""A whole battle, from set-up to a winner. The game applies every move, and rolls every die."""

from itertools import cycle
from typing import Final

from msgspec import UNSET

from onus_solo import engine
from onus_solo.arena.opponents import SCRIPTS, ScriptedPlayer
from onus_solo.arena.record import BattleRecord, TurnRecord
from onus_solo.arena.scenarios import Scenario
from onus_solo.game.boards import board_of, position_of
from onus_solo.game.flight import flee
from onus_solo.game.sides import turned_round
from onus_solo.model.base import CombatKind, Side
from onus_solo.model.board import OTHER_SIDE
from onus_solo.model.requests import Combat, EventRequest, Request, State

MAX_TURNS: Final = 40


def play_battle(scenario: Scenario) -> BattleRecord:
    record = BattleRecord(seed=scenario.seed, logic=scenario.logic)
    try:
        _Match(scenario, record).play()
    except Exception as error:  # a crash is a result: the batch counts it and goes on
        record.crash = f"{type(error).__name__}: {error}"
    return record


class _Match:
    def __init__(self, scenario: Scenario, record: BattleRecord) -> None:
        request = scenario.setup_request()
        record.setup = setup = engine.set_up(request)
        self.scenario, self.record, self.rules = scenario, record, request.rules
        self.board = setup.board
        self.first: Side = "ai" if setup.first_player == "ai" else "player"
        self.states = {"ai": setup.state, "player": State(seed=f"{scenario.seed}/mirror")}
        self.dice = scenario.dice("battle")

    def play(self) -> None:
        for half, side in zip(range(2 * MAX_TURNS), cycle((self.first, OTHER_SIDE[self.first]))):
            turn = TurnRecord(side=side, number=half // 2 + 1)
            self.record.turns.append(turn)
            if side == "player" and self.scenario.opponent in SCRIPTS:
                self._follow_script(turn)
            else:
                self._ask_engine(turn)
            turn.after = self.board
            if outcome := engine.outcome_of(self.board, self.rules):
                self.record.outcome = outcome
                return

    def _ask_engine(self, turn: TurnRecord) -> None:
        mirrored = turn.side == "player"
        turn.request = Request(
            board=turned_round(self.board) if mirrored else self.board,
            state=self.states[turn.side],
            rules=self.rules,
            include=["trace"],
            resolve=True,
        )
        turn.answer = answer = engine.play_turn(turn.request)
        if answer.board is UNSET:
            raise ValueError("the answer has no board, though the turn was resolved")
        turn.contact, turn.fought = bool(answer.melees), bool(answer.shots or answer.melees)
        self.states[turn.side] = answer.state
        self.board = turned_round(answer.board) if mirrored else answer.board

    def _follow_script(self, turn: TurnRecord) -> None:
        """In the order of a resolved turn: moves, rallies, shots, melees and flights."""
        player = ScriptedPlayer(self.board, self.rules, self.dice)
        own = player.position.player
        fleeing = [unit.id for unit in own if unit.is_fleeing]
        shots = player.play(SCRIPTS[self.scenario.opponent])
        melees = [(unit.id, contact.enemy.id) for unit in own for contact in unit.contacts]
        turn.contact, turn.fought = bool(melees), bool(shots or melees)
        self.board = board_of(player.position)
        if self._attack(turn, "shooting", shots) and self._attack(turn, "melee", melees):
            self._run(fleeing)

    def _attack(self, turn: TurnRecord, kind: CombatKind, pairs: list[tuple[str, str]]) -> bool:
        """The AI draws its event for each, as the defender. False once the battle is over."""
        for attacker, defender in pairs:
            if not all(u.on_table for u in self.board.units if u.id in (attacker, defender)):
                continue
            combat = Combat(unit=defender, enemy=attacker, role="defender", kind=kind)
            state = self.states["ai"]
            answer = engine.roll_fight(
                EventRequest(board=self.board, state=state, rules=self.rules, combat=combat)
            )
            self.board, self.states["ai"] = answer.board, answer.state
            turn.strikes += answer.strikes
            if answer.event is not UNSET:
                turn.defences.append(answer.event)
            if answer.outcome is not UNSET:
                return False
        return True

    def _run(self, fleeing: list[str]) -> None:
        if fleeing:
            position = position_of(self.board, self.rules)
            for unit in [u for u in position.player if u.is_fleeing and u.id in fleeing]:
                flee(position, unit)
            self.board = board_of(position)
