"""Real stores to test on, and a game to play over HTTP."""

import asyncio
import base64
import contextlib
import json
import secrets
import signal
import sqlite3
import subprocess
import time
from pathlib import Path

import redis
import yaml

from onus_solo.sessions.redis import RedisStore
from onus_solo.sessions.sqlite import SqliteStore
from onus_solo.sessions.sqlite_files import FILE_NAME
from onus_solo.sessions.store import Write
from tests.support.programs import program
from tests.support.server import ROOT, free_port

COMPOSE = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())
CLASH = json.loads((ROOT / "openapi/examples/clash.json").read_text())["board"]
UNPLACED = {"units": [{k: v for k, v in unit.items() if k != "at"} for unit in CLASH["units"]]}
COMBAT = {"unit": "a3", "enemy": "p2", "role": "defender"}
WITH_A_BOARD = ("board", "engaged", "destroyed", "score")
RESERVE = CLASH["units"][-1] | {"id": "r1", "at": {"x": 21, "y": 9, "facing": 0}}
LATER = int(time.time()) + 86_400
ALL = range(10_000)
PAGE = 4096


class Redis:
    """A `redis-server` of our own, set up as `deploy/` sets it up."""

    def __init__(self, folder, *options):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.settings = {"ONUS_REDIS_URL": self.url}
        self.client = redis.Redis.from_url(self.url, socket_timeout=10)
        self._command = [
            program("redis-server"),
            *COMPOSE["services"]["redis"]["command"][1:],
            *("--bind", "127.0.0.1", "--port", str(self.port), "--dir", str(folder), *options),
        ]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self.client.close()

    def start(self):
        self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        for _ in range(1000):
            with contextlib.suppress(redis.ConnectionError):
                self.client.ping()
                return
            time.sleep(0.02)
        self.kill()
        raise RuntimeError("redis-server did not start")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def store(self):
        return RedisStore(self.url)

    @contextlib.contextmanager
    def stopped(self):
        self.kill()
        try:
            yield
        finally:
            self.start()

    @contextlib.contextmanager
    def hung(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    @contextlib.contextmanager
    def full(self):
        self.client.config_set("maxmemory", 1)
        try:
            yield
        finally:
            self.client.config_set("maxmemory", "512mb")

    def restore(self, dump):
        """Each key's fields, in base64."""
        for key, fields in dump.items():
            self.client.hset(key, mapping={n: base64.b64decode(v) for n, v in fields.items()})

    def rewrite(self, game_id, part, change):
        key, name = f"onus:game:{game_id}", {"head": "head", "step": "step:0"}[part]
        self.client.hset(key, name, change(self.client.hget(key, name)))


class Sqlite:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.settings = {"ONUS_DATA_DIR": folder}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def store(self):
        return SqliteStore(self.folder)

    def connect(self):
        db = sqlite3.connect(self.folder / FILE_NAME, isolation_level=None, timeout=10)
        return contextlib.closing(db)

    @contextlib.contextmanager
    def hung(self):
        with self.connect() as db:
            db.execute("BEGIN EXCLUSIVE")
            yield

    def ids(self):
        """Of every game of which anything is in the file."""
        with self.connect() as db:
            rows = db.execute("""
                SELECT id FROM games UNION SELECT id FROM discarded
                UNION SELECT game FROM steps UNION SELECT game FROM receipts
            """)
            return {game_id for (game_id,) in rows}

    def zero_page(self, number):
        """SQLite counts them from 1."""
        with (self.folder / FILE_NAME).open("r+b") as file:
            file.seek((number - 1) * PAGE)
            file.write(bytes(PAGE))

    def zero_the_page_with(self, mark):
        self.zero_page((self.folder / FILE_NAME).read_bytes().index(mark) // PAGE + 1)

    def restore(self, dump):
        """As SQL. However old its games are, none has expired."""
        with self.connect() as db:
            db.executescript(dump)
            db.execute("UPDATE games SET expires_at = 9e9")

    def rewrite(self, game_id, part, change):
        table, where = {
            "head": ("games", "id = ?"),
            "step": ("steps", "game = ? AND position = 0"),
        }[part]
        with self.connect() as db:
            (old,) = db.execute(f"SELECT {part} FROM {table} WHERE {where}", [game_id]).fetchone()
            db.execute(f"UPDATE {table} SET {part} = ? WHERE {where}", [change(old), game_id])


BACKENDS = {"sqlite": Sqlite, "redis": Redis}


async def created(store, *steps, head=b"head", until=LATER, cap=10_000):
    game = secrets.token_hex(16)
    return await store.create(game, 1, head, list(steps), until=until, cap=cap) and game


def write(position=0, length=1, receipt=None, mark=b"new"):
    return Write(head=mark, position=position, step=mark, length=length, receipt=receipt)


async def soon(condition):
    """Waits for what a store does by itself."""
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


def ok(response):
    assert response.is_success, response.text
    return response.json()


def less(answer, *names):
    return {name: value for name, value in answer.items() if name not in names}


def refusal(response):
    """The status, and the last segment of the problem's type."""
    assert response.is_error, response.text
    return response.status_code, response.json()["type"].rpartition("/")[2]


def pointers(response):
    assert response.status_code == 422, response.text
    return [fault["pointer"] for fault in response.json()["errors"]]


class Game:
    """One session. Keywords are headers: `If_Match=...`."""

    def __init__(self, client, game_id):
        self.client, self.id, self.path = client, game_id, f"/v1/sessions/{game_id}"

    @classmethod
    def start(cls, client, board=CLASH, seed="trebia", **parts):
        body = {"board": board, "state": {"seed": seed}} | parts
        return cls(client, ok(client.post("/v1/sessions", json=body))["id"])

    @classmethod
    def restore(cls, client, export):
        return cls(client, ok(client.post("/v1/sessions/import", json=export))["id"])

    def send(self, method, route="", body=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return self.client.request(method, self.path + route, json=body, headers=headers)

    def post(self, route, body=None, **headers):
        return self.send("POST", route, body, **headers)

    def patch(self, unit, changes, **headers):
        return self.send("PATCH", f"/units/{unit}", changes, **headers)

    def view(self):
        return ok(self.send("GET"))

    def history(self):
        return ok(self.send("GET", "/history"))["steps"]

    def export(self):
        return ok(self.send("GET", "/export"))

    def unit(self, unit_id):
        return next(unit for unit in self.view()["board"]["units"] if unit["id"] == unit_id)
