import json
import re

import jsonschema_rs
import pytest

from onus_solo.api.app import SESSIONS, STATELESS
from onus_solo.api.openapi.document import as_text
from tests.api.bodies import EXAMPLES
from tests.support.server import ROOT

TEXT = (ROOT / "openapi" / "openapi.json").read_text(encoding="utf-8")
DOCUMENT = json.loads(TEXT)
SCHEMAS = DOCUMENT["components"]["schemas"]
OPERATIONS = {
    operation["operationId"]: (method, path, operation)
    for path, item in DOCUMENT["paths"].items()
    for method, operation in item.items()
}


def reached(part):
    """The component schemas that a part of the document leads to."""
    found, waiting = {}, [part]
    while waiting:
        for name in re.findall(r'"#/components/schemas/(\w+)"', json.dumps(waiting.pop())):
            if name not in found:
                found[name] = SCHEMAS[name]
                waiting.append(SCHEMAS[name])
    return found


def validate(value, schema):
    jsonschema_rs.validate({**schema, "components": DOCUMENT["components"]}, value)


def test_the_file_is_not_stale():
    is_current = as_text((*STATELESS, *SESSIONS)) == TEXT
    assert is_current, "run `make openapi`"


def test_the_server_gives_the_same_document(client):
    assert client.get("/openapi.json").json() == DOCUMENT


def test_requests_refuse_unknown_fields():
    bodies = [o.get("requestBody") for name, (*_, o) in OPERATIONS.items()]
    schemas = reached(bodies)
    # An import holds old answers, which a later release may have added to.
    lax = {name for name, schema in schemas.items() if "additionalProperties" not in schema}
    assert all(name.endswith("In") for name in lax)
    assert not lax & reached(OPERATIONS["set_up_battle"][2]["requestBody"]).keys()
    assert SCHEMAS["Unit"]["properties"]["life"]["minimum"] == 1
    assert SCHEMAS["Rolls"]["properties"]["stance"]["items"]["maximum"] == 6


def test_answers_may_grow():
    schemas = reached([operation["responses"] for *_, operation in OPERATIONS.values()])
    assert {"BoardOut", "StateOut", "Activation", "Problem"} <= schemas.keys()
    closed = r'"enum":|"const":|"additionalProperties": false|"null"'
    assert [name for name, schema in schemas.items() if re.search(closed, json.dumps(schema))] == []


def test_no_answer_of_a_session_but_the_export_has_room_for_a_secret():
    """A session's answers take their fields from the stateless ones, new fields included."""
    shown = [o for o in SESSIONS if o.id != "export_session"]
    schemas = reached([OPERATIONS[o.id][2]["responses"][str(o.status)] for o in shown])
    assert {"SessionTurn", "SessionView", "History"} <= schemas.keys()
    assert not {"StateOut", "CardOut"} & schemas.keys()
    fields = {field for schema in schemas.values() for field in schema["properties"]}
    assert not {"state", "seed", "hand", "deck", "discard", "memo"} & fields


def test_what_is_always_sent_is_required():
    turn = set(SCHEMAS["TurnAnswer"]["required"])
    assert {"turn", "orders", "activations", "warnings", "state"} <= turn
    assert not {"stance", "board", "outcome"} & turn
    assert {"wounds", "status"} <= set(SCHEMAS["UnitOut"]["required"])
    assert SCHEMAS["DecisionRequest"]["required"] == ["board"]


def test_everything_is_described():
    assert all(operation["summary"] for *_, operation in OPERATIONS.values())
    assert len(OPERATIONS) == len(STATELESS) + len(SESSIONS)
    assert [name for name, schema in SCHEMAS.items() if not schema.get("description")] == []
    bare = [
        f"{name}.{field}"
        for name, schema in SCHEMAS.items()
        for field, about in schema["properties"].items()
        if not re.search(r'"description"|"\$ref"', json.dumps(about))
    ]
    assert bare == []


STEPS_BEFORE = {
    "undo_step": ("turn",),
    "redo_step": ("turn", "undo"),
    "replan_turn": ("guide",),
    "settle_combat": ("guide",),
}


@pytest.mark.parametrize(
    "name", [name for name, (*_, o) in OPERATIONS.items() if "requestBody" in o]
)
def test_every_example_is_valid_and_runs(client, name):
    method, path, operation = OPERATIONS[name]
    media_type, content = next(iter(operation["requestBody"]["content"].items()))
    assert content["examples"]
    for example in content["examples"].values():
        validate(example["value"], content["schema"])
        url, headers = path, {"Content-Type": media_type, "Prefer": "handling=strict"}
        if "{id}" in path:
            game = client.post("/v1/sessions", json=first_example("create_session"))
            game_id = game.json()["id"]
            url = path.format(id=game_id, unit="a1")
            for step in STEPS_BEFORE.get(name, ()):
                game = client.post(f"/v1/sessions/{game_id}/{step}")
            headers["If-Match"] = game.headers["etag"]
        body = json.dumps(example["value"]) if "json" in media_type else example["value"]
        response = client.request(method, url, content=body, headers=headers)
        assert response.is_success, response.text
        documented = operation["responses"][str(response.status_code)]["content"]
        if "application/json" not in documented:
            assert response.headers["content-type"].partition(";")[0] in documented
            continue
        assert not response.json().get("warnings")
        validate(response.json(), documented["application/json"]["schema"])


def first_example(name):
    examples = OPERATIONS[name][2]["requestBody"]["content"]["application/json"]["examples"]
    return next(iter(examples.values()))["value"]


@pytest.mark.parametrize("file", sorted(EXAMPLES.glob("*.json")), ids=lambda file: file.name)
def test_the_example_files_are_valid_and_their_answers_can_be_sent_back(client, file):
    body = json.loads(file.read_bytes())
    validate(body, SCHEMAS["DecisionRequest"])
    answer = client.post("/v1/turn", json=body | {"include": ["board", "trace"]}).json()
    validate(answer, SCHEMAS["TurnAnswer"])
    validate({"board": answer["board"], "state": answer["state"]}, SCHEMAS["DecisionRequest"])


def test_the_manual_lists_every_route_and_problem():
    manual = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [o.path for o in STATELESS if f"{o.method} {o.path}`" not in manual] == []
    assert [name for name in DOCUMENT["components"]["examples"] if f"`{name}`" not in manual] == []


def test_every_link_names_an_operation_and_its_parameters():
    links = [
        link
        for *_, operation in OPERATIONS.values()
        for response in operation["responses"].values()
        for link in response.get("links", {}).values()
    ]
    assert links
    for link in links:
        _, path, target = OPERATIONS[link["operationId"]]
        given = {name.removeprefix("header.") for name in link["parameters"]}
        assert set(re.findall(r"\{(\w+)\}", path)) <= given
        assert given <= {parameter["name"] for parameter in target["parameters"]}
