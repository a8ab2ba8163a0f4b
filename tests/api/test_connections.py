"""The limits on how a request arrives, on uvloop and on asyncio's own loop."""

import json
import select
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPResponse

import httpx
import pytest

from onus_solo.api.server.connections import (
    ENOUGH_KIB,
    KIB,
    LINGER_KIB,
    MOST_HEAD_KIB,
    MOST_HEADERS,
    MOST_PIPELINED,
    MOST_URL_KIB,
)
from onus_solo.reading.body import MAX_BODY
from tests.api import hurried
from tests.api.bodies import armies, clash, problem
from tests.api.rigged import until
from tests.sessions.support import Game, ok
from tests.support.server import LOOPS, ROOT, running_server

MIB = KIB * KIB
GET = b"GET /health/live HTTP/1.1\r\nHost: localhost\r\n"
POST = b"POST /v1/turn HTTP/1.1\r\nHost: localhost\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"
REFUSED = b"POST /v1/nothing HTTP/1.1\r\nHost: localhost\r\n"
TURN = json.dumps(clash()).encode()


@pytest.fixture(scope="module", params=LOOPS)
def loop(request):
    return request.param


@pytest.fixture(scope="module")
def server(loop):
    with running_server(command=hurried.COMMAND, cwd=ROOT, **LOOPS[loop]) as running:
        yield running
        assert '"level":"error"' not in running.log()


class Wire(socket.socket):
    def __init__(self, server, data=b""):
        super().__init__()
        self.settimeout(15)
        self.connect(("127.0.0.1", server.port))
        self.sendall(data)

    def makefile(self, mode):
        """Unbuffered, so that reading one answer takes nothing of the next."""
        return super().makefile(mode, buffering=0)

    def answer(self):
        head = HTTPResponse(self)
        head.begin()
        body = b""
        while len(body) < int(head.headers["content-length"]):
            body += head.read(MIB)
        return httpx.Response(head.status, headers=head.getheaders(), content=body)

    def is_closed(self):
        with suppress(ConnectionError):
            return self.recv(1) == b""
        return True

    def drip(self, data):
        """Until the server speaks."""
        for byte in data:
            self.sendall(bytes([byte]))
            if select.select([self], [], [], hurried.SECONDS / 10)[0]:
                return
        raise AssertionError("the server waited for it all")


def ask(server, data):
    with Wire(server, data) as wire:
        return wire.answer()


def chunks(data, size):
    pieces = (data[at : at + size] for at in range(0, len(data), size))
    return b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in pieces) + b"0\r\n\r\n"


def test_the_loop_is_the_one_asked_for_and_holds_no_answer_back(client, loop):
    module = {"uvloop": "uvloop", "asyncio": "asyncio.unix_events"}[loop]
    assert ok(client.get("/loop")).items() >= {"module": module, "no_delay": True}.items()


def test_a_header_of_60_mib_gets_a_problem_in_the_clients_language_and_a_line_in_the_log(server):
    head = GET + b"Accept-Language: es\r\nX-Request-Id: huge\r\nAccept: "
    with Wire(server, head + b"a" * 60 * MIB + b"\r\n\r\n") as wire:
        refused = wire.answer()
        assert wire.is_closed()
    assert problem(refused) == (431, "headers-too-large")
    assert f"{MOST_HEADERS} cabeceras, en {MOST_HEAD_KIB} KiB" in refused.json()["detail"]
    assert '"status":431' in next(line for line in server.log().splitlines() if '"huge"' in line)


def head_of(size):
    return (GET + b"Cookie: ").ljust(size - 4, b"a") + b"\r\n\r\n"


def url_of(size):
    return b"GET %s HTTP/1.1\r\n\r\n" % b"/health/live?".ljust(size, b"a")


def headers_of(count):
    return GET + b"A: b\r\n" * (count - 1) + b"\r\n"


@pytest.mark.parametrize(
    ("request_of", "limit", "refusal"),
    [
        (head_of, MOST_HEAD_KIB * KIB, (431, "headers-too-large")),
        (url_of, MOST_URL_KIB * KIB, (414, "url-too-long")),
        (headers_of, MOST_HEADERS, (431, "headers-too-large")),
    ],
    ids=["head", "url", "headers"],
)
def test_a_limit_holds_exactly_and_for_each_request_anew(
    server, client, request_of, limit, refusal
):
    with Wire(server) as wire:
        for _ in range(2):
            wire.sendall(request_of(limit))
            assert wire.answer().status_code == 200
        wire.sendall(request_of(limit + 1))
        refused = wire.answer()
    assert problem(refused) == refusal
    assert client.get(refused.json()["type"]).text.startswith(str(refusal[0]))


ENDLESS = {
    "url": (b"GET /", b"a", 414),
    "header name": (GET, b"a", 431),
    "headers": (GET, b"a:\r\n", 431),
    "blank lines": (b"", b"\r\n", 431),
    "chunk extension": (CHUNKED + b"1;", b"a", 431),
    "chunk extensions": (CHUNKED, b"1;" + b"a" * 999 + b"\r\n \r\n", 431),
    "chunk size": (CHUNKED, b"0", 431),
    "trailer": (CHUNKED + b"0\r\nA: ", b"a", 431),
    "trailers": (CHUNKED + b"0\r\n", b"a:\r\n", 431),
    "no http": (b"", b"\x16\x03", 400),
    "no chunk": (CHUNKED, b"z", 400),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_what_has_no_end_is_refused_without_waiting_for_one(server, name):
    start, repeated, status = ENDLESS[name]
    assert problem(ask(server, start + repeated * (MIB // len(repeated))))[0] == status


def test_a_body_may_come_in_small_chunks(server):
    assert ask(server, CHUNKED + chunks(TURN.ljust(100 * KIB), 3)).status_code == 200


@pytest.mark.parametrize("closing", [b"", b", close"], ids=["kept", "closed"])
def test_an_offer_of_another_protocol_is_passed_over_and_the_body_is_read(server, closing):
    offer = POST + b"Connection: Upgrade, HTTP2-Settings%b\r\nUpgrade: h2c\r\n" % closing
    sized = offer + b"Content-Length: %d\r\n\r\n" % len(TURN)
    chunked = offer + b"Transfer-Encoding: chunked\r\n\r\n" + chunks(TURN, 100)
    assert ask(server, chunked).status_code == 200
    with Wire(server, sized) as wire:
        time.sleep(0.05)
        wire.sendall(TURN + (b"" if closing else sized + TURN))
        assert wire.answer().status_code == 200
        assert wire.is_closed() if closing else wire.answer().status_code == 200
    assert "pgrade" not in server.log()


def test_a_trailer_does_not_pass_for_a_header(server):
    head = b"GET /headers HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
    seen = ask(server, head + b"0\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n").json()
    assert seen["names"] == ["transfer-encoding"]


def test_pipelined_requests_are_answered_in_order_up_to_a_limit(server):
    with Wire(server, (GET + b"\r\n") * (MOST_PIPELINED + 50)) as wire:
        statuses = [wire.answer().status_code for _ in range(MOST_PIPELINED + 2)]
        assert wire.is_closed()
    assert statuses == [200] * (MOST_PIPELINED + 1) + [503]


def test_a_stream_ends_with_its_connection_though_a_request_waits_behind_it(server, client):
    stream = f"GET {Game.start(client).path}/changes HTTP/1.1\r\n\r\n".encode()
    with Wire(server, stream + GET + b"\r\n") as wire:
        assert wire.recv(12) == b"HTTP/1.1 200"
    until(lambda: ok(client.get("/loop"))["requests"] == 1, seconds=8)


def test_whatever_stalls_or_drips_is_closed(server):
    def silence():
        with Wire(server) as wire:
            return wire.is_closed()

    def late_body_then_silence():
        with Wire(server, REFUSED + b"Content-Length: 2\r\n\r\n") as wire:
            assert wire.answer().status_code == 404
            wire.sendall(b"{}")
            return wire.is_closed()

    def blank_line_then_silence():
        with Wire(server, GET + b"\r\n") as wire:
            assert wire.answer().status_code == 200
            wire.sendall(b"\r\n")
            return wire.is_closed()

    def too_slow(start, dripped=b""):
        with Wire(server, start) as wire:
            if dripped:
                wire.drip(dripped)
            return problem(wire.answer()) == (408, "too-slow") and wire.is_closed()

    with ThreadPoolExecutor(8) as pool:
        clients = {
            "nothing": pool.submit(silence),
            "a late body": pool.submit(late_body_then_silence),
            "a blank line": pool.submit(blank_line_then_silence),
            "half a head": pool.submit(too_slow, GET + b"Acce"),
            "a dripping head": pool.submit(too_slow, GET, b"a" * 150),
            "a dripping body": pool.submit(
                too_slow, POST + b"Content-Length: 99999\r\n\r\n" + b" " * 50_000, b" " * 150
            ),
        }
        assert [name for name, closed in clients.items() if not closed.result()] == []


def test_a_stream_an_idle_connection_a_steady_upload_and_a_long_decision_live_on(
    server, client, tmp_path
):
    game, piece = Game.start(client), 2 * ENOUGH_KIB * KIB
    body = TURN.ljust(12 * piece)
    with (
        ThreadPoolExecutor() as pool,
        client.stream("GET", f"{game.path}/changes") as stream,
        Wire(server, GET + b"\r\n") as idle,
        Wire(server, POST + b"Content-Length: %d\r\n\r\n" % len(body)) as upload,
    ):
        deciding = pool.submit(
            client.post, "/v1/block", json=armies(40, state={"memo": str(tmp_path)})
        )
        try:
            assert idle.answer().status_code == 200
            for at in range(0, len(body), piece):
                time.sleep(hurried.SECONDS / 6)
                upload.sendall(body[at : at + piece])
            idle.sendall(GET + b"\r\n")
        finally:
            (tmp_path / "go").touch()
        assert idle.answer().status_code == upload.answer().status_code == 200
        assert deciding.result().status_code == 200
        ok(game.post("/turn"))
        assert 'data: {"revision":2}' in stream.iter_lines()


def test_the_time_that_a_body_waits_for_the_server_is_not_held_against_it(server):
    head = b"POST /v1/turn?read-late HTTP/1.1\r\nContent-Length: %d\r\n" % MAX_BODY
    with (
        Wire(server, head + b"Expect: 100-continue\r\n\r\n") as asking,
        Wire(server, head + b"\r\n" + TURN.ljust(MAX_BODY)) as sending,
    ):
        assert asking.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        asking.sendall(TURN.ljust(MAX_BODY))
        assert asking.answer().status_code == sending.answer().status_code == 200


@pytest.mark.parametrize("closing", [b"", b"Connection: close\r\n"], ids=["kept", "closed"])
def test_a_client_that_sends_it_all_before_it_reads_gets_its_refusal(server, closing):
    head = POST + closing + b"Content-Length: %d\r\n\r\n" % (20 * MIB)
    assert problem(ask(server, head + b" " * 20 * MIB)) == (413, "too-large")


def test_a_refused_body_is_not_read_for_ever(server):
    head = REFUSED + b"Content-Length: 900000000\r\n\r\n"

    def send(wire, piece, times, pause=0):
        for _ in range(times):
            wire.sendall(piece)
            time.sleep(pause)

    with Wire(server, head) as fast, pytest.raises(ConnectionError):
        send(fast, b" " * MIB, 2 * LINGER_KIB // KIB)
    with Wire(server, head) as steady, pytest.raises(ConnectionError):
        send(steady, b" " * ENOUGH_KIB * KIB, 150, hurried.SECONDS / 10)


def test_a_connection_outlives_a_refusal_that_came_before_its_body(server):
    with Wire(server, REFUSED + b"Content-Length: 2\r\n\r\n") as wire:
        assert wire.answer().status_code == 404
        wire.sendall(b"{}" + GET + b"\r\n")
        assert wire.answer().status_code == 200


def test_connections_past_the_cap_are_closed_and_the_others_carry_on(server):
    with ExitStack() as stack:
        first = stack.enter_context(Wire(server, GET + b"\r\n"))
        assert first.answer().status_code == 200
        for _ in range(hurried.MOST_OPEN):
            last = stack.enter_context(Wire(server))
            with suppress(ConnectionError):
                last.sendall(GET + b"\r\n")
        assert last.is_closed()
        first.sendall(GET + b"\r\n")
        assert first.answer().status_code == 200


def test_a_stop_ends_the_streams_and_waits_for_no_half_sent_head(server, client):
    """Last, since it stops the server."""
    game = Game.start(client)
    with client.stream("GET", f"{game.path}/changes") as stream, Wire(server, GET):
        server.process.send_signal(signal.SIGINT)
        assert stream.read().startswith(b'data: {"revision":1}')
        until(lambda: server.process.poll() is not None)
    assert server.process.returncode == 0
