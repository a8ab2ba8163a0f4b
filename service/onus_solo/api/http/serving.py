"""From an operation to a Litestar route: read the body, call the handler, encode the answer."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from typing import Any, Final
from urllib.parse import parse_qsl

from litestar import HttpMethod, Litestar, Response, Router
from litestar import Request as HttpRequest
from litestar.datastructures import State
from litestar.handlers import HTTPRouteHandler
from litestar.response.base import ASGIResponse
from litestar.types import Scope
from msgspec.structs import replace

from onus_solo.api.http import negotiation
from onus_solo.api.http.events import EventStream
from onus_solo.api.http.operations import PARTS, Call, Operation, Reply
from onus_solo.api.http.problems import problem_response
from onus_solo.api.http.receiving import declared_size, receive_body
from onus_solo.errors import ImpossibleRequest
from onus_solo.messages import say, switch_to
from onus_solo.model.decisions import Notice
from onus_solo.model.problems import Fault
from onus_solo.reading.body import MAX_BODY, read_body

# A larger body may be slow to repair, so it is read on a thread.
MOST_BYTES_INLINE: Final = 64 * 1024
COMMON_HEADERS: Final = {"Vary": "Accept, Accept-Language", "X-Content-Type-Options": "nosniff"}

Lifespan = Callable[[Litestar], AbstractAsyncContextManager[None]]


def application(
    routes: Sequence[HTTPRouteHandler | Router],
    state: dict[str, object],
    lifespans: Sequence[Lifespan] = (),
) -> Litestar:
    return Litestar(
        route_handlers=routes,
        lifespan=lifespans,
        state=State(state),
        exception_handlers={Exception: _refuse},
        openapi_config=None,
        logging_config=None,
    )


def _refuse(request: HttpRequest[Any, Any, Any], error: Exception) -> Response[bytes]:
    refusal = problem_response(error)
    return Response(refusal.body, status_code=refusal.status_code, headers=dict(refusal.headers))


def routes_for(operations: Iterable[Operation]) -> list[HTTPRouteHandler]:
    """One handler a path: given several, Litestar answers OPTIONS with the first one's methods."""
    paths: dict[str, dict[str, Operation]] = {}
    for operation in operations:
        methods = ("GET", "HEAD") if operation.method == "GET" else (operation.method,)
        paths.setdefault(operation.path, {}).update(dict.fromkeys(methods, operation))
    return [_route(path, by_method) for path, by_method in paths.items()]


def _route(path: str, by_method: dict[str, Operation]) -> HTTPRouteHandler:
    async def serve(request: HttpRequest[Any, Any, Any]) -> ASGIResponse:
        operation = by_method[request.method]
        try:
            headers, workload = headers_of(request.scope), request.app.state.workload
            is_large = operation.body and declared_size(headers, operation.body_limit) > MAX_BODY
            async with workload.room_for_a_large_body() if is_large else nullcontext():
                call = await _read(operation, request, headers)
                switch_to(getattr(call.body, "lang", None))
                return _respond(operation, call, await operation.handle(call))
        except Exception as error:
            return problem_response(error, operation.problems, operation.fixed_headers)

    return HTTPRouteHandler(
        re.sub(r"\{(\w+)\}", r"{\1:str}", path),
        http_method=[HttpMethod(method) for method in by_method],
        status_code=200,
    )(serve)


def headers_of(scope: Scope) -> dict[str, str]:
    """By lower-case name. A repeated header is joined with commas, as HTTP allows."""
    headers: dict[str, str] = {}
    for raw_name, raw_value in scope["headers"]:
        name, value = raw_name.decode("latin-1"), raw_value.decode("latin-1")
        headers[name] = f"{headers[name]}, {value}" if name in headers else value
    return headers


async def _read(
    operation: Operation, request: HttpRequest[Any, Any, Any], headers: dict[str, str]
) -> Call[Any]:
    raw = await receive_body(request.receive, operation.body_limit) if operation.body else b""
    body: object = raw
    repairs: list[Notice] = []
    state = request.app.state
    strict = "prefer" in headers and negotiation.prefers_strict(headers["prefer"])
    if operation.body and operation.body is not bytes and not operation.body_unread:
        left_out = operation.body_optional and not raw.strip()
        read = partial(
            read_body,
            b"{}" if left_out else raw,
            operation.body,
            content_type=negotiation.JSON if left_out else headers.get("content-type", ""),
            strict=strict,
        )
        is_slow = len(raw) > MOST_BYTES_INLINE
        body, repairs = await state.workload.on_a_thread(read) if is_slow else read()
    media_type = negotiation.media_type(headers.get("accept", ""), operation.answers_as)
    asked = request.scope["query_string"]
    query = dict(parse_qsl(asked.decode("latin-1"))) if asked else {}
    return Call(body, raw, repairs, strict, request.path_params, query, headers, media_type, state)


def _respond(operation: Operation, call: Call[Any], answer: Any) -> ASGIResponse:
    headers = {**COMMON_HEADERS, **operation.fixed_headers}
    if call.media_type == negotiation.EVENTS:
        return EventStream(answer, headers)
    status = operation.status
    if isinstance(answer, Reply):
        headers.update(answer.headers)
        answer, status = answer.answer, answer.status or status
    return ASGIResponse(
        body=_encode(answer, call),
        status_code=status,
        media_type=call.media_type,
        headers=headers,
    )


def _encode(answer: Any, call: Call[Any]) -> bytes:
    if answer is None or isinstance(answer, bytes):
        return answer or b""
    if part := PARTS.get(call.media_type):
        if isinstance(text := getattr(answer, part), str):
            return text.rstrip("\n").encode() + b"\n"
        detail = say("impossible.no_picture")
        raise ImpossibleRequest([Fault(pointer="#/board/units", detail=detail)])
    if call.repairs and hasattr(answer, "warnings"):
        answer = replace(answer, warnings=[*call.repairs, *answer.warnings])
    return negotiation.ENCODERS[call.media_type](answer)
