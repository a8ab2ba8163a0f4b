"""Set-up and five turns over HTTP with no coordinates, a real die and a real deck.

The player here knows no rule of the AI's: only how to answer a 409, and to do as an answer says.
"""

import copy
import random
from collections import Counter

import pytest

MAX_QUESTIONS = 100


class Player:
    def __init__(self, client, seed):
        self.client = client
        self.luck = random.Random(seed)
        orders = client.get("/v1/cards").json()["orders"]
        self.deck = [order["id"] for order in orders for _ in range(order["copies"])]
        self.luck.shuffle(self.deck)
        self.all_cards = Counter(self.deck)
        self.ai_hand, self.discards = [], []
        self.asked = Counter()

    def decide(self, route, request):
        """The answer, and the `table` that the questions filled in."""
        request = copy.deepcopy(request) | {"table": {"ask": ["rolls", "cards"]}}
        for _ in range(MAX_QUESTIONS):
            response = self.client.post(f"/v1/{route}", json=request)
            if response.status_code != 409:
                break
            problem = response.json()
            assert problem["type"].endswith("/input-needed")
            request.setdefault("state", {})["seed"] = problem["seed"]
            need = problem["need"]
            self.asked[need["kind"]] += 1
            replies = list_at(request, need["pointer"])
            replies += [self.reply(need) for _ in range(need["count"])]
        assert response.status_code == 200, response.text
        answer = response.json()
        assert answer["warnings"] == [], "something was asked for and then not used"
        self.put_cards_away(answer)
        return answer, request["table"]

    def reply(self, need):
        match need["reply"]:
            case "face":
                return self.luck.choice(need["options"])
            case "order":
                self.ai_hand.append(self.draw())
                assert self.ai_hand[-1] in need["options"]
                return {"order": self.ai_hand[-1]}
            case "usable":
                self.discards.append(self.draw())
                return {"usable": self.luck.choice(need["options"])}
            case "boolean":
                return {"name": need["name"], "value": self.luck.choice(need["options"])}
            case "units":
                chosen = [unit for unit in need["options"] if self.luck.random() < 0.5]
                return {"name": need["name"], "value": chosen}
        pytest.fail(f"No way to answer {need}")

    def draw(self):
        if not self.deck:
            self.deck, self.discards = self.luck.sample(self.discards, len(self.discards)), []
        return self.deck.pop(0)

    def put_cards_away(self, answer):
        piles = {"play": self.discards, "discard": self.discards, "under": self.deck}
        for card in answer.get("cards", []):
            if card["fate"] != "keep":
                self.ai_hand.remove(card["order"])
                piles[card["fate"]].append(card["order"])
        assert sorted(card["order"] for card in answer["state"]["hand"]) == sorted(self.ai_hand)
        assert Counter(self.deck + self.discards + self.ai_hand) == self.all_cards

    def fight(self, board):
        """Two more units meet, and the AI's is hurt. Gives the combat."""
        own, enemy = (
            self.luck.choice([unit for unit in board["units"] if unit["side"] == side])
            for side in ("ai", "player")
        )
        own["engaged_with"] = [{"unit": enemy["id"]}]
        own["wounds"] = own["life"] - 1
        return {"unit": own["id"], "enemy": enemy["id"], "role": "defender"}


def list_at(request, pointer):
    *parents, last = pointer.removeprefix("#/").split("/")
    for name in parents:
        request = request.setdefault(name, {})
    return request.setdefault(last, [])


def roman_army(client):
    [rome] = (r for r in client.get("/v1/rosters").json()["rosters"] if r["id"] == "roman")
    cards = [{k: v for k, v in card.items() if k != "copies"} for card in rome["pool"][:7]]
    units = [card | {"id": f"p{n}", "side": "player"} for n, card in enumerate(cards, 1)]
    units[2]["general"] = True
    return {"units": units}


@pytest.mark.parametrize("seed", range(8))
def test_set_up_and_five_turns_knowing_only_what_each_409_says(client, seed):
    player = Player(client, seed)
    request = {"board": roman_army(client), "roster": "carthaginian", "state": {"seed": seed}}
    answer, table = player.decide("setup", request)
    assert [answer["line"]["roll"]] == table["rolls"]["line"]
    assert answer["general"]["rolls"] == table["rolls"]["general"]
    assert (answer["first_player"] == "ai") == (table["rolls"]["first_player"][0] >= 4)
    board, state = answer["board"], answer["state"]

    for turn in range(1, 6):
        answer, table = player.decide(
            "briefing", {"board": board, "state": state, "include": ["board"]}
        )
        board, state = answer["board"], answer["state"]
        assert answer["turn"] == turn
        assert answer["stance"]["rolls"] == table["rolls"]["stance"]
        played = [card["order"] for card in answer["cards"] if card["fate"] == "play"]
        assert answer["orders"]
        assert sorted(played) == sorted(o["order"] for o in answer["orders"] if "unplayed" not in o)
        told = {entry["unit"] for entry in answer["briefing"] + answer["waiting"]}
        assert told == {unit["id"] for unit in board["units"] if unit["side"] == "ai"}
        assert not any("at" in unit for unit in board["units"])

        combat = player.fight(board)
        answer, table = player.decide("event", {"board": board, "state": state, "combat": combat})
        state = answer["state"]
        assert ("played" in answer["event"]) == any(card["usable"] for card in table["cards"])

    assert player.asked.keys() == {"roll", "card", "fact"}


def test_a_question_gives_the_seed_to_a_request_that_has_none(client):
    answer, _ = Player(client, 0).decide("setup", {"board": roman_army(client), "roster": "roman"})
    assert answer["state"]["seed"]
