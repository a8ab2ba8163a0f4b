"""One line for each event: JSON for a collector, or plain text on a terminal."""

import json
import logging
import sys
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, Final, cast

import structlog
from litestar.types import Scope
from structlog.processors import JSONRenderer, KeyValueRenderer, TimeStamper, format_exc_info
from structlog.stdlib import ExtraAdder, ProcessorFormatter
from structlog.typing import EventDict, FilteringBoundLogger, Processor

from onus_solo.api.settings import Settings

# Shorter path parameters are no secret, and would match all over a traceback.
SECRET_LENGTH: Final = 16

# The request in hand, and its id.
current: ContextVar[tuple[Scope, str] | None] = ContextVar("request", default=None)

# It writes ASCII alone, which commands no terminal and is the same in any encoding.
_ENCODE: Final = json.JSONEncoder(separators=(",", ":"), default=repr).encode
_PAIRS: Final = KeyValueRenderer(repr_native_str=False)
# Of a record's `extra`. Uvicorn's own holds the message again, in colour.
_EXTRAS: Final = ExtraAdder(("cause", "error"))


def configuration(settings: Settings) -> dict[str, Any]:
    """For `logging.config.dictConfig`, which the server calls in each process."""
    processors = [_EXTRAS, ProcessorFormatter.remove_processors_meta, *_processors(settings)]
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"line": {"()": ProcessorFormatter, "processors": processors}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
        "loggers": {"onus_solo": {"level": settings.log_level.upper()}},
        "root": {"level": "WARNING", "handlers": ["stderr"]},
    }


def request_log(settings: Settings) -> FilteringBoundLogger:
    """Writes the same lines without `logging`, whose records would make each request dearer."""
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    wrapper = structlog.make_filtering_bound_logger(level)
    logger = structlog.wrap_logger(_Stderr(), _processors(settings), wrapper)
    return cast(FilteringBoundLogger, logger.bind())


class _Stderr:
    """With structlog's own writer, a full disk or a closed pipe would fail the request."""

    def info(self, line: str) -> None:
        with suppress(OSError):
            sys.stderr.write(line + "\n")
            sys.stderr.flush()

    debug = info


def _processors(settings: Settings) -> list[Processor]:
    chosen = settings.log_format
    if chosen == "json" or (chosen == "auto" and not sys.stderr.isatty()):
        return [TimeStamper("iso"), format_exc_info, _entry, JSONRenderer(_json)]
    return [TimeStamper("%H:%M:%S", utc=False), format_exc_info, _entry, _text]


def _entry(_: object, level: str, event: EventDict) -> EventDict:
    """Names and orders the fields, adds the request's id, and takes out its game's id."""
    entry = {"time": event.pop("timestamp"), "level": level, "message": event.pop("event"), **event}
    if request := current.get():
        scope, entry["request_id"] = request
        for secret in scope.get("path_params", {}).values():
            if len(secret) >= SECRET_LENGTH:
                for name, value in entry.items():
                    if isinstance(value, str) and secret in value:
                        entry[name] = value.replace(secret, "[id]")
    return entry


def _json(entry: EventDict, **_: object) -> str:
    return _ENCODE(entry)


def _text(logger: object, level: str, entry: EventDict) -> str:
    """A traceback is indented, so that only an event's own line starts at the margin."""
    head = f"{entry.pop('time')} {entry.pop('level')} {entry.pop('message')}"
    traceback = entry.pop("exception").split("\n") if "exception" in entry else ()
    line = f"{head} {_PAIRS(logger, level, entry)}".rstrip()
    return "\n    ".join(map(_printable, (line, *traceback)))


def _printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(mark if mark.isprintable() else ascii(mark)[1:-1] for mark in text)
