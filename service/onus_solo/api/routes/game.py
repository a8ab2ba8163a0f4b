"""The stateless routes of the base game: either side's moves, and the dice."""

from typing import Final

from onus_solo import engine
from onus_solo.api.http.operations import Call
from onus_solo.api.routes.decisions import stateless
from onus_solo.api.routes.examples import FIGHTS, MOVES, ODDS, OPTIONS, on_the_skirmish
from onus_solo.model.answers import FightAnswer, MoveAnswer, OddsAnswer, OptionsAnswer
from onus_solo.model.requests import EventRequest, MoveRequest, OptionsRequest


@stateless(
    "/v1/options",
    tag="Game",
    body=OptionsRequest,
    answer=OptionsAnswer,
    examples=on_the_skirmish(OPTIONS),
)
async def list_options(call: Call[OptionsRequest]) -> OptionsAnswer:
    """List what one unit may do.

    For a unit of either side, under the base game: its charges and shots, a few of its moves, and
    who threatens it. `/v1/move` accepts each charge and move. Each unit on the table needs `at`.
    """
    return await call.decide(engine.list_options, call.prepared(call.body))


@stateless(
    "/v1/move", tag="Game", body=MoveRequest, answer=MoveAnswer, examples=on_the_skirmish(MOVES)
)
async def check_move(call: Call[MoveRequest]) -> MoveAnswer:
    """Check a move, a charge or a flight.

    For a unit of either side. An illegal move gets 200 too, with `legal: false` and the `rule` that
    it breaks. A legal one comes with the `board` afterwards. It judges this move alone, and counts
    neither orders nor moves in a turn.
    """
    return await call.decide(engine.check_move, call.prepared(call.body))


@stateless(
    "/v1/odds", tag="Game", body=EventRequest, answer=OddsAnswer, examples=on_the_skirmish(ODDS)
)
async def give_odds(call: Call[EventRequest]) -> OddsAnswer:
    """Give the exact odds of a melee or a shot.

    Each strike has its dice, the faces needed, its modifiers, and the chance of each number of
    wounds. No event is drawn. It needs no positions, given `engaged_with` or the shot's `range`.
    The combat rules are partly assumed: see `/v1/rules`.
    """
    return await call.decide(engine.give_odds, call.prepared(call.body))


@stateless(
    "/v1/fight", tag="Game", body=EventRequest, answer=FightAnswer, examples=on_the_skirmish(FIGHTS)
)
async def roll_fight(call: Call[EventRequest]) -> FightAnswer:
    """Roll a melee or a shot.

    The AI's event is drawn and applied, unless `events` is `later` or `combat` names it. The dice
    are those of `table.rolls.combat`, then the seed's. Carry on with this answer's `board` and
    `state`. The combat rules are partly assumed: see `/v1/rules`.
    """
    return await call.decide(engine.roll_fight, call.prepared(call.body))


OPERATIONS: Final = (list_options, check_move, give_odds, roll_fight)
