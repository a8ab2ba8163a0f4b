"""The one front door: check a request, decide, and put the decision into words.

Every function here is pure, but for picking a seed where the request has none. Each raises
`ImpossibleRequest` for a request that no battle could match, and `InputNeeded` when a rule reads
something that only the real table knows.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, TypeVar

from msgspec import UNSET
from msgspec.structs import replace

from onus_solo.catalog.rosters import roster_in
from onus_solo.errors import ImpossibleRequest, InputNeeded
from onus_solo.field.record import board_after, sized
from onus_solo.model import answers
from onus_solo.model.base import Language
from onus_solo.model.board import Board
from onus_solo.model.decisions import Outcome
from onus_solo.model.problems import Fault, SoFar
from onus_solo.model.requests import EventRequest, Request, SetupRequest, State
from onus_solo.model.rules import Rules
from onus_solo.picture.svg import draw
from onus_solo.reading.checks import check_request
from onus_solo.solo import briefing, melee, orders, stance, turn, victory
from onus_solo.solo.game import Game
from onus_solo.solo.setup import muster
from onus_solo.solo.table import Caveat, Question
from onus_solo.wording import briefing as briefing_words
from onus_solo.wording import combat as combat_words
from onus_solo.wording import movement as movement_words
from onus_solo.wording import orders as order_words
from onus_solo.wording import setup as setup_words
from onus_solo.wording import table as table_words
from onus_solo.wording.summary import summarize
from onus_solo.wording.voice import Voice

A = TypeVar("A", bound=answers.Answer)

MAX_ENEMIES_ON_A_UNIT: Final = 24


def play_turn(request: Request) -> answers.TurnAnswer:
    """All that the AI does this turn. Every unit on the table needs a position."""
    call = _Call(request, request.state.turn, need_positions=True)
    game, voice = call.game, call.voice
    if call.outcome:
        return call.finish(answers.TurnAnswer(turn=game.turn, state=call.state_as_sent()))
    with call.asking():
        played = turn.play_turn(game, request.events == "now")
    per_ud = request.board.per_ud
    answer = answers.TurnAnswer(
        turn=game.turn,
        orders=order_words.orders(voice, game),
        cards=order_words.fates(voice, game),
        stance=order_words.stance(voice, game.stance),
        activations=[movement_words.activation(voice, deed, per_ud) for deed in played.deeds],
        charges=movement_words.charges(voice, played.deeds),
        shots=combat_words.shots(voice, played.shots, played.deeds, per_ud),
        melees=combat_words.melees(voice, game.deck.catalog, played.melees),
        waiting=movement_words.waiting(voice, played.waiting),
        state=game.state(game.turn + 1),
    )
    return call.finish(answer)


def brief(request: Request) -> answers.BriefingAnswer:
    """A whole turn as a list to carry out with a ruler. It needs no positions."""
    call = _Call(request, request.state.turn)
    game, voice = call.game, call.voice
    if call.outcome:
        return call.finish(answers.BriefingAnswer(turn=game.turn, state=call.state_as_sent()))
    with call.asking():
        briefed = briefing.brief(game)
    answer = answers.BriefingAnswer(
        turn=game.turn,
        orders=order_words.orders(voice, game),
        cards=order_words.fates(voice, game),
        stance=order_words.stance(voice, game.stance),
        briefing=[briefing_words.entry(voice, game, entry) for entry in briefed.entries],
        melees=combat_words.melees(voice, game.deck.catalog, briefed.melees),
        waiting=movement_words.waiting(voice, briefed.waiting),
        state=game.state(game.turn + 1),
    )
    return call.finish(answer)


def preview_orders(request: Request) -> answers.OrdersAnswer:
    """The cards that the turn would play."""
    call = _Call(request, request.state.turn)
    game, answer = call.game, answers.OrdersAnswer(seed=call.game.seed)
    if not call.outcome:
        with call.asking():
            orders.choose_orders(game)
        answer.orders = order_words.orders(call.voice, game)
        answer.cards = order_words.fates(call.voice, game)
    return call.finish(answer)


def preview_stance(request: Request) -> answers.StanceAnswer:
    """The stance that the turn would roll, and the exact odds of each."""
    call = _Call(request, request.state.turn)
    game, answer = call.game, answers.StanceAnswer(seed=call.game.seed)
    if not call.outcome:
        with call.asking():
            orders.choose_orders(game)
            answer.stance = order_words.stance(call.voice, stance.roll_stance(game))
            answer.odds = order_words.odds(stance.faces_by_stance(game))
    return call.finish(answer)


def order_melees(request: Request) -> answers.MeleeAnswer:
    """The melees on the board as sent, in the order to fight them."""
    call = _Call(request, _turn_just_played(request))
    game, answer = call.game, answers.MeleeAnswer(seed=call.game.seed)
    if not call.outcome:
        answer.melees = combat_words.melees(call.voice, game.deck.catalog, melee.order_melees(game))
    return call.finish(answer)


def pick_event(request: EventRequest) -> answers.EventAnswer:
    """The AI's event for one combat, as attacker or defender."""
    call = _Call(request, _turn_just_played(request))
    game, combat = call.game, request.combat
    unit, enemy = game.field.by_id[combat.unit], game.field.by_id[combat.enemy]
    with call.asking():
        pick = melee.pick_event(game, unit, enemy, combat.role, combat.kind)
    event = combat_words.event(call.voice, game.deck.catalog, pick)
    return call.finish(answers.EventAnswer(event=event, state=game.state(request.state.turn)))


def set_up(request: SetupRequest) -> answers.SetupAnswer:
    """Draws and deploys the AI's army. The answer's board and state are a first request."""
    call = _Call(request, request.state.turn)
    game, lang = call.game, call.voice.lang
    pool = roster_in(request.roster, lang).pool if request.roster else request.pool or []
    with call.asking():
        mustered = muster.set_up(game, request, pool)
    board = sized(request.board, mustered.units)
    call.voice = voice = Voice(lang, board)
    call.outcome = None
    answer = answers.SetupAnswer(
        board=board,
        state=game.state(game.turn),
        line=setup_words.line(voice, mustered),
        general=setup_words.general(voice, mustered),
        first_player=mustered.first_player,
        steps=setup_words.steps(voice, game, mustered),
    )
    return call.finish(answer)


def outcome_of(board: Board, rules: Rules, lang: Language = "en") -> Outcome | None:
    """How the battle has ended, if it has."""
    ended = victory.outcome(board, rules.victory)
    return None if ended is None else combat_words.outcome(Voice(lang, board), *ended)


def _turn_just_played(request: Request) -> int:
    """So that a later request throws the very dice that the turn would have."""
    return request.state.turn - 1


class _Call:
    """One request on its way through: what every decision starts and ends with."""

    def __init__(self, request: Request, turn_number: int, need_positions: bool = False) -> None:
        check_request(request, need_positions=need_positions)
        seed = secrets.token_urlsafe(9) if request.state.seed is UNSET else request.state.seed
        self.request = request
        self.game = Game(request, seed, turn_number)
        self.voice = Voice(request.lang or "en", request.board)
        self.outcome = outcome_of(request.board, request.rules, self.voice.lang)
        self._refuse_heaps()

    def state_as_sent(self) -> State:
        return replace(self.request.state, seed=self.game.seed)

    @contextmanager
    def asking(self) -> Iterator[None]:
        try:
            yield
        except Question as question:
            game, voice = self.game, self.voice
            so_far = SoFar(
                orders=order_words.orders(voice, game),
                cards=order_words.fates(voice, game) if game.orders else UNSET,
                stance=order_words.stance(voice, game.stance),
            )
            raise InputNeeded(table_words.need(voice, game, question), game.seed, so_far) from None

    def finish(self, answer: A) -> A:
        request, game, voice = self.request, self.game, self.voice
        include, caveats = request.include, game.caveats()
        answer.outcome = self.outcome or UNSET
        if "picture" in include:
            board = answer.board or request.board
            played = answer if isinstance(answer, answers.TurnAnswer) else None
            if board.has_positions:
                answer.picture = draw(board, played, request.rules, voice.lang)
            else:
                caveats.append(Caveat("no_picture", "#/include", {}))
        answer.warnings = [table_words.warning(voice, caveat) for caveat in caveats]
        if "board" in include and answer.board is UNSET:
            answer.board = board_after(game.field, request.board)
        if "trace" in include:
            answer.trace = [table_words.trace_entry(voice, note) for note in game.trace.notes]
        if "summary" in include:
            answer.summary = summarize(answer, voice.lang)
        return answer

    def _refuse_heaps(self) -> None:
        """Hundreds of cards on one spot are a client's mistake, and would make 22,500 melees."""
        for at, card in enumerate(self.request.board.units):
            unit = self.game.field.by_id.get(card.id)
            if unit is not None and len(unit.contacts) > MAX_ENEMIES_ON_A_UNIT:
                detail = (
                    f"Unit {card.id} touches {len(unit.contacts)} enemies, and"
                    f" {MAX_ENEMIES_ON_A_UNIT} is the most. Are the positions in `length_unit`?"
                )
                raise ImpossibleRequest([Fault(pointer=f"#/board/units/{at}/at", detail=detail)])
