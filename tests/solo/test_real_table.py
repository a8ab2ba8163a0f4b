"""Playing without positions, and overrides that cannot be used."""

from statistics import median, quantiles

import pytest

from onus_solo import engine
from onus_solo.arena import ruler
from onus_solo.arena.layout import Layout
from onus_solo.errors import InputNeeded
from tests.cases.notation import board_of, cards_of
from tests.solo.battles import THOROUGH, battle, request_of

POSITIONS = 500 * THOROUGH


def without_positions(body):
    """What a player with no coordinates would type in: the units, and who touches whom."""
    request = request_of(body)
    table = Layout(request.board, request.rules)
    units = []
    for unit in body["board"]["units"]:
        piece = table.pieces[unit["id"]]
        contacts = [
            {"unit": enemy.id, "side": ruler.faces_met(piece.rect, enemy.rect)[0].edge}
            for enemy in table.engaged_with(piece)
        ]
        units.append({key: unit[key] for key in unit if key != "at"} | {"engaged_with": contacts})
    return body | {"board": {"units": units}}


def briefed_by_measuring(body, turn):
    """The briefing, and the questions that it asked. The turn's trace holds the measurements."""
    measured = {}
    for name, *values in (entry.options for entry in turn.trace if entry.kind == "fact"):
        measured.setdefault(name, values)
    body, facts, asked = without_positions(body), list(body["table"]["facts"]), []
    while True:
        try:
            return engine.brief(request_of(body, table=body["table"] | {"facts": facts})), asked
        except InputNeeded as question:
            need = question.need
        assert need.name in measured, f"seed {body['state']['seed']}: the turn never reads this"
        assert need.name not in asked
        values = measured[need.name]
        asked.append(need.name)
        value = values if need.reply == "units" else values == ["true"]
        facts.append({"name": need.name, "value": value})


@pytest.fixture(scope="module")
def played():
    """For each position: its seed, the turn, the briefing, and the briefing's questions."""
    bodies = (battle(n, 3 + n % 8, 3 + n % 7, scattered=n % 4 == 0) for n in range(POSITIONS))
    turns = ((body, engine.play_turn(request_of(body, include=["trace"]))) for body in bodies)
    return [
        (body["state"]["seed"], turn, *briefed_by_measuring(body, turn)) for body, turn in turns
    ]


def test_a_briefing_has_the_cards_and_the_stance_of_the_turn(played):
    def decided(answer, turn):
        # Only a ruler shows that a card moves nobody, so the briefing still lists that one.
        unused = [entry.options[0] for entry in turn.trace if entry.rule == "orders.unused"]
        cards = [(card.order, card.rule) for card in answer.orders if card.order not in unused]
        return cards, answer.stance.name, answer.stance.rolls

    assert [s for s, turn, brief, _ in played if decided(brief, turn) != decided(turn, turn)] == []


def test_a_briefing_forbids_no_charge_that_the_turn_makes(played):
    pairs = [
        (seed, charge, entry)
        for seed, turn, brief, _ in played
        for charge in turn.charges
        for entry in brief.briefing
        if entry.unit == charge.unit
    ]
    assert len(pairs) > POSITIONS / 3
    assert any(entry.forbidden for *_, entry in pairs)
    assert [
        (seed, charge.unit)
        for seed, charge, entry in pairs
        if charge.target in entry.forbidden + (entry.flank_only if charge.side == "front" else [])
    ] == []


def test_a_briefing_leaves_no_charger_of_the_turn_waiting(played):
    assert [
        (seed, idle.unit, idle.rule)
        for seed, turn, brief, _ in played
        for idle in brief.waiting
        if idle.unit in {charge.unit for charge in turn.charges}
    ] == []


def test_a_briefing_asks_little(played, record_property):
    counts = [len(asked) for *_, asked in played]
    record_property("questions", {n: counts.count(n) for n in sorted(set(counts))})
    assert median(counts) <= 1
    assert quantiles(counts, n=20)[-1] <= 3


@pytest.mark.parametrize(
    ("table", "pointers"),
    [
        ({"rolls": {"stance": [5]}}, []),
        ({"rolls": {"stance": [1, 5, 3]}}, ["rolls/stance/2"]),
        ({"rolls": {"line": [2], "general": [2]}}, ["rolls/line/0", "rolls/general/0"]),
        ({"cards": [{"order": "probe"}]}, []),
        ({"cards": [{"order": "probe"}, {"order": "skirmish"}]}, ["cards/1"]),
        ({"cards": [{"usable": True}]}, ["cards/0"]),
        ({"cards": [{"order": "officers_call"}, {"order": "officers_call"}]}, ["cards/1"]),
        ({"facts": [{"name": "cavalry_advantage", "value": True}]}, []),
        ({"facts": [{"name": "units_near_general", "value": ["a2"]}]}, ["facts/0"]),
        ({"facts": [{"name": "stalemate", "value": v} for v in (True, False)]}, ["facts/0"]),
        ({"forbid": [{"unit": "a1", "target": "p1"}]}, []),
        ({"forbid": [{"unit": "a1", "target": "p2"}]}, ["forbid/0"]),
        ({"forbid": [{"unit": "a3"}]}, ["forbid/0"]),
    ],
)
def test_an_override_that_is_not_used_is_named_in_the_warnings(table, pointers):
    board = """
        a1 foot 12,10
        a2 foot 4,16 general
        a3 foot 8,16 gone
        p1 foot 12,6 attack=5
        p2 foot 22,1 gone
    """
    state = {"seed": 1, "turn": 2, "hand": cards_of("full_mobilization officers_call")}
    body = {"board": board_of(board), "state": state, "events": "later"}
    warnings = engine.play_turn(request_of(body, table=table)).warnings
    assert [warning.pointer for warning in warnings] == [f"#/table/{p}" for p in pointers]
