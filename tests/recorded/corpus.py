"""Seeded requests that between them reach every route, stance and logical action."""

import random

import msgspec

from onus_solo import EventRequest, InputNeeded, Request, SetupRequest, engine
from tests.bench import boards
from tests.solo.battles import battle

EVERYTHING = ["board", "trace", "summary"]
# No idle turn, two, three, and a siege.
MEMOS = ("", "", "", "1.2.1.0.0..", "1.3.1.0.0..", "1.0.0.4.0..")
SHAPES = {"set_up": SetupRequest, "pick_event": EventRequest}


def _body(seed):
    dice = random.Random(f"recorded/{seed}")
    body = battle(seed, dice.randint(1, 10), dice.randint(1, 10), scattered=seed % 4 == 0)
    units = body["board"]["units"]
    ais, players = ([u["id"] for u in units if u["side"] == side] for side in ("ai", "player"))
    body["state"]["memo"] = dice.choice(MEMOS)
    body["table"]["rolls"] = {"stance": [dice.randint(1, 6)]}
    if seed % 5 == 0:
        body["table"]["forbid"] = [
            {"unit": dice.choice(ais)},
            *({"unit": unit, "target": dice.choice(players)} for unit in ais),
        ]
    if seed % 7 == 0:
        for unit in units:
            unit["armor"] += 5 * (unit["side"] == "player")
    return body | {"include": EVERYTHING, "lang": "es" if seed % 3 == 0 else "en"}


def requests(count):
    """Each with a name, and the name of the engine's function that answers it."""
    for seed in range(count):
        body = _body(seed)
        yield f"turn-{seed}", "play_turn", body
        if seed % 4 == 1:
            yield f"briefing-{seed}", "brief", body
        if seed % 25 < 3:
            level = ("master", "hard", "easy")[seed % 25]
            ahead = {"rules": body["rules"] | {"level": level}, "include": [*EVERYTHING, "why"]}
            yield f"{level}-{seed}", "play_turn", body | ahead
        if seed % 10 == 2:
            army = [unit for unit in body["board"]["units"] if unit["side"] == "player"]
            combat = {"unit": "a1", "enemy": "p1", "role": "defender"}
            drawing = {"board": body["board"] | {"units": army}, "roster": "roman", "table": {}}
            yield f"orders-{seed}", "preview_orders", body
            yield f"stance-{seed}", "preview_stance", body
            yield f"melee-{seed}", "order_melees", body
            yield f"event-{seed}", "pick_event", body | {"combat": combat}
            yield f"setup-{seed}", "set_up", body | drawing
            yield f"lines-{seed}", "play_turn", boards.mid_battle(seed) | {"include": EVERYTHING}


def answer(decision, body):
    request = msgspec.convert(body, SHAPES.get(decision, Request))
    try:
        return msgspec.json.encode(getattr(engine, decision)(request))
    except InputNeeded as question:
        return msgspec.json.encode([question.need, question.so_far])
