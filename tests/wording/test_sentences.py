"""A sentence must be enough for a player who has only a ruler."""

import msgspec

from onus_solo import Request, brief, play_turn

FOOT = {
    "kind": "infantry",
    "melee": {"hit": 3, "wound": 3},
    "defense": 6,
    "armor": 5,
    "life": 6,
    "move": 3,
}
BOW = {"ranged": {"hit": 3, "wound": 3, "short": 3, "long": 6}}


def unit(name, x=None, y=None, **more):
    side, facing = ("ai", 180) if name[0] == "a" else ("player", 0)
    at = {} if x is None else {"at": {"x": x, "y": y, "facing": facing}}
    return FOOT | {"id": name, "side": side} | at | more


def request(units, face):
    hand = [{"order": order} for order in ("full_mobilization", "officers_call", "officers_call")]
    state = {"seed": "s", "turn": 2, "hand": hand}
    body = {"board": {"units": units}, "state": state, "table": {"rolls": {"stance": [face]}}}
    return msgspec.convert(body, Request)


def test_a_charge_off_centre_says_how_far_and_to_which_hand():
    # The neighbour is half a UD off, so the charger ends half a UD the other way.
    units = [unit("a1", 12, 9), unit("p1", 12, 6, wounds=1), unit("p2", 9.74, 6)]
    (charge,) = play_turn(request(units, 5)).activations
    assert charge.to.x > 12.5
    assert charge.text.endswith("ending off centre by 0.6 UD (2.8 cm) to your right.")


def test_a_briefing_never_cuts_the_bans_short():
    walls = [unit(f"p{n}", armor=9) for n in range(1, 9)]
    (entry,) = brief(request([unit("a1"), unit("p0"), *walls], 5)).briefing
    assert "Never charge p1, p2, p3, p4, p5, p6, p7 and p8." in entry.text


def test_a_briefing_tells_a_shooter_the_stances_own_target():
    units = [unit("a1", **BOW), unit("p1"), unit("p2", general=True)]
    (entry,) = brief(request(units, 6)).briefing
    assert entry.targets == ["p2", "p1"]
    assert "shoot: at your General" in entry.instruction


def test_a_briefing_lets_no_worn_unit_charge():
    units = [unit("a1", wounds=4), unit("a2"), unit("p1")]
    entries = {entry.unit: entry for entry in brief(request(units, 5)).briefing}
    assert (entries["a1"].action, entries["a1"].targets) == ("withdraw", [])
    assert entries["a1"].otherwise.endswith("turn to face that enemy; else stay.")
    assert "group is no larger" in entries["a2"].text
