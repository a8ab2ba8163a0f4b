"""Crowded boards at odd angles, where a difference in rounding would change a decision."""

import random

from onus_solo.model.board import PER_UD
from tests.api.bodies import clash

BOARDS = 300
CARDS = clash()["board"]["units"]


def board(dice):
    length_unit = dice.choice(list(PER_UD))
    scale, units = PER_UD[length_unit], []
    for side, y, facing in (("ai", 11, 180), ("player", 7, 0)):
        for n in range(dice.randint(2, 12)):
            at = {
                "x": dice.uniform(1, 23) * scale,
                "y": dice.uniform(y - 3, y + 3) * scale,
                "facing": dice.gauss(facing, 40),
            }
            own = {"id": f"{side}{n}", "side": side, "general": n == 0, "engaged_with": []}
            units.append(dice.choice(CARDS) | own | {"wounds": dice.randint(0, 3), "at": at})
    return {"length_unit": length_unit, "units": units}


def requests():
    """Each with the name of the engine's function that answers it."""
    for seed in range(BOARDS):
        body = {
            "board": board(random.Random(seed)),
            "state": {"seed": seed},
            "include": ["board", "trace"],
        }
        yield "play_turn", body
        if seed % 3 == 0:
            yield "play_turn", body | {"resolve": True}
            yield "list_options", body | {"unit": "player0"}
            yield "check_move", body | {"move": {"unit": "ai0", "charge": "player1"}}
            for kind, told in (("melee", {}), ("shooting", {"range": "long"})):
                combat = {"unit": "ai1", "enemy": "player1", "role": "attacker", "kind": kind}
                yield "give_odds", body | {"combat": combat | told}
                yield "roll_fight", body | {"combat": combat | told}
        if seed % 5 == 0:
            yield "brief", body
            yield "preview_stance", body
            army = [unit for unit in body["board"]["units"] if unit["side"] == "player"]
            yield "set_up", body | {"board": body["board"] | {"units": army}, "roster": "roman"}
