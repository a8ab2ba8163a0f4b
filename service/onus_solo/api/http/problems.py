"""Every refusal, as an RFC 9457 problem. Errors become statuses here and nowhere else."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Final

import msgspec
from litestar.exceptions import HTTPException
from litestar.response.base import ASGIResponse

from onus_solo import errors
from onus_solo.model.problems import Fault, InputNeededProblem, Need, Problem, SoFar

PROBLEM_JSON: Final = "application/problem+json"

log = logging.getLogger("onus_solo")


@dataclass(frozen=True, eq=False)
class ProblemType:
    """One kind of refusal. An operation that lists it documents it, and maps `raised_as` to it."""

    name: str
    status: int
    title: str
    description: str
    raised_as: type[Exception] | None = None
    headers: Mapping[str, str] = field(default_factory=dict)

    @property
    def uri(self) -> str:
        return f"/problems/{self.name}"


class Refused(Exception):
    """A refusal that only HTTP knows of."""

    def __init__(
        self, kind: ProblemType, detail: str = "", headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(detail or kind.description)
        self.kind = kind
        self.headers = headers or {}


UNREADABLE: Final = ProblemType(
    "unreadable", 400, "Unreadable request", "The request can't be read at all.", errors.Unreadable
)
UNAUTHORIZED: Final = ProblemType(
    "unauthorized",
    401,
    "API key needed",
    "This service needs an API key, sent as `Authorization: Bearer KEY`.",
    headers={"WWW-Authenticate": "Bearer"},
)
FOREIGN_ORIGIN: Final = ProblemType(
    "foreign-origin",
    403,
    "Foreign origin",
    "The request comes from a page whose origin is not in `ONUS_CORS_ORIGINS`.",
)
UNKNOWN_HOST: Final = ProblemType(
    "unknown-host",
    403,
    "Unknown host",
    "The request's `Host` is neither a loopback name nor in `ONUS_ALLOWED_HOSTS`.",
)
NOT_FOUND: Final = ProblemType(
    "not-found", 404, "Not found", "Nothing is at this path. `/docs` lists the routes."
)
METHOD_NOT_ALLOWED: Final = ProblemType(
    "method-not-allowed", 405, "Method not allowed", "This path takes the methods in `Allow`."
)
INPUT_NEEDED: Final = ProblemType(
    "input-needed",
    409,
    "Input needed",
    "A rule reads something that only the real table knows. Add the reply at `need.pointer`, and"
    " send the request again.",
    errors.InputNeeded,
)
TOO_LARGE: Final = ProblemType(
    "too-large", 413, "Body too large", "The body is over its limit.", errors.TooLarge
)
INVALID_REQUEST: Final = ProblemType(
    "invalid-request",
    422,
    "Invalid request",
    "The body does not have the request's shape. `errors` names each place.",
    errors.InvalidRequest,
)
IMPOSSIBLE_REQUEST: Final = ProblemType(
    "impossible-request",
    422,
    "Impossible request",
    "The body fits the schema, but no battle could be like that. `errors` names each place.",
    errors.ImpossibleRequest,
)
RATE_LIMITED: Final = ProblemType(
    "rate-limited",
    429,
    "Too many requests",
    "The client is over `ONUS_RATE_LIMIT`. Try again after `Retry-After` seconds.",
    headers={"Retry-After": "1"},
)
INTERNAL_ERROR: Final = ProblemType(
    "internal-error",
    500,
    "Internal error",
    "The service failed. Its log has the cause, under this answer's `X-Request-Id`.",
)
BUSY: Final = ProblemType(
    "busy",
    503,
    "Busy",
    "Too many large boards are waiting. Try again after `Retry-After` seconds.",
    headers={"Retry-After": "2"},
)

OF_ANY_BODY: Final = (UNREADABLE, TOO_LARGE, INVALID_REQUEST)
OF_A_DECISION: Final = (INPUT_NEEDED, IMPOSSIBLE_REQUEST, BUSY)
_OF_ROUTING: Final = {kind.status: kind for kind in (UNREADABLE, NOT_FOUND, METHOD_NOT_ALLOWED)}


def describe(error: Exception, kind: ProblemType) -> Problem:
    parts: dict[str, Any] = {
        "type": kind.uri,
        "title": kind.title,
        "status": kind.status,
        "detail": str(error) or kind.description,
    }
    if isinstance(error, errors.InputNeeded):
        seed = msgspec.UNSET if error.seed == "" else error.seed
        return InputNeededProblem(**parts, seed=seed, so_far=error.so_far, need=error.need)
    if isinstance(error, errors.InvalidRequest):
        return Problem(**parts, errors=error.faults)
    return Problem(**parts)


def example_of(kind: ProblemType) -> Problem:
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
        return describe(errors.InputNeeded(need, "cannae", SoFar()), kind)
    if kind is INVALID_REQUEST:
        fault = Fault(pointer="#/board/units/3/life", detail="Velites: `life` must be 1 or more.")
        return describe(errors.InvalidRequest([fault]), kind)
    return describe(Refused(kind), kind)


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
