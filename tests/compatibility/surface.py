"""All that a program may rely on, as plain data: the prose is left out."""

import argparse
import dataclasses
import inspect
import json
import re
from importlib.resources import files

import onus_solo
from onus_solo import cli
from onus_solo.api.settings import VARIABLES, Settings
from onus_solo.catalog.cards import BUILT_IN
from onus_solo.catalog.rosters import ROSTERS
from onus_solo.catalog.rulings import RULE_IDS
from onus_solo.cli.exits import Exit
from tests.support.server import ROOT

PROSE = ("description", "title", "example", "examples")


def surface():
    # Another test holds the committed document equal to the served one.
    document = json.loads((ROOT / "openapi/openapi.json").read_bytes())
    module = files("onus_solo").joinpath("web/plugins/tabletop.js").read_text(encoding="utf-8")
    return {
        "operations": {
            f"{method.upper()} {path}": _operation(operation)
            for path, methods in document["paths"].items()
            for method, operation in methods.items()
        },
        "schemas": {name: _bare(s) for name, s in document["components"]["schemas"].items()},
        "commands": _commands(),
        "exports": {name: _export(getattr(onus_solo, name)) for name in sorted(onus_solo.__all__)},
        "names": {
            "setting": sorted(VARIABLES),
            "default": _defaults(),
            "exit code": [f"{code.value} {code.name}" for code in Exit],
            "rule id": sorted(RULE_IDS),
            "order card": sorted(order.id for order in BUILT_IN.card_set.orders),
            "event card": sorted(event.id for event in BUILT_IN.card_set.events),
            "roster": sorted(ROSTERS),
            "export of tabletop.js": re.findall(r"(?m)^export (?:async )?\w+ (\w+)", module),
        },
    }


def _operation(operation):
    body = operation.get("requestBody", {})
    return {
        "id": operation["operationId"],
        "parameters": {
            f"{each['in']} {each['name']}": {
                "required": each.get("required", False),
                "schema": _bare(each["schema"]),
            }
            for each in operation.get("parameters", ())
        },
        "body_required": body.get("required", False),
        "body": _content(body),
        "answers": {
            status: {
                "headers": sorted(answer.get("headers", ())),
                "problems": sorted(
                    answer.get("content", {})
                    .get("application/problem+json", {})
                    .get("examples", ())
                ),
                "content": _content(answer),
            }
            for status, answer in operation["responses"].items()
        },
    }


def _content(message):
    return {media: _bare(each["schema"]) for media, each in message.get("content", {}).items()}


def _bare(schema):
    """The document gives defaults and an answer's keywords in words, for the generators' sake."""
    bare = {key: value for key, value in schema.items() if key not in PROSE}
    words = schema.get("description", "")
    if default := re.search(r"Default: `([^`]*)`\.$", words):
        bare["default"] = default[1]
    if known := re.search(r"Known values: (.*)", words):
        bare["known"] = re.findall(r"`([^`]*)`", known[1])
    if "properties" in bare:
        bare["properties"] = {name: _bare(each) for name, each in bare["properties"].items()}
    if "anyOf" in bare:
        bare["anyOf"] = [_bare(each) for each in bare["anyOf"]]
    if "items" in bare:
        bare["items"] = _bare(bare["items"])
    return bare


def _commands():
    root = cli.parser()
    (subcommands,) = (a for a in root._actions if isinstance(a, argparse._SubParsersAction))
    return {
        f"onus-solo {name}".strip(): {
            flag: {"required": action.required, "choices": sorted(map(str, action.choices or ()))}
            for action in parser._actions
            if action is not subcommands
            for flag in action.option_strings or [action.metavar or action.dest]
        }
        for name, parser in {"": root, **subcommands.choices}.items()
    }


def _defaults():
    # The data folder's default differs from one machine to the next.
    settings = (each for each in dataclasses.fields(Settings) if each.name != "data_dir")
    return [f"ONUS_{each.name.upper()}={each.default}" for each in settings]


def _export(value):
    """A function's or a Struct's parameters, in order; an error's bases."""
    if isinstance(value, type) and issubclass(value, Exception):
        return {"parameters": {}, "bases": [base.__name__ for base in value.__mro__[1:]]}
    parameters = inspect.signature(value).parameters.values() if callable(value) else ()
    return {
        "parameters": {
            each.name: {
                "required": each.default is each.empty,
                "position": None if each.kind is each.KEYWORD_ONLY else position,
            }
            for position, each in enumerate(parameters)
        },
        "bases": [],
    }
