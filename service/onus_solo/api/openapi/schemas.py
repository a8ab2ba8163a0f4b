"""JSON Schemas from the wire types: closed for requests, open for answers.

Litestar's own generator drops `additionalProperties`, docstrings and constraints on list items.
"""

import inspect
import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Final

import msgspec
from msgspec import inspect as types

from onus_solo.model.base import public_name

Schema = dict[str, Any]

REF: Final = "#/components/schemas/"
_LIMITS: Final = (
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
    *("minLength", "maxLength", "minItems", "maxItems", "pattern"),
)


class Schemas:
    """A type that goes both ways has two schemas, and keeps its plain name for its own way.

    A request's `Board` comes back as `BoardOut`; an answer's `Order` is imported as `OrderIn`.
    """

    def __init__(self, requests: Iterable[type], answers: Iterable[type]) -> None:
        requests, answers = list(requests), list(answers)
        sent, answered = _structs(requests), _structs(answers)
        both = sent.keys() & answered.keys()
        self._comes_back = {name for name in both if sent[name].forbid_unknown_fields}
        self._goes_back = both - self._comes_back
        self.components: dict[str, Schema] = {}
        for name, schema in _generate(requests).items():
            _adapt(schema, _close, self._request_name)
            self._add(self._request_name(name), schema)
        for name, schema in _generate(answers).items():
            _adapt(schema, _open, self._answer_name)
            schema["required"] = _always_sent(answered[name])
            self._add(self._answer_name(name), schema)

    def of_request(self, shape: type) -> Schema:
        return {"$ref": REF + self._request_name(shape.__name__)}

    def of_answer(self, shape: type) -> Schema:
        return {"$ref": REF + self._answer_name(shape.__name__)}

    def _request_name(self, name: str) -> str:
        return public_name(name) + ("In" if name in self._goes_back else "")

    def _answer_name(self, name: str) -> str:
        return public_name(name) + ("Out" if name in self._comes_back else "")

    def _add(self, name: str, schema: Schema) -> None:
        schema["title"] = name
        if "description" in schema:
            schema["description"] = inspect.cleandoc(schema["description"])
        if not schema.get("required"):
            schema.pop("required", None)
        self.components[name] = schema


def _generate(shapes: list[type]) -> dict[str, Schema]:
    return msgspec.json.schema_components(shapes, ref_template=REF + "{name}")[1]


def _adapt(schema: Schema, change: Callable[[Schema], None], rename: Callable[[str], str]) -> None:
    change(schema)
    if "$ref" in schema:
        schema["$ref"] = REF + rename(schema["$ref"].removeprefix(REF))
    inner = map(schema.get, ("items", "additionalProperties", "propertyNames"))
    for part in (*inner, *schema.get("anyOf", ()), *schema.get("properties", {}).values()):
        if isinstance(part, dict):
            _adapt(part, change, rename)


def _close(schema: Schema) -> None:
    if "enum" in schema and all(isinstance(value, str) for value in schema["enum"]):
        schema["type"] = "string"
    if "pattern" in schema:
        schema["pattern"] = schema["pattern"].replace(r"\Z", "$")
    # Given `default`, openapi-typescript makes the field required, and other generators send
    # today's default for ever.
    if (default := schema.pop("default", [])) not in ([], ""):
        _add_sentence(schema, f"Default: `{json.dumps(default)}`.")


def _open(schema: Schema) -> None:
    if schema.get("additionalProperties") is False:
        del schema["additionalProperties"]
    for keyword in ("default", *_LIMITS):
        schema.pop(keyword, None)
    if known := schema.pop("enum", None):
        schema["type"] = "string" if isinstance(known[0], str) else "integer"
        _add_sentence(schema, f"Known values: {', '.join(f'`{value}`' for value in known)}.")


def _add_sentence(schema: Schema, sentence: str) -> None:
    schema["description"] = f"{schema.get('description', '')} {sentence}".lstrip()


def _always_sent(struct: types.StructType) -> list[str]:
    """A field is left out when it is `UNSET`, which msgspec reports as having no default."""
    sends_defaults = not struct.cls.__struct_config__.omit_defaults
    return [
        field.encode_name
        for field in struct.fields
        if field.required or (sends_defaults and _has_default(field))
    ]


def _has_default(field: types.Field) -> bool:
    return field.default is not msgspec.NODEFAULT or field.default_factory is not msgspec.NODEFAULT


def _structs(shapes: list[type]) -> dict[str, types.StructType]:
    """Every Struct that the shapes hold, by name."""
    found: dict[str, types.StructType] = {}
    waiting = list(types.multi_type_info(shapes))
    while waiting:
        info = waiting.pop()
        if isinstance(info, types.StructType):
            name = info.cls.__name__
            if name in found:
                if found[name].cls is not info.cls:
                    raise TypeError(f"Two wire types are both called {name}.")
                continue
            found[name] = info
        waiting.extend(_parts(info))
    return found


def _parts(info: types.Type) -> Iterator[types.Type]:
    yield from (field.type for field in getattr(info, "fields", ()))
    yield from getattr(info, "types", ())
    for name in ("type", "item_type", "value_type"):
        if hasattr(info, name):
            yield getattr(info, name)
