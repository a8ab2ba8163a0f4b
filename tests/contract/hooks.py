"""Loaded by schemathesis.toml: MessagePack, one more check, and boards that reach the rules."""

import json
import os
import random
import re
from pathlib import Path

import httpx
import msgspec
import schemathesis

CLASH = json.loads((Path(__file__).parents[2] / "openapi/examples/clash.json").read_bytes())
# On that board, a3 and p2 are in melee, a2 and p1 have missiles, and p6 can charge a6.
COMBATS = {
    "melee": {"unit": "a3", "enemy": "p2"},
    "shooting": {"unit": "a2", "enemy": "p1", "range": "long"},
}
# These name units and cards, and a generated name is never one that exists.
REFERENCES = {
    "state": ("hand", "deck", "discard", "memo"),
    "rules": ("cards",),
    "table": ("cards", "facts", "forbid"),
}


@schemathesis.serializer("application/msgpack")
def to_messagepack(context, value):
    if isinstance(value, bytes):
        return value
    try:
        return msgspec.msgpack.encode(value)
    except (OverflowError, UnicodeError):
        # JSON has whole numbers and strings that MessagePack has not. Send the nearest that it has.
        text = json.dumps(value, ensure_ascii=False).encode(errors="replace")
        return msgspec.msgpack.encode(json.loads(text, parse_int=_within_64_bits))


@schemathesis.deserializer("application/msgpack")
def from_messagepack(context, response):
    return msgspec.msgpack.decode(response.content)


def _within_64_bits(digits):
    return max(-(2**63), min(2**63 - 1, int(digits)))


@schemathesis.check
def valid_shapes_are_read(context, response, case):
    if response.status_code == 422 and is_valid(case) and "rosters" not in case.path:
        problem = response.json()
        if problem["type"].endswith("/invalid-request"):
            # No schema can state the limits of a `meta`.
            assert all("/meta" in fault["pointer"] for fault in problem["errors"]), problem


def is_valid(case):
    return case.meta is not None and case.meta.generation.mode.is_positive


@schemathesis.hook
def filter_case(context, case):
    """Random bytes that happen to be blank are no body at all, which some routes allow."""
    return not (isinstance(case.body, bytes) and case.body.isspace())


@schemathesis.hook
def map_case(context, case):
    """Left alone, most generated boards are impossible and revisions stale. Most are mended."""
    dice = random.Random(repr((case.body, case.headers)))
    if (case.path_parameters or {}).get("id") in ("import", "setup"):  # those are other routes
        case.path_parameters["id"] = "nobody"
    if is_valid(case) and "import" not in case.path and dice.random() < 0.75:
        if isinstance(case.body, dict):
            case.body = possible(case.body, case.path, dice)
        if "{id}" in case.path and case.method != "GET":
            case.headers = {**(case.headers or {}), "If-Match": "*"}
    return case


@schemathesis.hook
def before_call(context, case, kwargs):
    """Where no link gives the id of a game, a generated one finds none. Most get a new game."""
    is_fuzzed = is_valid(case) and case.meta.phase.name.value == "fuzzing"
    url = f"{case.operation.base_url.rstrip('/')}/v1/sessions"
    if case.path.endswith("/changes"):
        # A stream on a game that lives on would never end, so it gets one of its own to delete.
        if is_fuzzed or re.fullmatch("[0-9a-f]{32}", str((case.path_parameters or {}).get("id"))):
            game = f"{url}/{give_new_game(case, url)}"
            kwargs["hooks"] = {"response": lambda *_, **__: delete(game)}
    elif is_fuzzed and (case.headers or {}).get("If-Match") == "*":
        give_new_game(case, url)


def give_new_game(case, url):
    made = httpx.post(url, json={"board": CLASH["board"], "state": CLASH["state"]}, trust_env=False)
    case.path_parameters["id"] = made.json().get("id", "none")
    return case.path_parameters["id"]


def delete(game):
    """`requests` calls this when the headers have come, before it reads the body."""
    httpx.delete(game, trust_env=False)


def possible(body, path, dice):
    if "units" in body:
        return battle(body, dice)
    if path.endswith("/units"):
        return placed(body, f"u{dice.randrange(10**6)}", dice)
    body = with_small_meta(body)
    if "board" in body:
        body["board"] = battle(body["board"], dice)
    for part, fields in REFERENCES.items():
        if part in body:
            body[part] = without(body[part], *fields)
    if "combat" in body:
        combat = without(body["combat"], "range", "event")
        body["combat"] = combat | COMBATS[combat.get("kind", "melee")]
    if path.endswith("/options"):
        body["unit"] = dice.choice(CLASH["board"]["units"])["id"]
    if path.endswith("/move"):
        body["move"] = without(body["move"], "to", "charge", "flee") | some_move(dice)
    if path == "/v1/setup":
        army = [unit for unit in body["board"]["units"] if unit["side"] == "player"]
        body = without(body, "pool", "player_line") | {"roster": "carthaginian"}
        body["board"]["units"] = army
    return body


def some_move(dice):
    """Legal about half of the time."""
    to = {"x": dice.uniform(15, 19), "y": dice.uniform(4, 10), "facing": dice.uniform(-40, 40)}
    return {"unit": "p6"} | dice.choice([{"to": to}, {"to": to}, {"charge": "a6"}, {"flee": True}])


def battle(board, dice):
    """The generated units keep their numbers, and are dropped into a battle under way."""
    units = [placed(unit, f"u{n}", dice) for n, unit in enumerate(board["units"][:20])]
    kept = without(board, "length_unit", "width", "depth")
    for name, put in (("terrain", laid_out), ("objectives", marked)):
        if name in kept:
            kept[name] = [put(each, dice) | {"id": f"n{n}"} for n, each in enumerate(kept[name])]
    return kept | {"units": [*CLASH["board"]["units"], *units]}


def somewhere(dice):
    return {"x": dice.uniform(0, 24), "y": dice.uniform(3, 15)}


def laid_out(feature, dice):
    """A triangle can't cross itself."""
    return feature | {"outline": [somewhere(dice) for _ in range(3)]}


def marked(objective, dice):
    return objective | {"at": somewhere(dice)}


def standing_order(order, dice):
    place = {"to": somewhere(dice)} if order["do"] == "go" else {}
    return without(order, "to", "targets") | place


def placed(unit, unit_id, dice):
    facing = unit.get("at", {}).get("facing", 0)
    at = somewhere(dice) | {"facing": facing}
    unit = without(unit, "general", "engaged_with", "size") | {"id": unit_id, "at": at}
    if dice.random() < 0.75:  # most generated turns are far off
        unit.pop("arrives", None)
    if "standing_orders" in unit:
        unit["standing_orders"] = [standing_order(each, dice) for each in unit["standing_orders"]]
    if ranged := unit.get("ranged"):
        unit["ranged"] = ranged | {"long": max(ranged["short"], ranged["long"])}
    return with_small_meta(unit)


def with_small_meta(owner):
    """A generated `meta` may be past a limit that its schema can't state."""
    if not owner.get("meta"):
        return dict(owner)
    return owner | {"meta": {"text": json.dumps(owner["meta"])[:100], "nothing": None}}


def without(members, *names):
    return {name: value for name, value in members.items() if name not in names}


@schemathesis.hook
def after_call(context, case, response):
    """Keeps a record, for the test of how far the generated requests got."""
    if record := os.environ.get("TEST_CONTRACT_RECORD"):
        is_json = response.headers.get("content-type", [""])[0] == "application/json"
        answer = response.json() if is_json and response.content else {}
        entry = {
            "operation": case.operation.label,
            "phase": case.meta.phase.name.value if case.meta else "",
            "valid": is_valid(case),
            "status": response.status_code,
            "activations": answer.get("activations", []),
            "legal": answer.get("legal"),
            "strikes": len(answer.get("strikes", [])),
            "options": len(answer.get("moves", [])),
        }
        with Path(record).open("a", encoding="utf-8") as file:
            print(json.dumps(entry), file=file)
