"""Sessions on a deck whose every card has a name of its own, searched for those still hidden."""

import json
import re
from random import Random

import pytest

from tests.browser.player import eager
from tests.sessions.support import CLASH, UNPLACED, Game, less, ok

ORDERS = [
    *[{"icon": "feet", "effect": "activate", "activates": n} for n in (1, 2, 3, "leadership")],
    *[{"icon": "feet", "effect": "activate", "only": o} for o in ("mounted", "falling_back")],
    *[{"icon": "feet", "effect": effect} for effect in ("activate", "forced_march", "stampede")],
    *[{"icon": "heart", "effect": effect} for effect in ("heal", "recover_officer")],
    *[{"icon": "flag", "effect": effect} for effect in ("rally", "regroup", "move_general")],
    *[{"icon": "card", "effect": effect} for effect in ("scouts", "none")],
] * 3
COMBAT = {"unit": "a4", "enemy": "p2", "role": "defender", "kind": "shooting", "range": "short"}
A_NAME = re.compile(r"(?:order|event)\d+x")
EVERYTHING = {"include": ["board", "trace", "summary", "picture", "why"]}


def named(name):
    return {"id": name, "name": f"The {name}", "name_es": f"La {name}"}


def deck():
    orders = [
        order | named(f"order{n}x") | {"events": [f"event{n}x"], "copies": min(n, 1)}
        for n, order in enumerate([ORDERS[-1], *ORDERS])
    ]
    return {"orders": orders, "events": [named(f"event{n}x") for n in range(len(orders))]}


class Watched:
    """A game that searches each answer. A card is hidden until it has been on the discard pile."""

    def __init__(self, client, seed, board, **details):
        self.dice, self.seed = Random(seed), f"hush{seed}hush"
        # The deck has no copy of the first card, which draws a warning on the stateless routes.
        state = {"seed": self.seed, "hand": [{"order": "order0x"}]}
        self.game = Game.start(client, board, state=state, rules={"cards": deck()}, **details)
        self.seen = set()

    def send(self, route, body=None, method="POST"):
        lang = self.dice.choice(("en", "es"))
        response = self.game.send(method, route, body, Accept_Language=lang)
        assert response.status_code in (200, 409, 422), response.text
        answer = response.json()
        if response.is_success:
            self.seen |= set(A_NAME.findall(str(self.game.export()["state"]["discard"])))
        # A question shows the cards of the turn that is under way, which lie on the table.
        laid = answer.get("so_far", {}).get("orders", []) if response.is_error else []
        text = json.dumps(less(answer, "rules"))
        assert set(A_NAME.findall(text)) - self.seen <= {order["order"] for order in laid}, route
        assert self.seed not in text
        return answer

    def decide(self, route, body):
        table = {"ask": ["rolls"], "rolls": {"stance": [], "combat": []}, "facts": []}
        while need := (answer := self.send(route, body | {"table": table})).get("need"):
            if need["kind"] == "roll":
                table["rolls"][need["name"]] += self.dice.choices(range(1, 7), k=need["count"])
            else:
                value = need["options"][:1] if need["reply"] == "units" else False
                table["facts"].append({"name": need["name"], "value": value})
        return answer

    def look_back(self):
        self.send("/history", method="GET")
        self.send("?include=guide", method="GET")


def few(board):
    """So few that cards often have nobody to order, and are taken back."""
    return {"units": [unit for unit in board["units"] if unit["id"] in ("a4", "p2", "p6")]}


@pytest.mark.parametrize(("route", "board"), [("/turn", CLASH), ("/briefing", UNPLACED)])
def test_no_answer_names_a_card_that_is_still_hidden(client, route, board):
    for seed in range(8):
        game = Watched(client, seed, few(board) if seed % 3 else board)
        first = ("/event", "/fight", "/odds", "/melee")[seed % 4]
        game.send(first, EVERYTHING | ({} if first == "/melee" else {"combat": COMBAT}))
        for _ in range(3):  # too few to use the deck up
            game.decide(route, EVERYTHING)
        game.send(route, EVERYTHING | {"replace": True})
        game.send("/event", {"combat": COMBAT | {"event": "evnt"}})
        game.look_back()
        assert game.seen


@pytest.mark.parametrize("route", ["/turn", "/briefing"])
def test_nor_one_that_was_chosen_and_taken_back(client, route):
    locked = {"units": [u | {"wounds": 0} for u in CLASH["units"] if u["id"] in ("a3", "p2")]}
    hand = [{"order": order} for order in ("full_mobilization", "officers_call", "officers_call")]
    body, state = EVERYTHING | {"events": "later"}, {"seed": "x", "turn": 2, "hand": hand}
    stateless = ok(client.post(f"/v1{route}", json=body | {"board": locked, "state": state}))
    assert stateless["orders"][0]["unplayed"]
    game = Game.start(client, locked, state=state)
    shown = [ok(game.post(route, body)), game.view(), game.history()]
    assert "full_mobilization" not in str(game.export()["state"]["discard"])
    assert "mobilization" not in str(shown).lower()


@pytest.mark.parametrize("board", [CLASH, UNPLACED], ids=["map", "no map"])
def test_nor_does_a_guided_game(client, board):
    for seed in range(4):
        game = Watched(client, seed, few(board), to_play="ai", ask=["rolls"])
        for _ in range(3):
            guide = game.send("/guide", {})["guide"]
            while step := guide.get("step"):
                reply = {"step": step["id"], "choose": eager(step)}
                guide = game.send("/guide", {"reply": reply})["guide"]
            for row in guide["combats"]:
                game.send("/guide/combats", {"combat": row["combat"], "do": "roll"})
            for side in ("player", "ai"):
                game.send("", {"to_play": side}, "PATCH")
        game.look_back()
        assert game.seen


@pytest.mark.parametrize("route", ["/turn", "/briefing"])
def test_an_answer_is_the_same_whichever_useless_card_is_held(client, route):
    """Weighing a card leaves no mark, and neither does one of which the deck has no copy."""
    orders = [
        {"id": "go", "icon": "feet", "effect": "activate", "copies": 20},
        {"id": "blank", "icon": "card", "effect": "none"},
        {"id": "canary", "icon": "card", "effect": "none", "copies": 0},
        {"id": "escort", "icon": "flag", "effect": "move_general"},
    ]
    units = [u | {"status": "broken"} if u["id"] == "a2" else u for u in CLASH["units"]]
    rules = {"cards": {"orders": orders}, "general_reach": 0}
    answers = []
    for held in ("blank", "canary", "escort"):
        state = {"seed": "x", "turn": 2, "hand": [{"order": o} for o in ("go", "go", held)]}
        game = Game.start(client, {"units": units}, state=state, rules=rules)
        answers.append(ok(game.post(route, EVERYTHING | {"events": "later"})))
    assert answers[0] == answers[1] == answers[2]


def test_the_seed_of_a_set_ups_question_is_not_the_games(client):
    board = {"units": [unit for unit in CLASH["units"] if unit["side"] == "player"]}
    body = {"board": board, "roster": "carthaginian", "table": {"ask": ["rolls"]}}
    seed = client.post("/v1/sessions/setup", json=body).json()["seed"]
    body |= {"state": {"seed": seed}, "table": {}}
    game = Game(client, ok(client.post("/v1/sessions/setup", json=body))["id"])
    predicted = ok(client.post("/v1/setup", json=body))
    assert game.view()["board"] == predicted["board"] | {"first_player": predicted["first_player"]}
    ok(game.post("/turn"))
    assert game.export()["state"]["deck"]
    assert game.export()["state"]["seed"] != seed


def test_a_turn_whose_cards_were_all_taken_back_says_that_it_plays_none(client):
    board = {"units": [unit for unit in CLASH["units"] if unit["side"] == "player"]}
    body = {"board": board, "roster": "carthaginian"}
    for seed in range(30):
        made = ok(client.post("/v1/sessions/setup", json=body | {"state": {"seed": seed}}))
        answer = ok(Game(client, made["id"]).post("/turn", {"include": ["summary"]}))
        if not answer["orders"]:
            break
    assert (answer["orders"], answer["summary"].splitlines()[0]) == ([], "The AI plays no card.")
