"""Coverage-guided fuzzing of the readers: `make fuzz`. A finding becomes a test beside this file.

Usage: python -m tests.reading.fuzz body|roster CORPUS_DIRECTORY [libFuzzer options]
"""

import json
import random
import sys
from contextlib import suppress
from pathlib import Path

import atheris
import msgspec

with atheris.instrument_imports(include=["onus_solo"]):
    from onus_solo.catalog.cards import BUILT_IN
    from onus_solo.catalog.rosters import ROSTERS, template
    from onus_solo.errors import InvalidRequest, OnusError
    from onus_solo.model.requests import (
        EventRequest,
        MoveRequest,
        OptionsRequest,
        PoolCard,
        Request,
        SetupRequest,
    )
    from onus_solo.model.rules import Rules
    from onus_solo.reading.body import read_body
    from onus_solo.reading.checks import check_request
from onus_solo.reading.roster import import_roster
from onus_solo.reading.roster_export import template_workbook

EXAMPLES = Path(__file__).parents[2] / "openapi" / "examples"
ROUTES = [
    (Request, "play_turn"),
    (Request, "brief"),
    (Request, "preview_orders"),
    (Request, "preview_stance"),
    (Request, "order_melees"),
    (EventRequest, "pick_event"),
    (SetupRequest, "set_up"),
    (OptionsRequest, "list_options"),
    (MoveRequest, "check_move"),
    (EventRequest, "give_odds"),
    (EventRequest, "roll_fight"),
]
CONTENT_TYPES = ["application/json", "application/msgpack", "text/plain"]
ODD_VALUES = [
    *(None, True, False, [], {}, "", " 3 ", "AI", "a1\n", "\ud800", "<&\x00>", "{0}", "gone"),
    *(-1, 0, 1, 2, 6, 12, 30, 90, 150, 500, 2**32, 10**30),
    *(0.01, 0.2, 0.5, 3.0, 5e-324, 1e308, -1e308, float("nan"), float("inf")),
]


def tell(error):
    """A refusal must itself be fit to send."""
    assert str(error).encode()
    if isinstance(error, InvalidRequest):
        assert len(msgspec.json.encode(error.faults)) < 200_000
        assert not any("Expected `" in fault.detail for fault in error.faults), error.faults


def fuzz_body(data):
    """The first byte picks the route and the second the content type."""
    if len(data) < 2:
        return
    shape, decide = ROUTES[data[0] % len(ROUTES)]
    content_type = CONTENT_TYPES[data[1] % len(CONTENT_TYPES)]
    try:
        request, repairs = read_body(data[2:], shape, content_type=content_type)
        # An unknown card is left as it was sent, spaces and all, for the checks to refuse.
        check_request(request)
    except OnusError as error:
        tell(error)
        return
    assert read_body(msgspec.json.encode(request), shape, strict=True) == (request, [])
    if not repairs:
        assert read_body(data[2:], shape, content_type=content_type, strict=True)[0] == request
    try:
        answer = getattr(engine, decide)(request)
    except OnusError as error:
        tell(error)
        return
    # NaN is written as null, and no answer has one.
    msgspec.json.decode(msgspec.json.encode(answer), type=type(answer))


def fuzz_roster(data):
    try:
        imported = import_roster(data)
    except OnusError as error:
        tell(error)
        return
    msgspec.json.encode(imported.warnings)
    sent = msgspec.json.encode(imported.pool)
    assert read_body(sent, list[PoolCard], strict=True)[0] == imported.pool
    assert sum(card.copies for card in imported.pool) <= 500


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def mutate_body(data, max_size, seed):
    """Changed bytes rarely parse, so most changes are made to the document instead."""
    dice = random.Random(seed)
    if dice.random() < 0.7:
        with suppress(ValueError, TypeError, IndexError, OverflowError, RecursionError):
            document = json.loads(data[2:])
            spots = list(places(document))
            for _ in range(dice.choice([1, 1, 2, 4])):
                change(*dice.choice(spots), spots, dice)
            if dice.random() < 0.1:
                return (data[:1] + b"\x01" + msgspec.msgpack.encode(document))[:max_size]
            return (data[:2] + json.dumps(document).encode())[:max_size]
    return atheris.Mutate(data, max_size)


def change(node, key, spots, dice):
    value, luck = node[key] if isinstance(node, list) else node.get(key), dice.random()
    if luck < 0.1:
        node.pop(key) if isinstance(node, list) else node.pop(key, None)
    elif luck < 0.4:
        twins = [other[name] for other, name in spots if name == key and name in other]
        node[key] = json.loads(json.dumps(dice.choice(twins)))
    elif luck < 0.7 and isinstance(value, int | float):
        node[key] = not value if isinstance(value, bool) else value + dice.choice([-2, -1, 1, 2])
    else:
        node[key] = dice.choice(ODD_VALUES)


def body_seeds():
    for file in sorted(EXAMPLES.glob("*.json")):
        example = json.loads(file.read_bytes())
        if "board" not in example:
            continue
        # With every default written out, a change can reach every field.
        board = msgspec.to_builtins(msgspec.convert({"board": example["board"]}, Request).board)
        players = [unit for unit in board["units"] if unit["side"] == "player"]
        unplaced = [{k: v for k, v in unit.items() if k != "at"} for unit in board["units"]]
        common = {
            "board": {**board, "width": 24, "depth": 18},
            "state": {"seed": "cannae", "turn": 2, "hand": [{"order": "probe"}], "memo": ""},
            "rules": msgspec.to_builtins(Rules()),
            "include": ["board", "trace", "summary", "picture"],
            "lang": "es",
        }
        table = {
            "rolls": {"stance": [1, 4], "line": [5], "general": [6, 2], "first_player": [3]},
            "cards": [{"order": "stampede"}, {"order": "skirmish"}, {"usable": True}],
            "facts": [
                {"name": "general_in_danger", "value": True},
                {"name": "menaced_units", "value": ["a1"]},
            ],
            "forbid": [{"unit": "a1", "target": "p2"}],
            "ask": ["cards"],
        }
        extras = [
            {},
            {"table": table},
            {"resolve": True, "table": {"rolls": {"combat": [6, 1, 5, 2]}}},
            {"board": {**board, "units": unplaced}},
            {"rules": {"cards": msgspec.to_builtins(BUILT_IN.card_set)}},
        ]
        combat = {"unit": "a3", "enemy": "p2", "role": "defender", "enemy_bonuses": {"hit": 1}}
        own = {
            EventRequest: {"combat": combat},
            OptionsRequest: {"unit": "p6"},
            MoveRequest: {"move": {"unit": "p6", "to": {"x": 17, "y": 8, "facing": 0}}},
            SetupRequest: {
                "board": {**common["board"], "units": players},
                "pool": msgspec.to_builtins(ROSTERS["carthaginian"].pool),
                "player_line": 3,
            },
        }
        for route, (shape, _) in enumerate(ROUTES):
            for extra in extras:
                yield bytes([route, 0]) + json.dumps(common | extra | own.get(shape, {})).encode()
    small = '{"board": {"units": [], "length_unit": "cm"}, "state": {"seed": "í"}}'
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"):
        yield b"\x00\x00" + small.encode(encoding)
    yield b"\x00\x01" + msgspec.msgpack.encode(json.loads(small))
    yield b"\x00\x02%7B%22board%22%3A+%7B%22units%22%3A%5B%5D%7D%7D"


def roster_seeds():
    for lang in ("en", "es"):
        text = template(lang).decode("utf-8-sig")
        yield template(lang)
        yield template_workbook(lang)
        yield f'My army\r\n\r\n{text}Total,"1.000"'.encode("cp1252")
        yield text.replace(";", "\t").encode("utf-16")
    yield b"name,kind,hit,wound,defense,armor,life,move\nA,foot,+3,3,6,5,6,2.5\n"


if __name__ == "__main__":
    target, corpus, *options = sys.argv[1:]
    Path(corpus).mkdir(parents=True, exist_ok=True)
    for n, seed in enumerate(body_seeds() if target == "body" else roster_seeds()):
        Path(corpus, f"seed-{n}").write_bytes(seed)
    arguments = [sys.argv[0], corpus, "-timeout=20", f"-artifact_prefix={corpus}-", *options]
    if target == "body":
        with atheris.instrument_imports(include=["onus_solo"]):
            from onus_solo import engine
        atheris.Setup(arguments, fuzz_body, custom_mutator=mutate_body)
    else:
        atheris.Setup(arguments, fuzz_roster)
    atheris.Fuzz()
