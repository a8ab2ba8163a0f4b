"""Every refusal, as an RFC 9457 problem. Errors become statuses here and nowhere else."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Final

import msgspec
from litestar.exceptions import HTTPException
from litestar.response.base import ASGIResponse

from onus_solo import errors
from onus_solo.messages import catalogue, say, speaking
from onus_solo.model.problems import Fault, InputNeededProblem, Need, Problem, SoFar

PROBLEM_JSON: Final = "application/problem+json"

log = logging.getLogger("onus_solo")


@dataclass(frozen=True, eq=False)
class ProblemType:
    """One kind of refusal. An operation that lists it documents it, and maps `raised_as` to it.

    Its title and description are in `messages/problems.toml`, under its name.
    """

    name: str
    status: int
    raised_as: type[Exception] | None = None
    headers: Mapping[str, str] = field(default_factory=dict)

    @property
    def uri(self) -> str:
        return f"/problems/{self.name}"

    @property
    def title(self) -> str:
        """In English, for the OpenAPI document, as `description` is."""
        return catalogue()[f"title.{self.name}"]["en"]

    @property
    def description(self) -> str:
        return catalogue()[f"description.{self.name}"]["en"]


class Refused(errors.OnusError):
    """A refusal that only HTTP knows of."""

    def __init__(
        self, kind: ProblemType, detail: str = "", headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(detail)
        self.kind = kind
        self.headers = headers or {}


UNREADABLE: Final = ProblemType("unreadable", 400, errors.Unreadable)
UNAUTHORIZED: Final = ProblemType("unauthorized", 401, headers={"WWW-Authenticate": "Bearer"})
FOREIGN_ORIGIN: Final = ProblemType("foreign-origin", 403)
UNKNOWN_HOST: Final = ProblemType("unknown-host", 403)
NOT_FOUND: Final = ProblemType("not-found", 404)
METHOD_NOT_ALLOWED: Final = ProblemType("method-not-allowed", 405)
TOO_SLOW: Final = ProblemType("too-slow", 408)
INPUT_NEEDED: Final = ProblemType("input-needed", 409, errors.InputNeeded)
TOO_LARGE: Final = ProblemType("too-large", 413, errors.TooLarge)
URL_TOO_LONG: Final = ProblemType("url-too-long", 414)
INVALID_REQUEST: Final = ProblemType("invalid-request", 422, errors.InvalidRequest)
IMPOSSIBLE_REQUEST: Final = ProblemType("impossible-request", 422, errors.ImpossibleRequest)
RATE_LIMITED: Final = ProblemType("rate-limited", 429, headers={"Retry-After": "1"})
HEADERS_TOO_LARGE: Final = ProblemType("headers-too-large", 431)
INTERNAL_ERROR: Final = ProblemType("internal-error", 500)
BUSY: Final = ProblemType("busy", 503, headers={"Retry-After": "2"})

OF_ARRIVAL: Final = (TOO_SLOW, URL_TOO_LONG, HEADERS_TOO_LARGE)
OF_ANY_BODY: Final = (UNREADABLE, TOO_LARGE, INVALID_REQUEST)
OF_A_DECISION: Final = (INPUT_NEEDED, IMPOSSIBLE_REQUEST, BUSY)
_OF_ROUTING: Final = {kind.status: kind for kind in (UNREADABLE, NOT_FOUND, METHOD_NOT_ALLOWED)}


def describe(error: Exception, kind: ProblemType) -> Problem:
    # The error may have been worded in a body's `lang`, which only the reader saw.
    with speaking(error.lang if isinstance(error, errors.OnusError) else None):
        parts: dict[str, Any] = {
            "type": kind.uri,
            "title": say(f"title.{kind.name}"),
            "status": kind.status,
            "detail": str(error) or say(f"description.{kind.name}"),
        }
    if isinstance(error, errors.InputNeeded):
        seed = msgspec.UNSET if error.seed == "" else error.seed
        return InputNeededProblem(**parts, seed=seed, so_far=error.so_far, need=error.need)
    if isinstance(error, errors.InvalidRequest):
        return Problem(**parts, errors=error.faults)
    return Problem(**parts)


def example_of(kind: ProblemType) -> Problem:
    with speaking("en"):
        return describe(_example_error(kind), kind)


def _example_error(kind: ProblemType) -> Exception:
    if kind is INPUT_NEEDED:
        need = Need(
            kind="roll",
            name="stance",
            pointer="#/table/rolls/stance",
            count=1,
            reply="face",
            options=[1, 2, 3, 4, 5, 6],
            text="Roll a die for the AI's stance.",
        )
        return errors.InputNeeded(need, "cannae", SoFar())
    if kind is INVALID_REQUEST:
        fault = Fault(pointer="#/board/units/3/life", detail="Velites: `life` must be 1 or more.")
        return errors.InvalidRequest([fault])
    return Refused(kind)


def kind_of(error: Exception, declared: Iterable[ProblemType] = ()) -> ProblemType | None:
    """The type for the error's nearest class; None for an error that nobody foresaw."""
    if isinstance(error, Refused):
        return error.kind
    kinds = {kind.raised_as: kind for kind in (*OF_ANY_BODY, *OF_A_DECISION, *declared)}
    return next((kinds[base] for base in type(error).__mro__ if base in kinds), None)


def problem_response(
    error: Exception, declared: Iterable[ProblemType] = (), headers: Mapping[str, str] | None = None
) -> ASGIResponse:
    if isinstance(error, HTTPException) and error.status_code in _OF_ROUTING:
        error = Refused(_OF_ROUTING[error.status_code], headers=error.headers)
    kind = kind_of(error, declared)
    if kind is None:
        log.error("unexpected error", exc_info=error)
        kind, error = INTERNAL_ERROR, Refused(INTERNAL_ERROR)
    return ASGIResponse(
        body=msgspec.json.encode(describe(error, kind)),
        status_code=kind.status,
        media_type=PROBLEM_JSON,
        headers={**(headers or {}), **kind.headers, **getattr(error, "headers", {})},
    )
