"""The OpenAPI document, from the same operations that are served."""

import json
from collections.abc import Iterable, Sequence
from http import HTTPStatus
from importlib.metadata import version
from itertools import groupby
from typing import Final

import msgspec

from onus_solo.api.guards.access import is_limited, is_write, needs_key
from onus_solo.api.http import problems
from onus_solo.api.http.negotiation import ENCODERS, EVENTS, JSON, PNG, XLSX, ZIP
from onus_solo.api.http.operations import ACCEPT_LANGUAGE, Operation, Parameter
from onus_solo.api.http.problems import PROBLEM_JSON, ProblemType
from onus_solo.api.openapi.schemas import Schema, Schemas
from onus_solo.model.problems import InputNeededProblem, Problem

DESCRIPTION: Final = """\
Plays the AI Player of the ONUS! solo rules: post a board, and get all that the AI does, each step \
with its rule. Unofficial: you need the game.

- Start with `POST /v1/turn`. Its answer's `state` is the AI's memory: send it with the next board.
- The origin is the player's near left corner, x to the right and y away from the player. \
`facing` is in degrees clockwise, 0 away from the player.
- Bodies are JSON or MessagePack, by `Content-Type` and `Accept`. A body with only one possible \
meaning is repaired, and each repair is named in `warnings`.
- Requests refuse unknown fields. Answers may gain fields and keywords, and never hold `null` \
outside a client's own `meta`. An answer's `BoardOut` or `StateOut` can be sent back as a `Board` \
or `State`.
- Errors are RFC 9457 problems with a stable `type`.
"""

TAGS: Final = {
    "Decisions": "The AI's decisions. Nothing is stored: the client keeps `state`.",
    "Game": "Either side's moves, and the dice of a combat. All optional, and nothing is stored.",
    "Reference": "The rulings, the action deck and the armies.",
    "Sessions": "Games that the service keeps, with revisions, undo and export.",
    "Plugins": "Scripts for virtual tabletops.",
    "Operating": "Health and metrics.",
}

_KEY: Final = {"description": "One of `ONUS_API_KEYS`. Needed only where that is set."}
KEYS: Final = {
    "bearer": {"type": "http", "scheme": "bearer", **_KEY},
    "header": {"type": "apiKey", "in": "header", "name": "X-API-Key", **_KEY},
}

PREFER: Final = Parameter(
    "Prefer", "header", "`handling=strict` refuses a body that would otherwise be repaired."
)


def document(operations: Sequence[Operation]) -> Schema:
    schemas = Schemas(
        _structs(operation.body for operation in operations),
        [*_structs(operation.answer for operation in operations), Problem, InputNeededProblem],
    )
    paths: dict[str, Schema] = {}
    for operation in operations:
        paths.setdefault(operation.path, {})[operation.method.lower()] = _describe(
            operation, schemas
        )
    used = {operation.tag for operation in operations}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "ONUS! solo",
            "version": version("onus-solo"),
            "description": DESCRIPTION,
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "tags": [{"name": tag, "description": text} for tag, text in TAGS.items() if tag in used],
        # At the root, or generated clients insist on a key.
        "security": [{}, *({name: []} for name in KEYS)],
        "paths": paths,
        "components": {
            "schemas": dict(sorted(schemas.components.items())),
            "examples": _examples(operations),
            "securitySchemes": KEYS,
        },
    }


def as_text(operations: Sequence[Operation]) -> str:
    return json.dumps(document(operations), indent=2, ensure_ascii=False) + "\n"


def problems_of(operation: Operation) -> list[ProblemType]:
    """Its own, and those of the reader and the guards."""
    shared = (
        (problems.OF_ANY_BODY, operation.body is not None),
        ((problems.NOT_FOUND,), "{" in operation.path),
        ((problems.UNAUTHORIZED,), needs_key(operation.path)),
        ((problems.RATE_LIMITED,), is_limited(operation.path)),
        ((problems.FOREIGN_ORIGIN,), is_write(operation.method)),
        ((problems.UNKNOWN_HOST, problems.INTERNAL_ERROR), True),
    )
    kinds = (*(kind for some, applies in shared if applies for kind in some), *operation.problems)
    return sorted(dict.fromkeys(kinds), key=lambda kind: kind.status)


def _structs(shapes: Iterable[type | None]) -> list[type]:
    return [shape for shape in shapes if shape is not None and shape is not bytes]


def _describe(operation: Operation, schemas: Schemas) -> Schema:
    summary, description = operation.prose
    parameters = list(operation.parameters)
    if _structs([operation.body]):
        parameters += [shared for shared in (PREFER, ACCEPT_LANGUAGE) if shared not in parameters]
    refusals = groupby(problems_of(operation), key=lambda kind: kind.status)
    described = _present(
        tags=[operation.tag],
        operationId=operation.id,
        summary=summary,
        description=description,
        parameters=[_parameter(parameter) for parameter in parameters],
        requestBody=_request_body(operation, schemas),
        responses={
            str(operation.status): _success(operation, schemas),
            **{str(code): {"description": text} for code, text in operation.other_statuses.items()},
            **{str(status): _refusal(list(kinds), schemas) for status, kinds in refusals},
        },
    )
    return described if needs_key(operation.path) else described | {"security": []}


def _parameter(parameter: Parameter) -> Schema:
    return _present(
        **{"name": parameter.name, "in": parameter.where},
        description=parameter.description,
        required=parameter.required or parameter.where == "path",
        schema=dict(parameter.schema),
        example=parameter.example,
    )


def _request_body(operation: Operation, schemas: Schemas) -> Schema | None:
    if operation.body is None:
        return None
    content: Schema = {
        media: {
            "schema": _file(media)
            if operation.body is bytes
            else schemas.of_request(operation.body)
        }
        for media in operation.body_as
    }
    if operation.examples:
        content[operation.body_as[0]]["examples"] = {
            name: {
                "summary": name.replace("_", " ").capitalize(),
                "value": msgspec.to_builtins(value),
            }
            for name, value in operation.examples.items()
        }
    return {
        "description": f"Up to {operation.body_limit // 1024} KiB.",
        "required": not operation.body_optional,
        "content": content,
    }


def _success(operation: Operation, schemas: Schemas) -> Schema:
    shape = operation.answer
    content = {
        media: {"schema": _answer(shape, media, schemas)}
        for media in operation.answers_as
        if shape is not None
    }
    return _present(
        description=HTTPStatus(operation.status).phrase,
        headers={name: _header(text) for name, text in operation.answer_headers.items()},
        content=content,
        links=dict(operation.links),
    )


def _answer(shape: type, media: str, schemas: Schemas) -> Schema:
    if media == EVENTS:
        # OpenAPI 3.1 has no `itemSchema`. By custom, the schema is that of one event.
        data = {"contentMediaType": JSON, "contentSchema": schemas.of_answer(shape)}
        return {
            "description": f"One server-sent event. Its `data` is a `{shape.__name__}`, as JSON.",
            "type": "object",
            "properties": {"data": {"type": "string", **data}},
            "required": ["data"],
        }
    return schemas.of_answer(shape) if shape is not bytes and media in ENCODERS else _file(media)


def _refusal(kinds: list[ProblemType], schemas: Schemas) -> Schema:
    shapes = {InputNeededProblem if kind is problems.INPUT_NEEDED else Problem for kind in kinds}
    # Generated clients take the first that fits, so the narrower comes first.
    refs = [schemas.of_answer(shape) for shape in (InputNeededProblem, Problem) if shape in shapes]
    return _present(
        description="\n\n".join(f"`{kind.name}`: {kind.description}" for kind in kinds),
        headers={
            name: _header(f"For example, `{value}`.")
            for kind in kinds
            for name, value in kind.headers.items()
        },
        content={
            PROBLEM_JSON: {
                "schema": refs[0] if len(refs) == 1 else {"anyOf": refs},
                "examples": {k.name: {"$ref": f"#/components/examples/{k.name}"} for k in kinds},
            }
        },
    )


def _examples(operations: Sequence[Operation]) -> Schema:
    kinds = {kind.name: kind for operation in operations for kind in problems_of(operation)}
    return {
        name: {"summary": kind.title, "value": msgspec.to_builtins(problems.example_of(kind))}
        for name, kind in sorted(kinds.items())
    }


def _file(media: str) -> Schema:
    if media == JSON:
        return {"type": "object"}
    binary = media in ("application/octet-stream", PNG, XLSX, ZIP)
    return {"type": "string", "format": "binary"} if binary else {"type": "string"}


def _header(description: str) -> Schema:
    return {"description": description, "schema": {"type": "string"}}


def _present(**members: object) -> Schema:
    return {name: value for name, value in members.items() if value}
