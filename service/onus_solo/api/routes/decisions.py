"""The stateless decisions: each is one function of the engine."""

from functools import partial
from typing import Final

from onus_solo import engine
from onus_solo.api.http.negotiation import JSON, MSGPACK, SVG, TEXT
from onus_solo.api.http.operations import Call, operation
from onus_solo.api.http.problems import OF_A_DECISION
from onus_solo.api.routes.examples import (
    BOARD_WITHOUT_POSITIONS,
    COMBAT,
    PLAYER_ARMY,
    SKIRMISH,
    STATE,
)
from onus_solo.model.answers import (
    BriefingAnswer,
    EventAnswer,
    MeleeAnswer,
    OrdersAnswer,
    SetupAnswer,
    StanceAnswer,
    TurnAnswer,
)
from onus_solo.model.guide import GuideAnswer, GuideRequest
from onus_solo.model.requests import EventRequest, Request, SetupRequest

stateless = partial(
    operation,
    "POST",
    tag="Decisions",
    problems=OF_A_DECISION,
    answers_as=(JSON, MSGPACK, TEXT, SVG),
)


@stateless(
    "/v1/turn",
    body=Request,
    answer=TurnAnswer,
    examples={
        "a_skirmish": SKIRMISH,
        "with_the_board_afterwards": {**SKIRMISH, "include": ["board", "summary"]},
        "with_the_players_own_die": {**SKIRMISH, "table": {"rolls": {"stance": [5]}}},
        "with_its_fights_rolled": {**SKIRMISH, "resolve": True},
    },
)
async def play_turn(call: Call[Request]) -> TurnAnswer:
    """Play the AI's whole turn.

    Cards, stance, moves, charges, shots and melees, in the order to carry them out. Each unit on
    the table needs `at`. The player rolls the combat dice, and sends the new board with this
    answer's `state`; or, with `resolve`, the service rolls them and gives the `board` afterwards.
    `Accept: text/plain` gives numbered steps, and `image/svg+xml` a picture.
    """
    return await call.decide(engine.play_turn, call.prepared(call.body))


@stateless(
    "/v1/briefing",
    body=Request,
    answer=BriefingAnswer,
    examples={
        "no_positions": {
            "board": BOARD_WITHOUT_POSITIONS,
            "state": STATE,
            "table": {"rolls": {"stance": [5]}},
        }
    },
)
async def brief_turn(call: Call[Request]) -> BriefingAnswer:
    """Give a whole turn to carry out with a ruler.

    For a board with no positions: who acts, on whom by preference, whom never to charge, and what
    to do otherwise. When a rule reads something that only the table knows, the answer is a 409
    with the question. Events are left to `/v1/event`.
    """
    return await call.decide(engine.brief, call.prepared(call.body))


@stateless(
    "/v1/guide",
    body=GuideRequest,
    answer=GuideAnswer,
    answers_as=(JSON, MSGPACK, TEXT),
    examples={
        "no_positions": {
            "board": BOARD_WITHOUT_POSITIONS,
            "state": STATE,
            "table": {"rolls": {"stance": [5]}},
        }
    },
)
async def guide_turn(call: Call[GuideRequest]) -> GuideAnswer:
    """Play a turn with no positions, one step at a time.

    The first request plays the cards and rolls the stance, and may be asked a question (409). Show
    each answer's `step`, and send its `board`, `state` and `notes` back with the player's `reply`,
    until no `step` is left.
    """
    return await call.decide(engine.guide_turn, call.prepared(call.body))


@stateless(
    "/v1/setup",
    body=SetupRequest,
    answer=SetupAnswer,
    examples={"a_built_in_army": {"board": PLAYER_ARMY, "state": STATE, "roster": "carthaginian"}},
)
async def set_up_battle(call: Call[SetupRequest]) -> SetupAnswer:
    """Draw and deploy the AI's army.

    Send the player's army on `board`, with or without positions, and a `pool` or a `roster` to
    draw from. The answer's `board` and `state` are the first turn's request.
    """
    return await call.decide(engine.set_up, call.prepared(call.body))


@stateless(
    "/v1/orders",
    body=Request,
    answer=OrdersAnswer,
    examples={"a_skirmish": SKIRMISH},
)
async def preview_orders(call: Call[Request]) -> OrdersAnswer:
    """Preview the order cards.

    The cards that `/v1/turn` would play on the same request. Nothing is spent, so there is no
    `state`.
    """
    return await call.decide(engine.preview_orders, call.prepared(call.body))


@stateless(
    "/v1/stance",
    body=Request,
    answer=StanceAnswer,
    examples={"a_skirmish": SKIRMISH},
)
async def preview_stance(call: Call[Request]) -> StanceAnswer:
    """Preview the stance, with its odds.

    The stance that `/v1/turn` would roll on the same request, and the exact chance of each stance
    on this board.
    """
    return await call.decide(engine.preview_stance, call.prepared(call.body))


@stateless(
    "/v1/melee",
    body=Request,
    answer=MeleeAnswer,
    examples={"a_skirmish": SKIRMISH},
)
async def order_melees(call: Call[Request]) -> MeleeAnswer:
    """Put the melees in order.

    On the board as sent, without events: for when shooting or an earlier fight has changed it.
    """
    return await call.decide(engine.order_melees, call.prepared(call.body))


@stateless(
    "/v1/event",
    body=EventRequest,
    answer=EventAnswer,
    examples={"the_ai_defends": {**SKIRMISH, "combat": COMBAT}},
)
async def pick_event(call: Call[EventRequest]) -> EventAnswer:
    """Pick the AI's event for one combat.

    For any combat that has had no pick yet: the AI's defence in the player's turn, or the melees
    of a turn played with `events: "later"`. Carry on with this answer's `state`.
    """
    return await call.decide(engine.pick_event, call.prepared(call.body))


OPERATIONS: Final = (
    play_turn,
    brief_turn,
    guide_turn,
    set_up_battle,
    preview_orders,
    preview_stance,
    order_melees,
    pick_event,
)
