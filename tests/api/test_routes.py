import json
import socket
from xml.etree import ElementTree

import msgspec
import pytest

from onus_solo import engine
from onus_solo.api.work.workload import MOST_UNITS_INLINE
from onus_solo.model.requests import Request
from onus_solo.reading.body import MAX_BODY
from tests.api.bodies import armies, clash, problem

MSGPACK = "application/msgpack"


@pytest.mark.parametrize(("body", "large"), [(clash(), False), (armies(40), True)])
def test_a_turn_is_the_engines_bytes_wherever_it_is_computed(client, body, large):
    request = msgspec.convert(body, Request)
    assert (request.units_to_expect > MOST_UNITS_INLINE) is large
    response = client.post("/v1/turn", json=body)
    assert response.content == msgspec.json.encode(engine.play_turn(request))
    assert response.json()["activations"]


def test_refusals_come_back_from_a_helper_process(client):
    question = client.post("/v1/turn", json=armies(40, table={"ask": ["rolls"]}))
    assert problem(question) == (409, "input-needed")
    body = armies(40)
    body["board"]["units"][1]["id"] = "a0"
    assert problem(client.post("/v1/turn", json=body)) == (422, "impossible-request")


def test_messagepack_says_the_same_as_json(client):
    headers = {"Content-Type": MSGPACK, "Accept": MSGPACK}
    packed = client.post("/v1/turn", content=msgspec.msgpack.encode(clash()), headers=headers)
    assert packed.headers["content-type"] == MSGPACK
    assert msgspec.msgpack.decode(packed.content) == client.post("/v1/turn", json=clash()).json()


def test_text_and_svg_are_the_summary_and_the_picture_alone(client):
    whole = client.post("/v1/turn", json=clash(include=["summary", "picture"])).json()
    text = client.post("/v1/turn", json=clash(), headers={"Accept": "text/plain"})
    assert text.headers["content-type"] == "text/plain; charset=utf-8"
    assert text.text == whole["summary"].rstrip("\n") + "\n"
    assert any(line.startswith("1. ") for line in text.text.splitlines())
    picture = client.post("/v1/turn", json=clash(), headers={"Accept": "image/svg+xml"})
    assert picture.text.strip() == whole["picture"].strip()
    assert ElementTree.fromstring(picture.content).tag.endswith("svg")


def test_a_picture_of_no_positions_is_refused_clearly(client):
    body = clash()
    for unit in body["board"]["units"]:
        del unit["at"]
    response = client.post("/v1/melee", json=body, headers={"Accept": "image/svg+xml"})
    assert problem(response) == (422, "impossible-request")
    assert "positions" in response.json()["detail"]


def test_lang_outranks_accept_language(client):
    def turn(header, **parts):
        return client.post("/v1/turn", json=clash(**parts), headers={"Accept-Language": header})

    assert turn("es-ES").content == turn("en", lang="es").content != turn("en").content
    spanish = client.get("/v1/rules", headers={"Accept-Language": "es"})
    assert spanish.content != client.get("/v1/rules").content
    assert "Accept-Language" in spanish.headers["vary"]


def test_repairs_are_named_unless_strictness_is_preferred(client):
    content = json.dumps(clash()).encode("utf-16")
    clean = client.post("/v1/turn", json=clash()).json()
    repaired = client.post("/v1/turn", content=content).json()
    assert "UTF-16" in repaired["warnings"][0]["text"]
    assert repaired | {"warnings": []} == clean | {"warnings": []}
    strict = client.post("/v1/turn", content=content, headers={"Prefer": "handling=strict"})
    assert problem(strict) == (400, "unreadable")


def test_a_wrong_shape_and_an_impossible_board_are_told_apart(client):
    body = clash()
    body["board"]["units"][3]["life"] = 0
    wrong = client.post("/v1/turn", json=body)
    assert problem(wrong) == (422, "invalid-request")
    [fault] = wrong.json()["errors"]
    assert fault["pointer"] == "#/board/units/3/life"
    assert "a4" in fault["detail"]
    body = clash()
    body["board"]["units"][3]["at"]["x"] = 99
    assert problem(client.post("/v1/turn", json=body)) == (422, "impossible-request")


def test_a_question_is_answered_at_its_pointer(client):
    body = clash(table={"ask": ["rolls"], "rolls": {"stance": []}}, state={})
    question = client.post("/v1/stance", json=body)
    assert problem(question) == (409, "input-needed")
    assert question.json()["need"]["pointer"] == "#/table/rolls/stance"
    body["state"]["seed"] = question.json()["seed"]
    body["table"]["rolls"]["stance"].append(4)
    assert client.post("/v1/stance", json=body).json()["stance"]["rolls"] == [4]


@pytest.mark.parametrize("content", [b"", b"{", b"\xff\x00\xfe", b"[" * 100_000], ids=len)
def test_what_is_no_document_is_unreadable(client, content):
    assert problem(client.post("/v1/turn", content=content)) == (400, "unreadable")


@pytest.mark.parametrize("chunked", [False, True])
def test_the_body_limit_holds_to_the_byte(client, chunked):
    def post(size):
        content = json.dumps(clash()).encode().ljust(size)
        return client.post("/v1/turn", content=iter([content]) if chunked else content)

    assert post(MAX_BODY).status_code == 200
    assert problem(post(MAX_BODY + 1)) == (413, "too-large")


def test_a_huge_body_is_refused_before_its_end(server):
    head = b"POST /v1/turn HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999999\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(head + b" " * (MAX_BODY + 1))
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_routing_errors_are_problems_and_nothing_redirects(client):
    assert problem(client.get("/v1/nothing")) == (404, "not-found")
    wrong_method = client.get("/v1/turn")
    assert problem(wrong_method) == (405, "method-not-allowed")
    assert "POST" in wrong_method.headers["allow"]
    assert client.post("/v1/turn/", json=clash()).status_code == 200
    assert problem(client.post("/v1/echo", json=clash())) == (404, "not-found")


def test_a_problems_type_leads_to_its_meaning(client):
    uri = client.post("/v1/turn", json={}).json()["type"]
    assert client.get(uri).text.startswith("422 Invalid request")


def test_the_built_in_deck_can_be_sent_back_as_ones_own(client):
    own = clash(rules={"cards": client.get("/v1/cards").json()})
    assert client.post("/v1/turn", json=own).json() == client.post("/v1/turn", json=clash()).json()


@pytest.mark.parametrize("lang", ["en", "es"])
def test_the_template_imports_as_a_pool_to_set_up_from(client, lang):
    template = client.get("/v1/rosters/template.csv", headers={"Accept-Language": lang})
    assert template.headers["content-type"] == "text/csv; charset=utf-8"
    pool = client.post("/v1/rosters/import", content=template.content).json()["pool"]
    army = [unit for unit in armies(4)["board"]["units"] if unit["side"] == "player"]
    army = [unit | {"points": 100, "at": unit["at"] | {"y": 2}} for unit in army]
    set_up = client.post("/v1/setup", json={"board": {"units": army}, "pool": pool}).json()
    turn = client.post("/v1/turn", json={"board": set_up["board"], "state": set_up["state"]})
    assert turn.json()["turn"] == 1
    assert turn.json()["orders"]


def test_health(client):
    assert client.get("/health/live").json() == {"status": "ok"}
    assert client.get("/health/ready").json() == {"status": "ok", "store": "ok"}
    assert client.head("/health/live").status_code == 200
