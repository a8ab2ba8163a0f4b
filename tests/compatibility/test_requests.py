"""What a release accepted is still accepted, and a `state` saved with it plays on."""

import shlex
import tomllib
from pathlib import Path
from string import Template

import pytest

from onus_solo import cli
from tests.compatibility.record import releases

CORPUS = tomllib.loads((Path(__file__).parent / "requests.toml").read_text(encoding="utf-8"))
RELEASES = releases()
OF_A_GAME = [each for each in CORPUS["requests"] if "/sessions" in each["route"]]
STATELESS = [each for each in CORPUS["requests"] if each not in OF_A_GAME]


def send(client, request, **game):
    def filled(text):
        return filled(Template(text).substitute(CORPUS["parts"], **game)) if "$" in text else text

    headers = {"Content-Type": "application/json", **request.get("headers", {})}
    response = client.request(
        *filled(request["route"]).split(),
        content=filled(request.get("body", "")).encode(request.get("encoding", "utf-8")),
        headers={name: filled(value) for name, value in headers.items()},
    )
    assert response.status_code == request.get("status", 200), (request["name"], response.text)
    return response


@pytest.mark.parametrize("request_", STATELESS, ids=lambda each: each["name"])
def test_a_request_is_still_accepted(client, request_):
    send(client, request_)


def test_a_games_requests_are_still_accepted(client):
    game = {}
    for request in OF_A_GAME:
        response = send(client, request, **game)
        if response.status_code == 201:
            game["id"] = response.json()["id"]
        game["etag"] = response.headers.get("etag", game.get("etag"))


def test_a_refusal_is_noticed(client):
    with pytest.raises(AssertionError, match="422"):
        send(client, STATELESS[0] | {"body": '{"board": $board, "unknown": 1}'})


@pytest.mark.parametrize("command", CORPUS["commands"])
def test_a_command_line_is_still_accepted(command):
    assert callable(cli.parser().parse_args(shlex.split(command)).run)


@pytest.mark.parametrize("release", RELEASES)
def test_a_stored_state_plays_on(client, release):
    request = RELEASES[release]["saved_battle"]
    answer = client.post("/v1/turn", json=request).raise_for_status().json()
    assert (answer["turn"], answer["warnings"]) == (request["state"]["turn"], [])
