"""An operation is declared once: the same record serves it and documents it."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Final, Generic, Literal, TypeVar

from litestar.datastructures import State
from msgspec import UNSET
from msgspec.structs import replace

from onus_solo.api.http import negotiation
from onus_solo.api.http.negotiation import JSON, MSGPACK, SVG, TEXT
from onus_solo.api.http.problems import ProblemType
from onus_solo.api.work.workplace import Decider, Workplace
from onus_solo.model.base import Language
from onus_solo.model.decisions import Notice
from onus_solo.model.requests import Include, Request
from onus_solo.model.sessions import SessionMeleeRequest
from onus_solo.reading.body import MAX_BODY

B = TypeVar("B")
R = TypeVar("R", bound=Request)
P = TypeVar("P", bound=Request | SessionMeleeRequest)
A = TypeVar("A")

# The media types that are one part of an answer, alone.
PARTS: Final[dict[str, Include]] = {TEXT: "summary", SVG: "picture"}


@dataclass(slots=True)
class Call(Generic[B]):
    """One request, read. `headers` has lower-case names, and `state` is the app's."""

    body: B
    raw: bytes
    repairs: list[Notice]
    strict: bool
    path: Mapping[str, str]
    query: Mapping[str, str]
    headers: Mapping[str, str]
    media_type: str
    state: State

    @property
    def lang(self) -> Language:
        return negotiation.language(self.headers.get("accept-language", ""))

    @property
    def lang_of_a_link(self) -> Language:
        """The first that is known of `LINK_LANGUAGE` and `Accept-Language`."""
        return negotiation.language(f"{self.query.get('lang', '')}, {self.lang}")

    def prepared(self, request: P) -> P:
        """The request, with what `Accept` and `Accept-Language` add to it."""
        part = PARTS.get(self.media_type)
        return replace(
            request,
            lang=self.lang if request.lang is UNSET else request.lang,
            include=[*request.include, part] if part else request.include,
        )

    @property
    def workload(self) -> Workplace:
        workload: Workplace = self.state.workload
        return workload

    async def decide(self, decision: Decider[R, A], request: R) -> A:
        """Runs one of the engine's functions, off the event loop when it is much work."""
        return await self.workload.within_budget(
            request.units_to_expect, partial(decision, request)
        )


@dataclass(slots=True)
class Reply:
    """An answer that has headers of its own, or one of the operation's `other_statuses`."""

    answer: object
    headers: Mapping[str, str]
    status: int | None = None


@dataclass(frozen=True)
class Parameter:
    name: str
    where: Literal["path", "query", "header"]
    description: str
    schema: Mapping[str, object] = field(default_factory=lambda: {"type": "string"})
    required: bool = False
    example: str | None = None


ACCEPT_LANGUAGE: Final = Parameter(
    "Accept-Language", "header", "`en` or `es`, where the body has no `lang`. Default: `en`."
)
LINK_LANGUAGE: Final = Parameter(
    "lang",
    "query",
    "`en` or `es`, for a link, which can set no header. It outranks `Accept-Language`.",
    example="es",
)


@dataclass(frozen=True, kw_only=True)
class Operation:
    """
    `body` and `answer` are Struct types; `bytes` is a file, passed as it is; None is no body.
    A handler gives its answer, or a `Reply`. The reader's repairs go in front of its `warnings`.
    One that answers as `EVENTS` gives a `Feed`, and `answer` is the type of each event's data.
    """

    method: str
    path: str
    handle: Callable[[Call[Any]], Awaitable[object]]
    tag: str
    answer: type | None
    status: int = 200
    other_statuses: Mapping[int, str] = field(default_factory=dict)  # with no body: description
    answers_as: tuple[str, ...] = (JSON, MSGPACK)
    body: type | None = None
    body_as: tuple[str, ...] = (JSON, MSGPACK)
    body_limit: int = MAX_BODY
    body_optional: bool = False
    body_unread: bool = False  # the handler gets its bytes, and reads them itself
    examples: Mapping[str, object] = field(default_factory=dict)
    problems: tuple[ProblemType, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    answer_headers: Mapping[str, str] = field(default_factory=dict)  # name: description
    fixed_headers: Mapping[str, str] = field(default_factory=dict)  # name: value, on errors too
    links: Mapping[str, Mapping[str, object]] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return self.handle.__name__

    @property
    def prose(self) -> tuple[str, str]:
        """The summary and the description: the handler's docstring."""
        summary, _, description = (inspect.getdoc(self.handle) or "").partition("\n\n")
        return summary.removesuffix("."), description


def operation(
    method: str, path: str, **details: Any
) -> Callable[[Callable[[Call[Any]], Awaitable[object]]], Operation]:
    """Declares a handler as an `Operation`. Its name is the operation's id."""
    return lambda handle: Operation(method=method, path=path, handle=handle, **details)
