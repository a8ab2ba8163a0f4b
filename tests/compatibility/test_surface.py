"""Nothing that a release offered is removed, narrowed or newly required."""

import copy
from functools import reduce
from importlib.metadata import version

import pytest

from tests.compatibility.breaks import breaks
from tests.compatibility.record import releases
from tests.compatibility.surface import surface

RELEASES = releases()
REMOVE = object()
TURN = ("operations", "POST /v1/turn")
OPTIONAL = {"required": False, "choices": [], "position": None, "schema": {"type": "string"}}


def field(schema, name, *rest):
    return ("schemas", schema, "properties", name, *rest)


def planted(path, change):
    """What breaks when the first release has `change` at `path`: a value, a function or REMOVE."""
    old = RELEASES["1.0.0"]["surface"]
    new = copy.deepcopy(old)
    holder, key = reduce(lambda part, step: part[step], path[:-1], new), path[-1]
    if change is REMOVE:
        del holder[key]
    else:
        holder[key] = change(holder[key]) if callable(change) else change
    assert new != old
    return breaks(old, new)


def test_this_version_is_recorded():
    assert version("onus-solo") in RELEASES, "run `make surface`"


@pytest.mark.parametrize("release", RELEASES)
def test_nothing_of_a_release_is_broken(release):
    assert breaks(RELEASES[release]["surface"], surface()) == []


@pytest.mark.parametrize(
    ("path", "change", "said"),
    [
        (TURN, REMOVE, "route POST /v1/turn is gone"),
        ((*TURN, "id"), "turn", "id play_turn is gone"),
        ((*TURN, "answers", "409"), REMOVE, "status 409 is gone"),
        ((*TURN, "answers", "422", "problems", 0), REMOVE, "problem impossible-request is gone"),
        ((*TURN, "answers", "200", "content", "text/plain"), REMOVE, "as text/plain is gone"),
        ((*TURN, "answers", "429", "headers"), [], "header Retry-After is gone"),
        ((*TURN, "body", "application/msgpack"), REMOVE, "body as application/msgpack is gone"),
        ((*TURN, "parameters", "header Prefer", "required"), True, "Prefer is now required"),
        (("schemas", "Stance"), REMOVE, "type Stance is gone"),
        (field("Unit", "morale"), REMOVE, "Unit: field morale is gone"),
        (field("Unit", "morale", "default"), "8", "the default is no longer 7"),
        (field("Unit", "life", "maximum"), 99, "Unit.life: maximum is narrower"),
        (field("Unit", "life", "minimum"), 2, "Unit.life: minimum is narrower"),
        (field("Unit", "name", "pattern"), "^[a-z]*$", "Unit.name: pattern is narrower"),
        (field("Unit", "name", "enum"), ["Velites"], "Unit.name: enum is narrower"),
        (field("Unit", "move", "type"), "integer", "Unit.move: type number is gone"),
        (field("Unit", "kind", "enum", 0), REMOVE, "Unit.kind: enum is narrower"),
        (field("Position", "x", "minimum"), 0, "Position.x: minimum is narrower"),
        (field("State", "seed", "anyOf", 1), REMOVE, "State.seed"),
        (field("Rolls", "stance", "items", "maximum"), 5, "Rolls.stance[]: maximum is narrower"),
        (("schemas", "Unit", "required"), lambda was: [*was, "name"], "name is now required"),
        (field("Activation", "target"), REMOVE, "Activation: field target is gone"),
        (field("Activation", "action", "known", 0), REMOVE, "keyword charge is gone"),
        (field("Fight", "margin", "type"), "number", "Fight.margin: type integer is gone"),
        (field("Fight", "margin"), lambda was: {"anyOf": [was, {"type": "null"}]}, "Fight.margin"),
        (("schemas", "TurnAnswer", "required"), ["turn"], "TurnAnswer.state may be missing"),
        (("commands", "onus-solo turn"), REMOVE, "command onus-solo turn is gone"),
        (("commands", "onus-solo serve", "--port"), REMOVE, "flag --port is gone"),
        (("commands", "onus-solo serve", "--key"), {"required": True}, "--key is now required"),
        (("commands", "onus-solo turn", "--lang", "choices"), ["en"], "choice es is gone"),
        (("names", "setting", 0), REMOVE, "setting ONUS_ALLOWED_HOSTS is gone"),
        (("names", "default", 0), "ONUS_HOST=0.0.0.0", "default ONUS_HOST=127.0.0.1 is gone"),
        (("names", "rule id", 0), REMOVE, "rule id "),
        (("exports", "play_turn"), REMOVE, "export play_turn is gone"),
        (("exports", "play_turn", "parameters", "request", "position"), 1, "request has moved"),
        (("exports", "InputNeeded", "bases"), ["Exception"], "base OnusError is gone"),
    ],
)
def test_a_planted_break_is_found(path, change, said):
    assert any(said in fault for fault in planted(path, change))


@pytest.mark.parametrize(
    ("path", "change"),
    [
        (("operations", "GET /v1/terrain"), {}),
        ((*TURN, "answers", "418"), {}),
        ((*TURN, "parameters", "header X-New"), OPTIONAL),
        (field("Unit", "veteran"), {"type": "boolean"}),
        (field("Unit", "life", "maximum"), 1000),
        (field("Unit", "life", "type"), "number"),
        (field("Unit", "id", "pattern"), REMOVE),
        (field("Unit", "kind", "enum"), lambda was: [*was, "chariot"]),
        (field("Unit", "life"), lambda was: {"anyOf": [{"type": "string"}, was]}),
        (("schemas", "Unit", "required", 0), REMOVE),
        (field("Activation", "path"), {"type": "array"}),
        (field("Activation", "action", "known"), lambda was: [*was, "rest"]),
        (("schemas", "TurnAnswer", "required"), lambda was: [*was, "summary"]),
        (("commands", "onus-solo turn", "--quiet"), OPTIONAL),
        (("names", "rule id"), lambda was: [*was, "move.rest"]),
        (("exports", "play_turn", "parameters", "verbose"), OPTIONAL),
    ],
)
def test_a_planted_addition_passes(path, change):
    assert planted(path, change) == []
