"""One line for each event: JSON for a collector, or plain text on a terminal."""

import logging
import sys
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any, Final

import msgspec
from litestar.types import Scope

from onus_solo.api.settings import Settings

# Shorter path parameters are no secret, and would match all over a traceback.
SECRET_LENGTH: Final = 16

# The request in hand, and its id.
current: ContextVar[tuple[Scope, str] | None] = ContextVar("request", default=None)


class Formatter(logging.Formatter):
    """Adds the request's id and the record's `fields`, and takes out the request's game id."""

    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        secrets: list[str] = []
        if request := current.get():
            scope, entry["request_id"] = request
            secrets = [v for v in scope.get("path_params", {}).values() if len(v) >= SECRET_LENGTH]
        line = _json(entry) if self._as_json else _text(entry)
        for secret in secrets:
            line = line.replace(secret, "[id]")
        return line


def _json(entry: dict[str, Any]) -> str:
    return msgspec.json.encode(entry).decode()


def _text(entry: dict[str, Any]) -> str:
    head = f"{entry.pop('time').astimezone():%H:%M:%S} {entry.pop('level')} {entry.pop('message')}"
    exception = entry.pop("exception", None)
    line = " ".join([head, *(f"{name}={value}" for name, value in entry.items())])
    return f"{line}\n{exception}" if exception else line


def configuration(settings: Settings) -> dict[str, Any]:
    """For `logging.config.dictConfig`, which the server calls in each process."""
    chosen = settings.log_format
    as_json = chosen == "json" or (chosen == "auto" and not sys.stderr.isatty())
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"line": {"()": Formatter, "as_json": as_json}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
        "loggers": {"onus_solo": {"level": settings.log_level.upper()}},
        "root": {"level": "WARNING", "handlers": ["stderr"]},
    }
