"""A whole battle through the engine, from set-up to a winner."""

from itertools import cycle
from typing import Final

from msgspec import UNSET
from msgspec.structs import replace

from onus_solo import engine
from onus_solo.arena.combat import Combat
from onus_solo.arena.layout import Layout, Piece
from onus_solo.arena.opponents import SCRIPTS, ScriptedPlayer
from onus_solo.arena.record import BattleRecord, TurnRecord
from onus_solo.arena.scenarios import Scenario
from onus_solo.model import requests
from onus_solo.model.answers import TurnAnswer
from onus_solo.model.board import OTHER_SIDE, Board, Place, Side, Unit
from onus_solo.model.requests import EventRequest, Request, State

MAX_TURNS: Final = 40

Pairs = list[tuple[Piece, Piece]]


def play_battle(scenario: Scenario) -> BattleRecord:
    battle = BattleRecord(seed=scenario.seed, logic=scenario.logic)
    try:
        _Game(scenario, battle).play()
    except Exception as error:  # a crash is a result: the batch counts it and goes on
        battle.crash = f"{type(error).__name__}: {error}"
    return battle


def turned_round(board: Board) -> Board:
    """The board from the other side of the table, where the player's units are the AI's."""
    width, depth = board.width_ud * board.per_ud, board.depth_ud * board.per_ud

    def turned(unit: Unit) -> Unit:
        at = unit.at and Place(
            x=width - unit.at.x, y=depth - unit.at.y, facing=(unit.at.facing + 180) % 360
        )
        return replace(unit, side=OTHER_SIDE[unit.side], at=at)

    return replace(board, units=[turned(unit) for unit in board.units])


class _Game:
    def __init__(self, scenario: Scenario, battle: BattleRecord) -> None:
        request = scenario.setup_request()
        battle.setup = setup = engine.set_up(request)
        self.scenario, self.battle, self.rules = scenario, battle, request.rules
        self.board = setup.board
        self.first: Side = "ai" if setup.first_player == "ai" else "player"
        self.states = {"ai": setup.state, "player": State(seed=f"{scenario.seed}/mirror")}
        self.dice = scenario.dice("battle")

    def play(self) -> None:
        for half, side in zip(range(2 * MAX_TURNS), cycle((self.first, OTHER_SIDE[self.first]))):
            turn = TurnRecord(side=side, number=half // 2 + 1)
            self.battle.turns.append(turn)
            turn.after = self.board = self._take(turn)
            if outcome := engine.outcome_of(self.board, self.rules, "en"):
                self.battle.outcome = outcome
                return

    def _take(self, turn: TurnRecord) -> Board:
        running = [u.id for u in self.board.units if u.side == turn.side and u.status == "fleeing"]
        scripted = turn.side == "player" and self.scenario.opponent in SCRIPTS
        combat, shots, melees = self._script() if scripted else self._ask_engine(turn)
        layout = combat.layout
        turn.contact, turn.fought = bool(melees), bool(shots or melees)
        for shooter, target in shots:
            combat.shoot(shooter, target)
        for attacker, defender in melees:
            if turn.side == "player" and attacker.unit.on_table and defender.unit.on_table:
                self._defend(turn, layout, defender, attacker)
            combat.melee(attacker, defender)
        for piece in layout.side(turn.side):
            if piece.id in running and piece.is_fleeing:
                combat.flee(piece)
        return layout.board()

    def _script(self) -> tuple[Combat, Pairs, Pairs]:
        layout = Layout(self.board, self.rules)
        combat = Combat(layout, self.dice)
        shots = ScriptedPlayer(layout, self.dice).play(SCRIPTS[self.scenario.opponent])
        # About as often as a hand would hold a card for it.
        if self.dice.randint(1, 6) == 6:
            for piece in layout.side("player"):
                combat.rally(piece, 1)
        melees = [(own, foe) for own in layout.side("player") for foe in layout.engaged_with(own)]
        return combat, shots, melees

    def _ask_engine(self, turn: TurnRecord) -> tuple[Combat, Pairs, Pairs]:
        mirrored = turn.side == "player"
        turn.request = Request(
            board=turned_round(self.board) if mirrored else self.board,
            state=self.states[turn.side],
            rules=self.rules,
            include=["board", "trace"],
        )
        turn.answer = answer = engine.play_turn(turn.request)
        if answer.board is UNSET:
            raise ValueError("the answer has no board, though the request included it")
        self.states[turn.side] = answer.state
        layout = Layout(turned_round(answer.board) if mirrored else answer.board, self.rules)
        combat, pieces = Combat(layout, self.dice), layout.pieces
        _roll_for_cards(combat, answer)
        shots = [(pieces[shot.unit], pieces[shot.target]) for shot in answer.shots]
        return combat, shots, [(pieces[m.unit], pieces[m.target]) for m in answer.melees]

    def _defend(self, turn: TurnRecord, layout: Layout, unit: Piece, enemy: Piece) -> None:
        """The AI draws its event, which turns its deck over. Stand-in events change no dice."""
        board = layout.board()
        if engine.outcome_of(board, self.rules, "en"):
            return
        combat = requests.Combat(unit=unit.id, enemy=enemy.id, role="defender")
        answer = engine.pick_event(
            EventRequest(board=board, state=self.states["ai"], rules=self.rules, combat=combat)
        )
        self.states["ai"] = answer.state
        turn.defences.append(answer.event)


def _roll_for_cards(combat: Combat, answer: TurnAnswer) -> None:
    """The morale tests that an answer leaves to the player."""
    for effect in (effect for order in answer.orders for effect in order.effects):
        if effect.applied or effect.unit is UNSET or effect.morale is UNSET:
            continue
        piece = combat.layout.pieces[effect.unit]
        if effect.kind == "rally":
            combat.rally(piece, effect.morale)
        elif effect.kind == "stampede":
            combat.scare(piece, effect.morale)
