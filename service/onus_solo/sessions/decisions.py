"""A session's decisions: the request that the engine gets, and what is kept of its answer."""

from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from typing import Any, Final, Literal, NamedTuple, TypeVar, cast

from msgspec import UNSET
from msgspec.structs import asdict, replace

from onus_solo import engine
from onus_solo.catalog.cards import catalog_for
from onus_solo.errors import ImpossibleRequest, InputNeeded
from onus_solo.messages import say, speaking
from onus_solo.model.answers import Answer, BriefingAnswer, EventAnswer, TurnAnswer
from onus_solo.model.base import Language
from onus_solo.model.board import Board
from onus_solo.model.decisions import EventPick, Notice
from onus_solo.model.problems import Fault
from onus_solo.model.requests import (
    Combat,
    EventRequest,
    MoveRequest,
    OptionsRequest,
    Request,
    Rolls,
    State,
    Table,
)
from onus_solo.model.sessions import (
    Asked,
    Battle,
    Decision,
    SessionAnswer,
    SessionBriefing,
    SessionEvent,
    SessionEventRequest,
    SessionMeleeRequest,
    SessionMelees,
    SessionMoveRequest,
    SessionOdds,
    SessionOddsRequest,
    SessionOptions,
    SessionOptionsRequest,
    SessionRequest,
    SessionTurn,
    Step,
)
from onus_solo.sessions.errors import NothingToReplace
from onus_solo.sessions.game import Game, with_units
from onus_solo.sessions.rereading import reread

A = TypeVar("A", bound=SessionAnswer)

CombatKey = tuple[str, str, str, str]


class Play(NamedTuple):
    """A kind of request that moves a game on. A decision's `kind` is its field of a `Decision`."""

    kind: Literal["turn", "briefing", "event", "move", "fight"]
    decide: Callable[..., Any]
    answer: type[SessionAnswer]
    is_a_turn: bool = False


class Query(NamedTuple):
    """A kind of request that only reads a game."""

    decide: Callable[..., Any]
    answer: type[SessionAnswer]


TURN: Final = Play("turn", engine.play_turn, SessionTurn, is_a_turn=True)
BRIEFING: Final = Play("briefing", engine.brief, SessionBriefing, is_a_turn=True)
EVENT: Final = Play("event", engine.pick_event, SessionEvent)
MELEES: Final = Query(engine.order_melees, SessionMelees)
OPTIONS: Final = Query(engine.list_options, SessionOptions)
ODDS: Final = Query(engine.give_odds, SessionOdds)


def request_for(battle: Battle, asked: SessionMeleeRequest) -> Request:
    state = _for_a_real_deck(battle.state) if "cards" in asked.table.ask else battle.state
    request = Request(
        board=_from_the_start(battle, asked),
        state=engine.hidden(state),
        rules=battle.rules,
        table=asked.table,
        events=asked.events or "now",
        include=asked.include,
        lang=asked.lang,
        resolve=asked.resolve,
    )
    if isinstance(asked, SessionOptionsRequest):
        return OptionsRequest(**asdict(request), unit=asked.unit)
    if isinstance(asked, SessionMoveRequest):
        return MoveRequest(**asdict(request), move=asked.move)
    if not isinstance(asked, SessionEventRequest | SessionOddsRequest):
        return request
    if asked.combat is UNSET:
        detail = say("game.no_combat")
        raise ImpossibleRequest([Fault(pointer="#/combat", detail=detail)])
    return EventRequest(**asdict(request), combat=asked.combat)


def with_its_event(battle: Battle, request: Request) -> Request:
    """A combat whose event this turn has drawn counts that one, and draws no other."""
    if not isinstance(request, EventRequest) or request.combat.event is not UNSET:
        return request
    if (pick := picks_of(battle).get(key_of(request.combat))) is None:
        return request
    combat = counting(pick, request.combat, catalog_for(battle.rules).events)
    return replace(request, combat=combat, events="later")


def counting(pick: EventPick | None, combat: Combat, known: Container[str]) -> Combat:
    """The combat with the event picked for it, if the deck still has that event."""
    return replace(combat, event=pick.played if pick and pick.played in known else UNSET)


def in_language(decision: Decision, lang: Language) -> Decision:
    """As a view shows it: translated, where it was kept so, and without the other languages."""
    if decision.translations is UNSET:
        return decision
    translation = decision.translations.get(lang)
    changes = {} if translation is None else asdict(translation) | {"lang": lang}
    return replace(decision, translations=UNSET, **changes)


def asked_again(game: Game, play: Play, step: Step, asked: SessionRequest) -> SessionRequest:
    """What `replace` asks for: the request of the last step, with this one's added."""
    last: Asked
    if step.kind == play.kind and step.act:
        last, board = step.act, step.act.board_before
    elif game.can_replace and getattr(game.battle.decisions[-1], play.kind, None):
        last = game.battle.decisions[-1]
        board = last.board_before or game.battle.board
    else:
        raise NothingToReplace(say("game.replace", kind=play.kind))
    if isinstance(asked, SessionEventRequest):
        asked = replace(asked, combat=asked.combat or last.combat)
    return replace(
        asked,
        board=asked.board or board,
        table=joined(last.table, asked.table),
        events=asked.events or ("later" if last.events == "later" else "now"),
        lang=asked.lang or ("es" if last.lang == "es" else "en"),
        resolve=last.resolve if asked.resolve is UNSET else asked.resolve,
    )


def out_of_turn(battle: Battle, play: Play, request: Request) -> list[Notice]:
    """A warning and no refusal: the real table has the last word on whose turn it is."""
    if play.is_a_turn and battle.to_play == "player":
        with speaking(request.lang):
            return [Notice(code="out_of_turn", text=say("game.out_of_turn"))]
    return []


def settled(
    battle: Battle,
    play: Play,
    request: Request,
    answer: TurnAnswer | BriefingAnswer | EventAnswer,
    shown: SessionAnswer,
) -> Battle:
    """The battle after a decision. A turn or a briefing opens a new list of decisions."""
    kept: dict[str, Any] = {play.kind: for_keeping(shown), "resolve": request.resolve}
    if isinstance(request, EventRequest):
        earlier, kept["combat"] = battle.decisions, request.combat
    else:
        earlier, kept["board_before"] = [], request.board
    lang = request.lang or "en"
    return replace(
        battle,
        to_play="player" if play.is_a_turn and battle.to_play is not UNSET else battle.to_play,
        board=answer.board or request.board,
        state=answer.state,
        corrected=False,
        decisions=[
            *earlier,
            Decision(table=request.table, events=request.events, lang=lang, **kept),
        ],
    )


def without_secrets(answer: Answer, shape: type[A], revision: int) -> A:
    """Only the fields that `shape` names get through. Their words were made for a hidden state."""
    parts = {name: getattr(answer, name) for name in shape.__struct_fields__ if name != "revision"}
    if answer.trace is not UNSET:
        parts["trace"] = [entry for entry in answer.trace if entry.kind != "card"]
    parts["warnings"] = list(answer.warnings)
    return shape(**parts, revision=revision)


def without_board(shown: A) -> A:
    return replace(shown, board=UNSET, engaged=UNSET, destroyed=UNSET, score=UNSET)


def for_keeping(shown: A) -> A:
    return replace(without_board(shown), picture=UNSET)


def key_of(combat: Combat) -> CombatKey:
    return combat.unit, combat.enemy, combat.role, combat.kind


def picks_of(battle: Battle) -> dict[CombatKey, EventPick]:
    """The events picked since the last turn began."""
    picks: dict[CombatKey, EventPick] = {}
    for decision in battle.decisions:
        if decision.event and (of := decision.combat):
            picks[key_of(of)] = cast(EventAnswer, decision.event).event
        for melee in cast(TurnAnswer, decision.turn).melees if decision.turn else []:
            if melee.event:
                picks[melee.unit, melee.target, "attacker", "melee"] = melee.event
    return picks


def _from_the_start(battle: Battle, asked: SessionMeleeRequest) -> Board:
    """The board to play on: with `from_start`, one on which the unit has not moved yet."""
    board = asked.board or battle.board
    if not (isinstance(asked, SessionOptionsRequest | SessionMoveRequest) and asked.from_start):
        return board
    moving = asked.unit if isinstance(asked, SessionOptionsRequest) else asked.move.unit
    start = battle.progress and battle.progress.starts.get(moving)
    return with_units(
        board, [replace(u, at=start) for u in board.units if start and u.id == moving]
    )


def _for_a_real_deck(state: State) -> State:
    """A real deck's answers name every card in the hand, so one dealt in secret is given back.

    Only the service's own deck leaves a `deck` in the state.
    """
    if state.deck is UNSET:
        return state
    return replace(state, hand=[], deck=state.hand + state.deck)


def joined(earlier: Table, later: Table) -> Table:
    first, more = asdict(earlier.rolls), asdict(later.rolls)
    faces = {name: [*(first[name] or []), *(more[name] or [])] for name in first}
    facts = {(f.name, f.unit, f.target): f for f in (*earlier.facts, *later.facts)}
    forbid = {(f.unit, f.target, bool(f.shot)): f for f in (*earlier.forbid, *later.forbid)}
    table = Table(
        rolls=Rolls(**{name: rolled for name, rolled in faces.items() if rolled}),
        cards=earlier.cards + later.cards,
        facts=list(facts.values()),
        forbid=list(forbid.values()),
        ask=list(dict.fromkeys(earlier.ask + later.ask)),
    )
    # Two tables within the limits can add up to one beyond them.
    return reread({"table": table}, SessionRequest).table


@contextmanager
def discreetly() -> Iterator[None]:
    """The engine's refusals are written for a client that holds the state. This one does not."""
    try:
        yield
    except InputNeeded as question:
        raise InputNeeded(question.need, "", question.so_far) from None
    except ImpossibleRequest as error:
        faults = [fault for fault in error.faults if not fault.pointer.startswith("#/state")]
        detail = say("game.state")
        raise ImpossibleRequest(faults or [Fault(pointer="#", detail=detail)]) from None
