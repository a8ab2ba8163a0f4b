"""One request on its way through the engine: what every answer starts and ends with."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from msgspec import UNSET
from msgspec.structs import asdict, replace

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.decisions import Turn
from onus_solo.booklet.overrides import Caveat, Overrides, Question
from onus_solo.booklet.stance_roll import RiderTest
from onus_solo.booklet.trace import Trace
from onus_solo.engine import costs
from onus_solo.engine.heaps import MAX_ENEMIES_ON_A_UNIT, Heap, heap_on
from onus_solo.engine.hidden import HiddenState, is_about_a_card
from onus_solo.engine.standing import add_standing, terrain_caveats, worded_outcome
from onus_solo.errors import InputNeeded
from onus_solo.game.arrivals import bring_on, due_by, players_turn
from onus_solo.game.boards import board_of, position_of
from onus_solo.game.position import Position
from onus_solo.game.victory import is_past_the_limit
from onus_solo.messages import speaking
from onus_solo.model import answers
from onus_solo.model.board import Board, Unit
from onus_solo.model.problems import SoFar
from onus_solo.model.requests import Request, State
from onus_solo.picture.svg import draw
from onus_solo.planner import budget
from onus_solo.planner.circumvent import rider_test
from onus_solo.planner.planning import Ruler
from onus_solo.reading.checks import check_request
from onus_solo.wording import orders as order_words
from onus_solo.wording import scenario as scenario_words
from onus_solo.wording import table as table_words
from onus_solo.wording.summary import summarize
from onus_solo.wording.voice import Voice

A = TypeVar("A", bound=answers.Answer)


class Job:
    """`number` is the turn whose dice it throws. If that is yet to be played, its units arrive."""

    def __init__(
        self, request: Request, number: int, most_work: int | None, *, need_positions: bool = False
    ) -> None:
        check_request(request, need_positions=need_positions)
        state = request.state
        seed = secrets.token_urlsafe(9) if state.seed is UNSET else state.seed
        request, arrived, late = _with_arrivals(request, number)
        self.request = request
        self.position = playable(request.board, request)
        self.position.turn = number
        overrides = Overrides(request.table)
        hides_cards = isinstance(state, HiddenState) and not overrides.asks_for_cards
        trace = Trace("trace" in request.include, "why" in request.include, hides_cards)
        self.ai = AiPlayer(self.position, state, seed, number, overrides, trace)
        self.turn = Turn()
        self.budget = budget.Budget(self.position, budget.FULL_SEARCH, most_work)
        self.budget.spend(costs.of_the_cards(self.ai, request))
        self.voice = Voice(request.lang or "en", request.board)
        self.outcome = worded_outcome(self.position, self.voice)
        self.arrivals = scenario_words.arrivals(self.voice, arrived, request.board.per_ud) or UNSET
        overrides.caveats += terrain_caveats(self.position, self.voice)
        overrides.caveats += [] if self.outcome else _without_room(self.voice, request.board, late)

    def state_as_sent(self) -> State:
        return replace(State(**asdict(self.request.state)), seed=self.ai.seed)

    def rider_test(self) -> RiderTest:
        return rider_test(Ruler(self.ai, self.turn, self.budget))

    def opening(self) -> SoFar:
        """The cards and the stance, as far as they are decided. It is worded before all else."""
        ai, turn, voice = self.ai, self.turn, self.voice
        if ai.trace.hides_cards:
            played = {card.order.id for card in turn.cards if card.fate == "play"}
            voice.withheld = ai.deck.catalog.orders.keys() - played
        return SoFar(
            orders=order_words.orders(voice, ai, turn),
            cards=order_words.fates(voice, ai),
            stance=order_words.stance(voice, turn.stance),
            arrivals=self.arrivals,
        )

    @contextmanager
    def asking(self) -> Iterator[None]:
        try:
            yield
        except Question as question:
            need = table_words.need(self.voice, self.ai, question)
            so_far = self.opening()
            if not self.turn.cards:
                so_far.cards = UNSET
            with speaking(self.voice.lang):
                raise InputNeeded(need, self.ai.seed, so_far) from None

    def board_afterwards(self) -> Board:
        """For a request that has played on the position, which may have ended the battle."""
        if self.outcome:
            self.ai.overrides.caveats.append(Caveat("battle_over", "#/board", {}))
        self.outcome = worded_outcome(self.position, self.voice)
        return board_of(self.position)

    def finish(self, answer: A, as_text: Callable[[A, Voice], str] = summarize) -> A:
        request, ai, voice = self.request, self.ai, self.voice
        include, caveats = request.include, ai.overrides.unused()
        if ai.trace.hides_cards:
            caveats = [caveat for caveat in caveats if not is_about_a_card(caveat)]
        answer.outcome = self.outcome
        if self.budget.has_cut_short:
            caveats.append(Caveat("crowded_table", "#/board", {}))
        played = answer if isinstance(answer, answers.TurnAnswer) else None
        if request.resolve and played is None:
            caveats.append(Caveat("unused_resolve", "#/resolve", {}))
        if "picture" in include:
            board = request.board if played else answer.board or request.board
            if board.has_positions:
                self.budget.spend(costs.of_a_picture(board))
                answer.picture = draw(board, played, request.rules, voice.lang)
            else:
                caveats.append(Caveat("no_picture", "#/include", {}))
        answer.warnings = [table_words.warning(voice, caveat) for caveat in caveats]
        if "board" in include and answer.board is UNSET:
            answer.board = board_of(self.position)
        if answer.board is not UNSET:
            add_standing(answer, self.position)
        if "trace" in include:
            answer.trace = [table_words.trace_entry(voice, note) for note in ai.trace.notes]
        if "summary" in include:
            answer.summary = as_text(answer, voice)
        return answer


def _with_arrivals(request: Request, number: int) -> tuple[Request, list[Unit], list[Unit]]:
    """And the units that have come on, and those that are due but have no room."""
    if number != request.state.turn or is_past_the_limit(request.rules, number):
        return request, [], []
    their_turn = players_turn(request.board, number)
    if not due_by(request.board, number, their_turn):
        return request, [], []
    board, arrived = bring_on(request.board, request.rules, number, their_turn)
    return replace(request, board=board), arrived, due_by(board, number, their_turn)


def _without_room(voice: Voice, board: Board, late: list[Unit]) -> list[Caveat]:
    ids = {card.id for card in late}
    return [
        Caveat("no_room_to_arrive", f"#/board/units/{at}/at", {"unit": voice.name(card.id)})
        for at, card in enumerate(board.units if ids else [])
        if card.id in ids
    ]


def playable(board: Board, request: Request) -> Position:
    position = position_of(board, request.rules, MAX_ENEMIES_ON_A_UNIT)
    with speaking(request.lang):
        if fault := heap_on(position):
            raise Heap([fault])
    return position


def turn_just_played(request: Request) -> int:
    """So that a later request throws the very dice that the turn would have."""
    return request.state.turn - 1
