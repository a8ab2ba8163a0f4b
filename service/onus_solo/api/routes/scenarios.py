"""Scenarios: the built-in ones, a player's own file, and the kinds of terrain that they use."""

from functools import partial
from typing import Final

from onus_solo import engine
from onus_solo.api.http.operations import ACCEPT_LANGUAGE, Call, Parameter, operation
from onus_solo.api.http.problems import BUSY, IMPOSSIBLE_REQUEST, NOT_FOUND, Refused
from onus_solo.api.routes.examples import SCENARIO
from onus_solo.catalog import terrain
from onus_solo.catalog.scenarios import SCENARIOS
from onus_solo.messages import say
from onus_solo.model.scenarios import Scenario, ScenariosAnswer, ScenarioStart
from onus_solo.model.terrain import TerrainAnswer
from onus_solo.reading.faults import listed, quoted

_ID: Final = Parameter("id", "path", "From `GET /v1/scenarios`.", required=True, example="trebia")
_AI: Final = Parameter(
    "ai", "query", "The id of the army that the AI plays. Default: the second.", example="carthage"
)


def _built_in(call: Call[None]) -> Scenario:
    if (scenario := SCENARIOS.get(call.path["id"])) is None:
        known = listed(map(quoted, SCENARIOS))
        raise Refused(
            NOT_FOUND, say("of_scenario.unknown", id=quoted(call.path["id"]), known=known)
        )
    return scenario


@operation(
    "GET", "/v1/terrain", tag="Reference", answer=TerrainAnswer, parameters=(ACCEPT_LANGUAGE,)
)
async def list_terrain(call: Call[None]) -> TerrainAnswer:
    """List the kinds of terrain.

    Their numbers are house rules. A feature in `board.terrain` may set any of them for itself.
    """
    return terrain.list_terrain(call.lang)


@operation(
    "GET", "/v1/scenarios", tag="Reference", answer=ScenariosAnswer, parameters=(ACCEPT_LANGUAGE,)
)
async def list_scenarios(call: Call[None]) -> ScenariosAnswer:
    """List the historical battles.

    Each can be played from either side. The layouts are this project's own, with stand-in units.
    """
    return engine.list_scenarios(call.lang)


@operation(
    "GET",
    "/v1/scenarios/{id}",
    tag="Reference",
    answer=ScenarioStart,
    parameters=(_ID, _AI, ACCEPT_LANGUAGE),
    problems=(NOT_FOUND, IMPOSSIBLE_REQUEST),
)
async def get_scenario(call: Call[None]) -> ScenarioStart:
    """Start a historical battle.

    Send the answer as it is to `/v1/turn` or `POST /v1/sessions`. The table is turned so that the
    player's army is the near one, and `board.first_player` says who starts.
    """
    return engine.open_scenario(_built_in(call), call.query.get("ai"), call.lang)


@operation(
    "GET",
    "/v1/scenarios/{id}/file",
    tag="Reference",
    answer=Scenario,
    parameters=(_ID,),
    problems=(NOT_FOUND,),
)
async def get_scenario_file(call: Call[None]) -> Scenario:
    """Get a historical battle as a file.

    Change it as you like, and send it to `POST /v1/scenarios`.
    """
    return _built_in(call)


@operation(
    "POST",
    "/v1/scenarios",
    tag="Reference",
    body=Scenario,
    answer=ScenarioStart,
    parameters=(_AI, ACCEPT_LANGUAGE),
    problems=(IMPOSSIBLE_REQUEST, BUSY),
    examples={"a_fight_for_a_ford": SCENARIO},
)
async def open_scenario(call: Call[Scenario]) -> ScenarioStart:
    """Start a battle from a scenario's file.

    The body is the file itself, and nothing is stored. The answer is like that of a built-in
    scenario. A fault names its place in the file.
    """
    work = partial(engine.open_scenario, call.body, call.query.get("ai"), call.lang)
    return await call.workload.on_bytes(len(call.raw), work)


OPERATIONS: Final = (list_terrain, list_scenarios, get_scenario, get_scenario_file, open_scenario)
