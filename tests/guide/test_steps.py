"""`/v1/guide`, as an app would use it."""

import random

import pytest

from tests.browser.player import eager, far_apart
from tests.browser.tables import BOW, HAND, fighting, table, unit
from tests.solo.battles import battle


class Turn:
    def __init__(self, client, *units, face=5, near=True, state=None, **more):
        self.client, self.names = client, []
        facts = [
            {"name": "armies_near", "value": near},
            {"name": "cavalry_advantage", "value": False},
        ]
        state = state or {"seed": "zama", "turn": 2, "hand": HAND}
        told = {"rolls": {"stance": [face]}, "facts": facts, "ask": ["rolls"]}
        self.answer = self.post(board={"units": units}, state=state, table=told, **more).json()

    def post(self, **body):
        return self.client.post("/v1/guide", json=body)

    def send(self, **more):
        return self.post(**{name: self.answer[name] for name in ("board", "state", "notes")} | more)

    def play(self, replies=eager, until=None):
        while (step := self.answer.get("step")) and step["name"] != until:
            self.names.append(step["name"])
            sent = self.send(reply={"step": step["id"], "choose": replies(step)})
            self.answer = sent.raise_for_status().json()
        return self

    @property
    def given(self):
        return [(each["unit"], each["action"]) for each in self.answer["so_far"]["given"]]


LINE = [unit(f"Spearmen {n}", f"a{n}") for n in range(1, 13)]
ENEMY = unit("Hastati", "p1")


def test_far_from_the_enemy_one_order_moves_the_line_at_its_slowest_pace(client):
    turn = Turn(client, unit("Phalanx", "a1", move=2), *LINE[1:3], ENEMY, near=False)
    assert turn.answer["step"]["text"] == "Advance these 3 units 10\u00a0cm, abreast."
    assert turn.play().names == ["march"]


def test_with_too_few_orders_the_units_take_turns_to_advance(client):
    state, rounds = {"seed": "zama", "turn": 2}, []
    for _ in range(4):
        hand = [{"order": "general_mobilization"}, {"order": "scouts"}, {"order": "scouts"}]
        state = {name: state[name] for name in ("seed", "turn", "memo") if name in state}
        turn = Turn(client, *LINE, ENEMY, near=False, state=state | {"hand": hand}).play(far_apart)
        state = turn.answer["state"]
        rounds.append({name for name, _ in turn.given})
    assert len(rounds[0]) == 6
    assert rounds[0].isdisjoint(rounds[1])
    assert rounds[2:] == rounds[:2]


def test_two_turns_of_standing_bring_an_attack(client):
    state, stances = {"seed": "zama", "turn": 2}, []
    for _ in range(3):
        turn = Turn(client, LINE[0], ENEMY, face=2, near=False, state=state)
        stances.append(turn.answer["stance"]["rule"])
        state = turn.play(far_apart).answer["state"]
    assert stances == [*["stance.maintain_position"] * 2, "logic.break_stalemate"]


def test_an_outnumbered_charger_is_asked_for_another_target(client):
    turn = Turn(client, LINE[0], ENEMY, unit("Triarii", "p2"))
    answers = [[":yes"], [":no"]]
    turn.play(lambda step: answers.pop() if step["name"] == "group" else eager(step))
    assert turn.names == ["target", "group", "target", "group", "charge"]
    assert turn.answer["so_far"]["given"][0]["target"] == "p2"


def test_a_charge_that_touches_two_enemies_records_both(client):
    sides = [[":front"], [":another"]]
    replies = table(touches=["p2"])
    turn = Turn(client, LINE[0], ENEMY, unit("Triarii", "p2"))
    turn.play(lambda step: sides.pop() if step["name"] == "charge" else replies(step))
    assert {melee["target"] for melee in turn.answer["melees"]} == {"p1", "p2"}


def test_an_order_that_a_shooter_has_no_use_for_goes_to_the_next_unit(client):
    hand = [{"order": "skirmish"}, {"order": "scouts"}, {"order": "scouts"}]
    army, state = (unit("Archers", "a1", **BOW), LINE[1], ENEMY), {"turn": 2, "hand": hand}
    assert Turn(client, *army, state=state).play().given == [("a1", "shoot")]
    assert Turn(client, *army, state=state).play(table(can_attack=["a2"])).given == [
        ("a2", "charge")
    ]


def test_a_unit_that_rallies_acts_only_from_the_next_turn(client):
    hand = [{"order": "full_mobilization"}, {"order": "organize_units"}, {"order": "skirmish"}]
    turn = Turn(client, unit("Levy", "a1", status="broken"), ENEMY, state={"turn": 2, "hand": hand})
    turn.play(table(rally=["a1"]))
    assert (turn.answer["board"]["units"][0]["status"], turn.given) == ("steady", [])


def test_a_unit_that_has_left_a_melee_does_not_charge_back(client):
    worn = unit("Levy", "a1", wounds=4, **fighting("p1"))
    turn = Turn(client, worn, LINE[1], ENEMY).play(table(can_attack=[], target=[":none"]))
    assert ("a1", "disengage") in turn.given
    state = turn.answer["state"] | {"hand": HAND}
    del state["deck"], state["discard"]
    assert ("a1", "charge") not in Turn(
        client, *turn.answer["board"]["units"], state=state
    ).play().given


def test_the_step_as_text_has_its_options(client):
    turn = Turn(client, LINE[0], ENEMY)
    body = {name: turn.answer[name] for name in ("board", "state", "notes")}
    text = client.post("/v1/guide", json=body, headers={"Accept": "text/plain"}).text
    assert text.splitlines()[1:] == ["[p1] Hastati", "[:none] None of these"]


@pytest.mark.parametrize(
    ("change", "pointer"),
    [
        (lambda step: {"notes": "[2]"}, "#/notes"),
        (
            lambda step: {
                "notes": '[1,[],"attack","",0,true,false,{},{},0,[],[],false,[],' + "[" * 50_000
            },
            "#/notes",
        ),
        (lambda step: {"reply": {"step": "1.0.target", "choose": ["p1"]}}, "#/reply/step"),
        (lambda step: {"reply": {"step": step, "choose": ["a1"]}}, "#/reply/choose"),
        (lambda step: {"reply": {"step": step, "choose": ["p1", "p1"]}}, "#/reply/choose"),
        (lambda step: {"reply": {"step": step, "choose": []}}, "#/reply/choose"),
    ],
)
def test_a_wrong_reply_is_refused_at_its_place(client, change, pointer):
    turn = Turn(client, LINE[0], ENEMY)
    refused = turn.send(**change(turn.answer["step"]["id"]))
    assert (refused.status_code, refused.json()["errors"][0]["pointer"]) == (422, pointer)


def test_a_board_with_positions_is_sent_to_the_planner(client):
    refused = client.post("/v1/guide", json=battle(1))
    assert "/v1/turn" in refused.json()["errors"][0]["detail"]


@pytest.mark.parametrize("seed", range(12))
def test_any_replies_and_corrections_end_the_turn_within_its_orders(client, seed):
    dice, body = random.Random(seed), battle(seed)
    for card in body["board"]["units"]:
        del card["at"]
    body["table"] = {"facts": []}
    while (opened := client.post("/v1/guide", json=body)).status_code == 409:
        need = opened.json()["need"]
        value = need["options"][:1] if need["reply"] == "units" else dice.random() < 0.8
        body["table"]["facts"].append({"name": need["name"], "value": value})
    answer = opened.raise_for_status().json()
    capacity = sum(order["capacity"] for order in answer["orders"])
    for _ in range(200):
        if "step" not in answer:
            break
        step, going_on = (
            answer["step"],
            {name: answer[name] for name in ("board", "state", "notes")},
        )
        ids = [option["id"] for option in step["options"]]
        chosen = dice.sample(ids, dice.randint(0, len(ids)) if step["many"] else 1)
        if dice.random() < 0.15:
            dice.choice(going_on["board"]["units"])["status"] = dice.choice(
                ["broken", "fleeing", "gone"]
            )
        else:
            going_on["reply"] = {"step": step["id"], "choose": chosen}
        answer = client.post("/v1/guide", json=going_on).raise_for_status().json()
    ordered = [given["unit"] for given in answer["so_far"]["given"]]
    assert "step" not in answer
    assert len(set(ordered)) == len(ordered) <= capacity
