"""The log's lines, from the request's own logger and from `logging`."""

import json
import logging
import re

import pytest

from onus_solo.api.server import logs
from onus_solo.api.settings import Settings

GAME = "the-id-of-some-game"
HOSTILE = 'a\n12:00:00 error forged\r\x1b[2J\x9b\u202e\u2028\x7f\ud800"ñ'


@pytest.fixture(autouse=True)
def request_in_hand():
    # A unit's id is a path parameter too, and a user may make it look like part of a line.
    token = logs.current.set(({"path_params": {"id": GAME, "unit": '","level":"error",'}}, "r1"))
    yield
    logs.current.reset(token)


def failure_line(log_format, text):
    options = logs.configuration(Settings(log_format=log_format))["formatters"]["line"]
    failure = (ValueError, ValueError(text), None)
    record = logging.LogRecord("uvicorn.error", logging.ERROR, "", 0, "in %s", (text,), failure)
    return options.pop("()")(**options).format(record)


@pytest.mark.parametrize(
    ("log_format", "line"),
    [
        (
            "json",
            r'\{"time":"\d{4}-\d\d-\d\dT[\d:.]+Z","level":"info","message":"request",'
            r'"method":"GET","ms":0\.5,"request_id":"r1"\}\n',
        ),
        ("text", r"\d\d:\d\d:\d\d info request method=GET ms=0\.5 request_id=r1\n"),
    ],
)
def test_a_requests_line_is_as_in_the_first_release(capsys, log_format, line):
    log = logs.request_log(Settings(log_format=log_format))
    log.log(logging.DEBUG, "request")
    log.log(logging.INFO, "request", method="GET", ms=0.5)
    assert re.fullmatch(line, capsys.readouterr().err)


def test_in_json_users_text_stays_a_value_and_the_game_is_taken_out():
    line = failure_line("json", HOSTILE + GAME)
    assert line.isascii()
    assert line.isprintable()
    entry = json.loads(line)
    assert list(entry) == ["time", "level", "message", "exception", "request_id"]
    assert entry["message"] == f"in {HOSTILE}[id]"
    assert entry["exception"] == f"ValueError: {HOSTILE}[id]"


def test_on_a_terminal_it_starts_no_line_and_gives_no_command():
    first, *traceback = failure_line("text", HOSTILE + GAME).split("\n")
    assert first.endswith('"ñ[id] request_id=r1')
    assert len(traceback) == 2
    assert all(line.startswith("    ") for line in traceback)
    assert all(line.isprintable() and GAME not in line for line in (first, *traceback))


def test_a_log_that_cannot_be_written_fails_no_request(monkeypatch):
    tried = []

    class FullDisk:
        def write(self, line):
            tried.append(line)
            raise OSError("No space left on device")

    monkeypatch.setattr("sys.stderr", FullDisk())
    logs.request_log(Settings(log_format="json")).info("request")
    assert len(tried) == 1
