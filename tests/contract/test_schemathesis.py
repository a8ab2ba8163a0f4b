"""All of schemathesis's checks, on every route of a running server.

Its coverage phase sends some 3,000 boundary values to each route that takes a board, so that part
is left to `make contract`, which also fuzzes for longer and with a new seed.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from onus_solo.api.app import SESSIONS, STATELESS
from tests.support.server import ROOT, running_server

FULL = os.environ.get("TEST_CONTRACT") == "full"
OPERATIONS = (*STATELESS, *SESSIONS)


@pytest.fixture(scope="module")
def server():
    with running_server() as running:
        yield running


@pytest.fixture
def schemathesis(server, tmp_path):
    """Runs it, and gives the record of each request that it sent."""

    def run(*options):
        record = tmp_path / "record.jsonl"
        command = [
            Path(sys.executable).with_name("schemathesis"),
            *("run", f"{server.url}/openapi.json", "--checks", "all"),
            *("--no-color", "--generation-database", "none", "--no-shrink"),
            *(() if FULL else ("--seed", "1")),
            *options,
        ]
        env = os.environ | {"TEST_CONTRACT_RECORD": str(record)}
        ended = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")
        assert ended.returncode == 0, ended.stdout + ended.stderr
        return [json.loads(line) for line in record.read_text(encoding="utf-8").splitlines()]

    return run


def label(operation):
    return f"{operation.method} {operation.path}"


def test_every_route_keeps_to_the_document(schemathesis):
    calls = schemathesis("--phases", "examples,fuzzing,stateful", "-n", "100" if FULL else "6")
    assert {call["operation"] for call in calls} == set(map(label, OPERATIONS))
    served = [call for call in calls if call["status"] < 300]
    assert {call["operation"] for call in served} >= set(map(label, STATELESS))
    assert any(call["operation"].endswith("/changes") for call in served)
    assert any(call["phase"] == "stateful" and "{id}" in call["operation"] for call in served)
    assert any(call["status"] == 422 and not call["valid"] for call in calls)


def test_boundary_values_and_other_methods(schemathesis):
    chosen = [o for o in OPERATIONS if FULL or o.body is None or o.method == "PATCH"]
    only = [flag for operation in chosen for flag in ("--include-operation-id", operation.id)]
    calls = schemathesis("--phases", "coverage", *only)
    assert any(call["status"] == 405 for call in calls)


@pytest.mark.parametrize(
    "names",
    [
        ("correct_details", "add_unit", "remove_unit"),
        ("list_session_options", "make_session_move", "give_session_odds", "roll_session_fight"),
    ],
    ids=["corrections", "game"],
)
def test_the_links_reach_the_routes_of_the_players_turn(schemathesis, names):
    wanted = [o for o in SESSIONS if o.id in names]
    ids = ["create_session", *(operation.id for operation in wanted)]
    only = [flag for name in ids for flag in ("--include-operation-id", name)]
    calls = schemathesis("--phases", "stateful", "--mode", "positive", "-n", "15", *only)
    assert {call["operation"] for call in calls if call["status"] < 300} > set(map(label, wanted))


def test_generated_boards_reach_the_rules(schemathesis):
    calls = schemathesis(
        *("--phases", "fuzzing", "--mode", "positive", "--include-path", "/v1/turn"),
        *("-n", "500" if FULL else "50"),
    )
    assert sum(bool(call["activations"]) for call in calls) >= len(calls) / 3
    activations = [activation for call in calls for activation in call["activations"]]
    assert len({activation["action"] for activation in activations}) >= 4
    assert len({activation["rule"] for activation in activations}) >= 5
    # The hooks call the generated units u0, u1 and so on.
    assert any(activation["unit"].startswith("u") for activation in activations)


@pytest.mark.parametrize("under", ["/v1", "/v1/sessions/{id}"])
def test_generated_moves_and_combats_reach_the_rules(schemathesis, under):
    paths = [f"{under}/{route}" for route in ("options", "move", "odds", "fight")]
    calls = schemathesis(
        *("--phases", "fuzzing", "--mode", "positive"),
        *(flag for path in paths for flag in ("--include-path", path)),
        *("-n", "200" if FULL else "30"),
    )
    assert sum(call["status"] == 200 for call in calls) >= len(calls) / 3
    assert {call["legal"] for call in calls} >= {True, False}
    assert any(call["options"] for call in calls)
    struck = {call["operation"] for call in calls if call["strikes"]}
    assert struck == {f"POST {under}/odds", f"POST {under}/fight"}
