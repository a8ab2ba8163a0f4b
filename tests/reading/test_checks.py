"""A request that fits the schema is refused only where no battle could be like that."""

import msgspec
import pytest

from onus_solo.catalog.cards import BUILT_IN
from onus_solo.errors import ImpossibleRequest
from onus_solo.model.requests import EventRequest, Request, SetupRequest
from onus_solo.reading.checks import check_board, check_request
from tests.reading.samples import PROFILE, duel, faults_of, unit

FIRST = "#/board/units/0"
PROBE = {"order": "probe"}
MARCH = {"id": "march", "icon": "feet", "effect": "activate"}


def check(document, **options):
    shape = EventRequest if "combat" in document else Request
    check_request(msgspec.convert(document, shape), **options)


def refusal(document, action=check, **options):
    return faults_of(action, document, error=ImpossibleRequest, **options)


def at(x, y, **fields):
    return {"at": {"x": x, "y": y, "facing": 0}, **fields}


def army(*units):
    return {"board": {"units": list(units)}}


def ranges(short, long):
    return {"ranged": {"hit": 1, "wound": 1, "short": short, "long": long}}


def size(width, depth):
    return duel({"size": {"width": width, "depth": depth}}, {"length_unit": "cm"})


def deck(*orders, events=(), **parts):
    return duel(rules={"cards": {"orders": list(orders), "events": list(events)}}, **parts)


def fact(name, value, **fields):
    return duel(table={"facts": [{"name": name, "value": value, **fields}]})


def forbid(first=(), **fields):
    return duel(first, table={"forbid": [fields]})


def combat(own, enemy, first=()):
    return duel(first, combat={"unit": own, "enemy": enemy, "role": "defender"})


# Each rule from both sides: a request that passes, its nearest that does not, and where and why.
RULES = {
    "units a side": (
        army(*(unit(f"{side}{n}") for n in range(150) for side in "ap")),
        army(*(unit(f"p{n}") for n in range(151))),
        ("#/board/units", "151 units are the player's"),
    ),
    "table width": (
        duel(board={"length_unit": "in", "width": 1000}),
        duel(board={"length_unit": "in", "width": 1001}),
        ("#/board/width", "500.5 UD"),
    ),
    "table depth": (
        duel(board={"depth": 500}),
        duel(board={"depth": 501}),
        ("#/board/depth", "501"),
    ),
    "small card": (size(1, 1), size(0.9, 1), (f"{FIRST}/size/width", "0.18 UD")),
    "large card": (size(60, 60), size(60, 61), (f"{FIRST}/size/depth", "12.2 UD")),
    "near corner": (duel(at(0, 0)), duel(at(-0.01, 0)), (f"{FIRST}/at", "off the table")),
    "default table in cm": (
        duel(at(120, 90), {"length_unit": "cm"}),
        duel(at(120, 90.1), {"length_unit": "cm"}),
        (f"{FIRST}/at", "120 by 90 cm"),
    ),
    "destroyed unit off the table": (
        duel(at(-5, 3, wounds=6)),
        duel(at(-5, 3, wounds=5)),
        (f"{FIRST}/at", 'Unit "a1" (Libios)'),
    ),
    "repeated id": (
        army(unit("a1"), unit("a2")),
        army(unit("a1"), unit("a1", status="gone")),
        ("#/board/units/1/id", "index 0"),
    ),
    "two Generals": (
        army(
            unit("a1", general=True, status="gone"),
            unit("a2", general=True),
            unit("p1", general=True),
        ),
        army(unit("a1", general=True), unit("a2", general=True), unit("p1", general=True)),
        ("#/board/units/1/general", 'already with "a1"'),
    ),
    "ranges": (duel(ranges(3, 3)), duel(ranges(3.5, 3)), (f"{FIRST}/ranged/short", "(3.5)")),
    "engaged with nobody": (
        army(unit("a1", engaged_with=[{"unit": "p1"}]), unit("p1", status="gone")),
        army(unit("a1", engaged_with=[{"unit": "p1"}])),
        (f"{FIRST}/engaged_with/0/unit", 'no unit "p1"'),
    ),
    "engaged with itself": (
        duel({"engaged_with": [{"unit": "p1"}]}),
        duel({"engaged_with": [{"unit": "a1"}]}),
        (f"{FIRST}/engaged_with/0/unit", "the AI's unit"),
    ),
    "forbidden unit": (
        forbid({"status": "gone"}, unit="a1"),
        forbid(unit="p1"),
        ("#/table/forbid/0/unit", "the player's unit"),
    ),
    "forbidden target": (
        forbid(unit="a1", target="p1"),
        forbid(unit="a1", target="p9"),
        ("#/table/forbid/0/target", '"p9"'),
    ),
    "yes or no": (
        fact("stalemate", False),
        fact("stalemate", []),
        ("#/table/facts/0/value", "true"),
    ),
    "a list": (
        fact("menaced_units", []),
        fact("menaced_units", True),
        ("#/table/facts/0/value", "list"),
    ),
    "listed units": (
        fact("menaced_units", ["a1"]),
        fact("menaced_units", ["a1", "p1"]),
        ("#/table/facts/0/value/1", "`table.facts[0].value[1]` must name one of the AI's units"),
    ),
    "a fact's target": (
        fact("stalemate", True, unit="a1", target="p1"),
        fact("stalemate", True, unit="a1", target="a1"),
        ("#/table/facts/0/target", "the player's units"),
    ),
    "combat's enemy": (combat("a1", "p1"), combat("a1", "a1"), ("#/combat/enemy", "the AI's unit")),
    "combat off the table": (
        combat("a1", "p1", {"wounds": 5}),
        combat("a1", "p1", {"wounds": 6}),
        ("#/combat/unit", "off the table"),
    ),
    "unknown order": (
        duel(state={"hand": [PROBE] * 20}),
        duel(state={"hand": [{"order": "prove"}]}),
        ("#/state/hand/0/order", 'Did you mean "probe"?'),
    ),
    "unknown event": (
        duel(table={"cards": [{"event": "resist"}]}),
        duel(table={"cards": [{"event": "flood"}]}),
        ("#/table/cards/0/event", '"flood"'),
    ),
    "empty turned card": (
        duel(table={"cards": [{"usable": False}]}),
        duel(table={"cards": [{}]}),
        ("#/table/cards/0", "`usable`"),
    ),
    "cards in the state": (
        duel(state={"deck": [PROBE] * 250, "discard": [PROBE] * 250}),
        duel(state={"hand": [PROBE], "deck": [PROBE] * 250, "discard": [PROBE] * 250}),
        ("#/state", "501"),
    ),
    "cards in the state, with the deck that is left out": (
        deck(
            MARCH | {"copies": 499}, MARCH | {"id": "spare"}, state={"hand": [{"order": "spare"}]}
        ),
        deck(
            MARCH | {"copies": 499},
            MARCH | {"id": "spare"},
            state={"hand": [{"order": "spare"}] * 2},
        ),
        ("#/state", "501"),
    ),
    "rounded seed": (
        duel(state={"seed": "12345e19"}),
        duel(state={"seed": "1.2345678901235e+19"}),
        ("#/state/seed", "rounded"),
    ),
    "own deck replaces the built-in": (
        deck(MARCH, state={"discard": [{"order": "march"}]}),
        deck(MARCH, state={"discard": [PROBE]}),
        ("#/state/discard/0/order", '"probe"'),
    ),
    "repeated order": (
        duel(rules={"cards": msgspec.to_builtins(BUILT_IN.card_set)}),
        deck(MARCH, MARCH),
        ("#/rules/cards/orders/1/id", '"march"'),
    ),
    "repeated event": (
        deck(MARCH, events=[{"id": "march"}]),
        deck(MARCH, events=[{"id": "rain"}] * 2),
        ("#/rules/cards/events/1/id", '"rain"'),
    ),
    "an order's events": (
        deck(MARCH | {"events": ["rain"]}, events=[{"id": "rain"}]),
        deck(MARCH | {"events": ["rain"]}),
        ("#/rules/cards/orders/0/events/0", '"rain"'),
    ),
    "empty deck": (deck(MARCH), deck(MARCH | {"copies": 0}), ("#/rules/cards/orders", "up to 0")),
    "large deck": (
        deck(MARCH | {"copies": 500}),
        deck(MARCH | {"copies": 500}, MARCH | {"id": "run"}),
        ("#/rules/cards/orders", "501"),
    ),
    "feet without a move": (
        deck(MARCH | {"effect": "stampede"}),
        deck(MARCH | {"effect": "heal"}),
        ("#/rules/cards/orders/0/icon", "`heal`"),
    ),
    "a move without feet": (
        deck(MARCH | {"icon": "flag", "effect": "rally"}),
        deck(MARCH | {"icon": "flag"}),
        ("#/rules/cards/orders/0/icon", "`flag`"),
    ),
}


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_from_both_sides(rule):
    possible, impossible, (place, words) = RULES[rule]
    check(possible)
    [(pointer, detail)] = refusal(impossible).items()
    assert pointer == place
    assert words in detail


def test_positions_are_needed_only_when_asked_and_only_on_the_table():
    unplaced = army(
        {"id": "a1", "side": "ai", **PROFILE},
        {"id": "p1", "side": "player", "wounds": 6, **PROFILE},
    )
    check(unplaced)
    assert list(refusal(unplaced, need_positions=True)) == [f"{FIRST}/at"]


def test_faults_come_together_up_to_a_limit():
    document = army(unit("a1", general=True), unit("a1", general=True, **at(99, 1)))
    document["state"] = {"hand": [{"order": "nap"}]}
    assert len(refusal(document)) == 4
    assert len(refusal(duel(state={"deck": [{"order": "nap"}] * 500}))) == 50


def test_a_board_is_checked_without_a_request():
    request = msgspec.convert(duel(at(25, 1)), Request)
    faults = faults_of(check_board, request.board, request.rules, error=ImpossibleRequest)
    assert list(faults) == [f"{FIRST}/at"]


def set_up(document):
    check_request(msgspec.convert(document, SetupRequest))


@pytest.mark.parametrize(
    ("document", "place"),
    [
        (army(unit("p1")), "#/pool"),
        (army(unit("p1", status="gone")) | {"roster": "roman"}, "#/board/units"),
        (army(unit("p1")) | {"roster": "roman", "pool": []}, "#/roster"),
        (army(unit("p1")) | {"roster": "gaul"}, "#/roster"),
        (army(unit("p1")) | {"pool": [PROFILE | {"copies": 500}, PROFILE]}, "#/pool"),
        (army(unit("p1")) | {"pool": [PROFILE | ranges(2, 1)]}, "#/pool/0/ranged/short"),
    ],
)
def test_a_set_up_needs_two_armies(document, place):
    for possible in (duel(), army(unit("p1")) | {"pool": [PROFILE | {"copies": 500}]}):
        set_up(possible)
    assert list(refusal(document, set_up)) == [place]


def test_no_nearest_name_is_sought_where_the_client_could_make_that_slow():
    many = [MARCH | {"id": f"march{n}"} for n in range(41)]
    for orders, sought in ((many[:40], True), (many, False)):
        [detail] = refusal(deck(*orders, state={"hand": [{"order": "march"}]})).values()
        assert ("Did you mean" in detail) == sought
