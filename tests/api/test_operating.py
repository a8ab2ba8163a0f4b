"""Logs, metrics, large boards and stopping."""

import json
import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import msgspec
import pytest
from prometheus_client.parser import text_string_to_metric_families

from onus_solo import engine
from onus_solo.api.work.helpers import MOST_IN_HAND
from onus_solo.api.work.workload import MOST_UNITS_INLINE, MOST_WORK_INLINE
from tests.api import rigged
from tests.api.bodies import armies, clash, problem
from tests.api.rigged import until
from tests.bench import boards
from tests.support.server import ROOT, running_server

KEY = "a-secret-key"


def rigged_server(**env):
    return running_server(command=rigged.COMMAND, cwd=ROOT, **env)


@pytest.fixture(scope="module")
def server():
    with rigged_server(ONUS_API_KEYS=KEY) as running:
        yield running


@pytest.fixture
def client(server):
    with server.client(headers={"Authorization": f"Bearer {KEY}"}) as opened:
        yield opened


def entries(server, response):
    lines = map(json.loads, server.log().splitlines())
    return [line for line in lines if line.get("request_id") == response.headers["x-request-id"]]


def block(client, folder):
    return client.post("/v1/block", json=armies(40, state={"memo": str(folder)}))


def blocked_pids(folder):
    return {int(file.stem) for file in folder.glob("*.pid")}


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    # An orphan stays a zombie where nothing reaps it, as in some containers.
    status = Path(f"/proc/{pid}/status")
    return not (status.exists() and "zombie" in status.read_text())


def test_a_request_is_logged_by_its_route_without_its_secrets(server, client):
    game = client.post("/v1/sessions", json={"board": clash()["board"]}).json()["id"]
    [entry] = entries(server, client.get(f"/v1/sessions/{game}?key={KEY}"))
    assert (entry["method"], entry["status"]) == ("GET", 200)
    assert entry["route"].startswith("/v1/sessions/{")
    client.get(f"/v1/sessions/{game}/nothing")
    client.put(f"/v1/sessions/{game}")
    for text in (server.log(), client.get("/metrics").text):
        assert game not in text
        assert KEY not in text


def test_a_failure_is_a_problem_and_its_cause_is_logged_without_the_id(server, client):
    response = client.get("/v1/fail/the-id-of-some-game")
    assert problem(response) == (500, "internal-error")
    assert "KeyError" not in response.text
    cause, request = entries(server, response)
    assert cause["exception"].endswith("KeyError: '[id]'")
    assert request["status"] == 500


def test_a_tidy_request_id_is_kept_and_another_replaced(client):
    def answered(sent):
        return client.get("/pid", headers={"X-Request-Id": sent}).headers["x-request-id"]

    assert answered("trace-7") == "trace-7"
    assert answered('" level=error').isalnum()
    assert answered("") != answered("")


def test_metrics_add_up_over_workers_and_their_labels_are_bounded():
    with rigged_server(ONUS_WORKERS=2) as server, rigged.on_each_worker(server) as clients:
        for n, client in enumerate(clients * 3):
            client.get("/v1/cards")
            client.request("PROPFIND", f"/path{n}")
        for client in clients:
            families = text_string_to_metric_families(client.get("/metrics").text)
            samples = {
                (sample.name, *sorted(sample.labels.values())): sample.value
                for family in families
                for sample in family.samples
            }
            assert samples["onus_requests_total", "/v1/cards", "200", "GET"] == 6
            assert samples["onus_request_duration_seconds_count", "/v1/cards", "GET"] == 6
            assert samples["onus_requests_total", "404", "OTHER", "unrouted"] == 6


def test_large_boards_hold_up_nobody_and_too_many_are_turned_away(client, tmp_path):
    with ThreadPoolExecutor(MOST_IN_HAND + 1) as pool:
        calls = [pool.submit(block, client, tmp_path) for _ in range(MOST_IN_HAND + 1)]
        turned_away = next(as_completed(calls)).result()
        assert problem(turned_away) == (503, "busy")
        assert turned_away.headers["retry-after"]
        until(lambda: blocked_pids(tmp_path))
        assert client.get("/health/live").status_code == 200
        assert client.post("/v1/turn", json=clash()).status_code == 200
        (tmp_path / "go").touch()
        assert sum(call.result().status_code == 200 for call in calls) == MOST_IN_HAND


@pytest.fixture
def small_but_hard():
    body = boards.worst("blocks", "worn shooters", a_side=24)
    assert boards.request(body).units_to_expect <= MOST_UNITS_INLINE
    with pytest.raises(engine.OverBudget):
        engine.play_turn(boards.request(body), most_work=MOST_WORK_INLINE)
    return body


def play_then_block(client, body, folder):
    body = body | {"state": body["state"] | {"memo": str(folder)}}
    return client.post("/v1/play-then-block", json=body).json()["pid"]


@pytest.mark.parametrize("a_side", [12, 30])
def test_an_ordinary_board_is_played_by_the_worker_itself(client, tmp_path, a_side):
    (tmp_path / "go").touch()
    worker = client.get("/pid").json()["pid"]
    assert play_then_block(client, boards.mid_battle(0, a_side), tmp_path) == worker


def test_a_small_board_that_is_much_work_holds_up_nobody(client, tmp_path, small_but_hard):
    with ThreadPoolExecutor() as pool:
        call = pool.submit(play_then_block, client, small_but_hard, tmp_path)
        [helper] = until(lambda: blocked_pids(tmp_path))
        try:
            assert client.get("/pid").json()["pid"] != helper
            assert client.post("/v1/turn", json=clash()).status_code == 200
        finally:
            (tmp_path / "go").touch()
        assert call.result() == helper


@pytest.mark.parametrize("is_seeded", [True, False])
def test_a_turn_begun_again_in_a_helper_is_the_same_turn(client, small_but_hard, is_seeded):
    if not is_seeded:
        del small_but_hard["state"]["seed"]
    response = client.post("/v1/turn", json=small_but_hard)
    small_but_hard["state"].setdefault("seed", response.json()["state"]["seed"])
    assert response.content == msgspec.json.encode(engine.play_turn(boards.request(small_but_hard)))


def test_a_killed_helper_costs_no_request(client, tmp_path):
    with ThreadPoolExecutor() as pool:
        call = pool.submit(block, client, tmp_path)
        [helper] = until(lambda: blocked_pids(tmp_path))
        os.kill(helper, signal.SIGKILL)
        (tmp_path / "go").touch()
        assert call.result().json()["pid"] != helper


def refuses_connections(server):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", server.port)) != 0


@pytest.mark.parametrize("send", [os.kill, os.killpg], ids=["the server", "its whole group"])
def test_sigterm_finishes_the_requests_in_flight(tmp_path, send):
    body = json.dumps(clash()).encode()
    head = f"POST /v1/turn HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
    with (
        rigged_server() as server,
        server.client() as client,
        server.client() as idle,
        socket.create_connection(("127.0.0.1", server.port), timeout=30) as slow,
        ThreadPoolExecutor() as pool,
    ):
        idle.get("/health/live")
        slow.sendall(head.encode() + body[:100])
        computing = pool.submit(block, client, tmp_path)
        [helper] = until(lambda: blocked_pids(tmp_path))
        send(server.process.pid, signal.SIGTERM)
        until(lambda: refuses_connections(server))
        slow.sendall(body[100:])
        (tmp_path / "go").touch()
        assert slow.recv(100).startswith(b"HTTP/1.1 200")
        assert computing.result().json() == {"pid": helper}
        assert server.process.wait(20) == 0
        assert not is_running(helper)
        assert {json.loads(line)["level"] for line in server.log().splitlines()} == {"info"}


def test_nothing_outlives_a_killed_server(tmp_path):
    (tmp_path / "go").touch()
    with rigged_server() as server, server.client() as client:
        children = [client.get("/pid").json()["pid"], block(client, tmp_path).json()["pid"]]
        assert all(map(is_running, children))
        server.process.kill()
        until(lambda: not any(map(is_running, children)))
        assert refuses_connections(server)
