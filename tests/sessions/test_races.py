"""Many clients, two server processes, and `kill -9`. TEST_KILLS=50 is the full run."""

import itertools
import os
import random
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import msgspec
import pytest

from onus_solo import engine
from onus_solo.model.requests import Request
from tests.sessions.support import CLASH, Game, Redis, ok, refusal
from tests.support.server import running_server

CLIENTS = 50
KILLS = int(os.environ.get("TEST_KILLS", "2"))
PATIENCE_SECONDS = 60


@pytest.fixture(scope="module")
def clients(backend, server):
    with running_server(**backend.settings) as second, server.client() as a, second.client() as b:
        yield a, b


def write(game, name, is_turn, **headers):
    return game.post("/turn", **headers) if is_turn else game.patch("p1", {"name": name}, **headers)


def check_against(game, acknowledged):
    """`acknowledged` has a name and an answer for each write. They are the game, in their order."""
    acknowledged = sorted(acknowledged, key=lambda each: each[1]["revision"])
    revisions = list(range(2, len(acknowledged) + 2))
    assert [answer["revision"] for _, answer in acknowledged] == revisions
    replay = msgspec.convert({"board": CLASH, "state": {"seed": "trebia"}}, Request)
    replay.include, replay.lang = ["board"], "en"
    for (name, answer), entry in zip(acknowledged, game.history()[1:], strict=True):
        if entry["kind"] == "turn":
            assert entry["decision"]["turn"] == answer
            turn = engine.play_turn(replay)
            replay.board, replay.state = turn.board, turn.state
        else:
            assert [unit["name"] for unit in entry["units"]] == [name]
            next(unit for unit in replay.board.units if unit.id == "p1").name = name
    export = game.export()
    assert export["revision"] == len(acknowledged) + 1
    whole = msgspec.json.decode(msgspec.json.encode(replay))
    assert (export["board"], export["state"]) == (whole["board"], whole["state"])  # no half turn


def race(clients, game_id, act):
    barrier = threading.Barrier(CLIENTS)

    def client(number):
        barrier.wait()
        return act(Game(clients[number % 2], game_id), number)

    with ThreadPoolExecutor(CLIENTS) as pool:
        return list(pool.map(client, range(CLIENTS)))


def test_every_acknowledged_write_of_a_race_is_there_once(clients, game):
    def act(same, number):
        names = [f"{number}/{n}" for n in range(4)]
        return [(name, write(same, name, n == number % 4)) for n, name in enumerate(names)]

    sent = list(itertools.chain(*race(clients, game.id, act)))
    assert {refusal(reply) for _, reply in sent if reply.is_error} <= {(409, "write-conflict")}
    acknowledged = [(name, reply.json()) for name, reply in sent if reply.is_success]
    assert len(acknowledged) > len(sent) / 2
    check_against(game, acknowledged)


def test_of_those_who_saw_one_revision_one_wins(clients, game):
    replies = race(clients, game.id, lambda same, _: same.post("/turn", If_Match='"1"'))
    assert sorted(reply.status_code for reply in replies) == [200] + [412] * (CLIENTS - 1)


def test_one_key_sent_by_all_plays_once(clients, game):
    replies = race(clients, game.id, lambda same, _: same.post("/turn", Idempotency_Key="tap"))
    assert len({reply.content for reply in replies}) == 1
    check_against(game, [("", ok(replies[0]))])


def test_racing_undos_each_take_back_one_step(clients, game):
    for n in range(CLIENTS // 2):
        ok(game.patch("p1", {"name": str(n)}))
    replies = race(clients, game.id, lambda same, _: same.post("/undo"))
    refused = {refusal(reply)[1] for reply in replies if reply.is_error}
    assert refused <= {"nothing-to-undo", "write-conflict"}
    assert sum(reply.is_success for reply in replies) == CLIENTS // 2
    assert game.unit("p1")["name"] == "Velites"


def test_a_retry_after_a_lost_reply_plays_once(server, clients, game):
    lines = (f"POST {game.path}/turn HTTP/1.1", "Host: localhost", "Idempotency-Key: tap", "", "")
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall("\r\n".join(lines).encode())
        assert connection.recv(12) == b"HTTP/1.1 200"
    retry = Game(clients[1], game.id).post("/turn", Idempotency_Key="tap")
    assert retry.headers["Idempotent-Replayed"] == "true"
    check_against(game, [("", ok(retry))])


class Storm:
    """Clients that write without a pause, and retry with the same key until they are answered."""

    def __init__(self, urls, game_id):
        self.urls, self.game_id, self.over = urls, game_id, False
        self.acknowledged, self.retries, self.replays = [], [], []

    def client(self, number):
        with httpx.Client(trust_env=False, timeout=PATIENCE_SECONDS) as http:
            for n in range(1000 * KILLS):
                if self.over:
                    return
                game, name = Game(http, self.game_id), f"{number}/{n}"
                self.acknowledged.append((game.id, name, self._insist(game, name, n % 2)))

    def _insist(self, game, name, is_turn):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            game.client.base_url = random.choice(self.urls)
            try:
                reply = write(game, name, is_turn, Idempotency_Key=name)
                if reply.status_code not in (409, 503):
                    if "Idempotent-Replayed" in reply.headers:
                        self.replays.append(name)
                    return ok(reply)
            except httpx.TransportError:
                pass
            self.retries.append(name)
            time.sleep(0.1)
        raise TimeoutError(name)


def test_kill_9_under_load_loses_nothing_and_repeats_nothing(backend, client):
    games = [Game.start(client) for _ in range(KILLS)]
    with ExitStack() as stack, ThreadPoolExecutor(8) as pool:
        servers = [stack.enter_context(running_server(**backend.settings)) for _ in range(2)]
        storm = Storm([server.url for server in servers], games[0].id)
        writers = [pool.submit(storm.client, number) for number in range(8)]
        try:
            for n, game in enumerate(games):
                storm.game_id = game.id
                time.sleep(random.uniform(0.05, 0.4))
                victim = servers[n % 2]
                if isinstance(backend, Redis) and n % 3 == 1:
                    backend.kill()
                    victim.kill()
                    backend.start()
                victim.kill()
                restarted = running_server(**backend.settings, ONUS_PORT=victim.port)
                servers[n % 2] = stack.enter_context(restarted)
        finally:
            storm.over = True
        for writer in writers:
            writer.result()
    assert storm.retries
    for game in games:
        check_against(game, [each[1:] for each in storm.acknowledged if each[0] == game.id])
    writes, replays = len(storm.acknowledged), len(storm.replays)
    print(f"{KILLS} kills, {writes} writes, {replays} made but their first reply lost")
