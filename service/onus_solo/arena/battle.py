"""A whole battle, from set-up to a winner. The game applies every move, and rolls every die."""

from itertools import cycle
from typing import Final

from msgspec import UNSET
from msgspec.structs import replace

from onus_solo import engine
from onus_solo.arena.misjudging import Misjudgement
from onus_solo.arena.opponents import SCRIPTS, ScriptedPlayer
from onus_solo.arena.pairings import Pairing
from onus_solo.arena.record import BattleRecord, TurnRecord
from onus_solo.arena.ways import Ways
from onus_solo.game.boards import board_of, position_of
from onus_solo.game.flight import flee
from onus_solo.game.sides import turned_round
from onus_solo.model.base import CombatKind, Side
from onus_solo.model.board import OTHER_SIDE, Board
from onus_solo.model.requests import Combat, EventRequest, Request, State

MAX_TURNS: Final = 40

Pairs = list[tuple[str, str]]  # each attacker, and whom it attacks


def play_battle(pairing: Pairing) -> BattleRecord:
    record = BattleRecord(
        seed=pairing.seed,
        logic=pairing.logic,
        terrain=pairing.terrain,
        scenario=pairing.scenario or UNSET,
        level=pairing.level,
        misjudges=pairing.misjudges,
    )
    try:
        _Match(pairing, record).play()
    except Exception as error:  # a crash is a result: the batch counts it and goes on
        record.crash = f"{type(error).__name__}: {error}"
    return record


class _Match:
    def __init__(self, pairing: Pairing, record: BattleRecord) -> None:
        self.pairing, self.record, self.rules = pairing, record, pairing.rules
        self.states = {
            "ai": State(seed=pairing.seed),
            "player": State(seed=f"{pairing.seed}/mirror"),
        }
        self.dice = pairing.dice("battle")
        if pairing.scenario:
            self.board = engine.open_scenario(pairing.scenario).board
            first: str = self.board.first_player or "ai"
            players_leadership = pairing.scenario.armies[0].leadership
        else:
            record.setup = setup = engine.set_up(pairing.setup_request())
            self.board, self.states["ai"], first = setup.board, setup.state, setup.first_player
            players_leadership = self.board.ai_leadership
        self.first: Side = "ai" if first == "ai" else "player"
        self.ways = Ways(self.board, self.rules)
        self.leadership = {"ai": self.board.ai_leadership, "player": players_leadership}
        self.misjudgement = Misjudgement(self.board, self.rules, pairing.dice("misjudging"))

    def play(self) -> None:
        halves = range(2 * (self.rules.turn_limit or MAX_TURNS))
        for half, side in zip(halves, cycle((self.first, OTHER_SIDE[self.first]))):
            turn = TurnRecord(side=side, number=half // 2 + 1)
            self.record.turns.append(turn)
            if side == "player" and self.pairing.opponent in SCRIPTS:
                self._follow_script(turn)
            elif side == "ai" and self.pairing.misjudges:
                self._mislead_engine(turn)
            else:
                self._ask_engine(turn)
            turn.after = self.board
            if outcome := engine.outcome_of(self.board, self.rules, turn=(half + 1) // 2 + 1):
                self.record.outcome = outcome
                return

    def _ask_engine(self, turn: TurnRecord) -> None:
        mirrored = turn.side == "player"
        turn.request = Request(
            board=self._seen_by("player", self.board) if mirrored else self.board,
            state=self.states[turn.side],
            rules=self.pairing.opponents_rules if mirrored else self.rules,
            include=["trace"],
            resolve=True,
        )
        turn.answer = answer = engine.play_turn(turn.request)
        if answer.board is UNSET:
            raise ValueError("the answer has no board, though the turn was resolved")
        turn.contact, turn.fought = bool(answer.melees), bool(answer.shots or answer.melees)
        self.states[turn.side] = answer.state
        self.board = self._seen_by("ai", answer.board) if mirrored else answer.board

    def _mislead_engine(self, turn: TurnRecord) -> None:
        """It gives its orders on the wrong numbers, and then the dice are rolled on the right."""
        wrong = self.misjudgement
        turn.request = Request(
            board=wrong.believed(self.board),
            state=self.states["ai"],
            rules=wrong.rules,
            include=["board"],
            events="later",
        )
        turn.answer = answer = engine.play_turn(turn.request)
        moved = Request(
            board=wrong.real(answer.board or self.board), state=answer.state, rules=self.rules
        )
        fleeing = [u.id for u in moved.board.units if u.side == "ai" and u.status == "fleeing"]
        tested = engine.tests_after(moved, answer.orders)
        self.board, self.states["ai"] = tested.board, replace(answer.state, memo=tested.state.memo)
        shots = [(shot.unit, shot.target) for shot in answer.shots]
        self._fight(turn, shots, [(melee.unit, melee.target) for melee in answer.melees], fleeing)

    def _seen_by(self, side: Side, board: Board) -> Board:
        return replace(turned_round(board), ai_leadership=self.leadership[side])

    def _follow_script(self, turn: TurnRecord) -> None:
        """In the order of a resolved turn: moves, rallies, shots, melees and flights."""
        player = ScriptedPlayer(self.board, self.rules, self.dice, self.ways)
        own = player.position.player
        fleeing = [unit.id for unit in own if unit.is_fleeing]
        shots = player.play(SCRIPTS[self.pairing.opponent])
        melees = [(unit.id, contact.enemy.id) for unit in own for contact in unit.contacts]
        self.board = board_of(player.position)
        self._fight(turn, shots, melees, fleeing)

    def _fight(self, turn: TurnRecord, shots: Pairs, melees: Pairs, fleeing: list[str]) -> None:
        turn.contact, turn.fought = bool(melees), bool(shots or melees)
        if self._attack(turn, "shooting", shots) and self._attack(turn, "melee", melees):
            self._run(fleeing)

    def _attack(self, turn: TurnRecord, kind: CombatKind, pairs: Pairs) -> bool:
        """The AI draws its event for each. False once the battle is over."""
        for attacker, defender in pairs:
            if not all(u.on_table for u in self.board.units if u.id in (attacker, defender)):
                continue
            combat = Combat(unit=defender, enemy=attacker, role="defender", kind=kind)
            if turn.side == "ai":
                combat = Combat(unit=attacker, enemy=defender, role="attacker", kind=kind)
            state = self.states["ai"]
            answer = engine.roll_fight(
                EventRequest(board=self.board, state=state, rules=self.rules, combat=combat)
            )
            self.board, self.states["ai"] = answer.board, answer.state
            turn.strikes += answer.strikes
            if answer.event is not UNSET and turn.side == "player":
                turn.defences.append(answer.event)
            if answer.outcome is not UNSET:
                return False
        return True

    def _run(self, fleeing: list[str]) -> None:
        if fleeing:
            position = position_of(self.board, self.rules)
            for unit in [u for u in position.by_id.values() if u.is_fleeing and u.id in fleeing]:
                flee(position, unit)
            self.board = board_of(position)
