"""Any run of writes agrees with a plain model: a list of battles, and the stateless routes."""

import copy
import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.sessions.support import CLASH, COMBAT, RESERVE, WITH_A_BOARD, Game, less, ok, refusal

EXAMPLES = int(os.environ.get("TEST_SESSION_EXAMPLES", "8"))
PARTS = ("board", "state", "rules")
UNITS = st.sampled_from([unit["id"] for unit in CLASH["units"]])
AI_UNITS = st.sampled_from([unit["id"] for unit in CLASH["units"] if unit["side"] == "ai"])
METAS = st.sampled_from([{}, {"seen": [None, 1]}, {"seen": "yes"}])
DETAILS = st.fixed_dictionaries(
    {},
    optional={
        "name": st.sampled_from(["Trebia", None]),
        "meta": st.sampled_from([{"scene": 1}, {"scene": [None]}, None]),
        "to_play": st.sampled_from(["ai", "player", None]),
    },
)
ORDERS = ("probe", "scouts", "mobilization", "reinforce", "full_mobilization")


def short_deck(seed):
    """So few cards that nearly every turn reshuffles."""
    cards = [{"order": order} for order in ORDERS * 2]
    return {"seed": seed, "hand": cards[:3], "deck": cards[3:4], "discard": cards[4:]}


def given(details):
    return {name: value for name, value in details.items() if value is not None}


class Machine(RuleBasedStateMachine):
    def __init__(self, client):
        super().__init__()
        self.client = client

    @initialize(seed=st.integers(0, 1000), details=DETAILS.map(given))
    def start(self, seed, details):
        self.game = Game.start(self.client, state=short_deck(seed), **details)
        export = self.game.export()
        unplayed = {"details": details, "shown": [], "asked": None}
        self.past = [{part: export[part] for part in PARTS} | unplayed]
        self.future, self.revision = [], 1
        self.first = export

    def push(self, **parts):
        self.past.append(self.past[-1] | {"asked": None} | parts)
        self.future, self.revision = [], self.revision + 1

    def has(self, unit):
        return any(each["id"] == unit for each in self.past[-1]["board"]["units"])

    def decide(self, route, body, sent):
        now = self.past[-1]
        whole = {part: now[part] for part in PARTS} | body | {"include": ["board"]}
        oracle, response = self.client.post(f"/v1/{route}", json=whole), self.game.post(*sent)
        if oracle.is_error:
            assert refusal(response) == refusal(oracle)
            return
        expected = oracle.json() | {"revision": self.revision + 1}
        board, state = expected["board"], expected.pop("state", now["state"])
        answer, details = ok(response), now["details"]
        if route in ("move", "fight"):
            is_kept = expected.get("legal", True)
            assert answer == expected | {"revision": self.revision + is_kept}
            if is_kept:
                self.push(board=board, state=state)
            return
        expected = less(expected, *WITH_A_BOARD)
        if "orders" in expected:  # a session keeps a card that is taken back to itself
            expected["orders"] = [card for card in expected["orders"] if "unplayed" not in card]
        if route != "event" and "to_play" in details:
            if details["to_play"] == "player":
                assert answer["warnings"][-1]["code"] == "out_of_turn"
                expected["warnings"].append(answer["warnings"][-1])
            details = details | {"to_play": "player"}
        assert less(answer, *WITH_A_BOARD) == expected
        shown = [*(now["shown"] if route == "event" else []), expected]
        self.push(board=board, state=state, details=details, shown=shown, asked=(route, body))

    @rule(
        route=st.sampled_from(["turn", "turn", "briefing"]),
        face=st.integers(1, 6),
        resolve=st.booleans(),
    )
    def play(self, route, face, resolve):
        body = {"table": {"rolls": {"stance": [face]}, "forbid": []}, "resolve": resolve}
        self.decide(route, body, (f"/{route}", body))

    @rule()
    def event(self):
        self.decide("event", {"combat": COMBAT}, ("/event", {"combat": COMBAT}))

    @rule()
    def fight(self):
        body = {"combat": COMBAT, "include": ["board"]}
        counted = body
        for pick in [shown["event"] for shown in self.past[-1]["shown"] if "event" in shown]:
            combat = COMBAT | given({"event": pick.get("played")})
            counted = body | {"combat": combat, "events": "later"}
        self.decide("fight", counted, ("/fight", body))

    @rule(y=st.sampled_from([5, 8, 17]))
    def move(self, y):
        body = {"move": {"unit": "p6", "to": {"x": 17, "y": y, "facing": 0}}, "include": ["board"]}
        self.decide("move", body, ("/move", body))

    @precondition(lambda self: (self.past[-1]["asked"] or [""])[0] == "turn")
    @rule(unit=AI_UNITS)
    def replace(self, unit):
        if not self.has(unit):
            return
        body, forbid = copy.deepcopy(self.past.pop()["asked"][1]), {"unit": unit}
        if forbid not in body["table"]["forbid"]:
            body["table"]["forbid"].append(forbid)
        self.decide("turn", body, ("/turn", {"replace": True, "table": {"forbid": [forbid]}}))

    @rule(unit=UNITS, wounds=st.integers(0, 7), status=st.sampled_from(["steady", "broken"]))
    def patch(self, unit, wounds, status):
        changes, board = {"wounds": wounds, "status": status}, self.past[-1]["board"]
        units = [each | changes if each["id"] == unit else each for each in board["units"]]
        self.correct(self.game.patch(unit, changes), unit, units)

    @rule(unit=UNITS | st.just("r1"))
    def remove(self, unit):
        units = [each for each in self.past[-1]["board"]["units"] if each["id"] != unit]
        self.correct(self.game.send("DELETE", f"/units/{unit}"), unit, units)

    def correct(self, response, unit, units):
        if self.has(unit):
            ok(response)
            self.push(board=self.past[-1]["board"] | {"units": units})
        else:
            assert refusal(response) == (404, "unknown-unit")

    @rule(side=st.sampled_from(["ai", "player"]), meta=METAS)
    def add(self, side, meta):
        unit = self.first["board"]["units"][-1] | RESERVE | {"side": side, "meta": meta}
        board, response = self.past[-1]["board"], self.game.post("/units", unit)
        if self.has(unit["id"]):
            assert refusal(response) == (422, "impossible-request")
        else:
            ok(response)
            self.push(board=board | {"units": [*board["units"], unit]})

    @rule(changes=DETAILS)
    def patch_details(self, changes):
        ok(self.game.send("PATCH", "", changes))
        self.push(details=given(self.past[-1]["details"] | changes))

    @rule(backwards=st.booleans())
    def put_board(self, backwards):
        board = self.first["board"]
        board = board | {"units": board["units"][:: -1 if backwards else 1]}
        ok(self.game.send("PUT", "/board", board, If_Match=str(self.revision)))
        self.push(board=board)

    @rule(logic=st.booleans(), keep_hand=st.booleans())
    def put_rules(self, logic, keep_hand):
        changes = {"logic": logic, "keep_hand": keep_hand}
        ok(self.game.send("PUT", "/rules", changes))
        self.push(rules=self.first["rules"] | changes)

    @rule(times=st.integers(1, 3), route=st.sampled_from(["undo", "undo", "redo"]))
    def travel(self, times, route):
        source, target = (self.past, self.future) if route == "undo" else (self.future, self.past)
        for _ in range(times):
            response = self.game.post(f"/{route}")
            if len(source) > (route == "undo"):
                target.append(source.pop())
                self.revision += 1
                assert ok(response)["board"] == self.past[-1]["board"]
            else:
                assert refusal(response) == (409, f"nothing-to-{route}")

    @rule()
    def move_house(self):
        export, history = self.game.export(), self.game.history()
        self.game.send("DELETE")
        self.game = Game.restore(self.client, export)
        assert (self.game.export(), self.game.history()) == (export, history)

    @invariant()
    def agrees(self):
        export, view, now = self.game.export(), self.game.view(), self.past[-1]
        assert [export[part] for part in PARTS] == [now[part] for part in PARTS]
        assert (view["revision"], view["board"]) == (self.revision, now["board"])
        for whole in (export, view):
            details = {name: whole.get(name) for name in ("name", "meta", "to_play")}
            assert given(details) == now["details"]
        assert (len(export["done"]), len(export["undone"])) == (
            len(self.past) - 1,
            len(self.future),
        )
        shown = [d.get("turn") or d.get("briefing") or d["event"] for d in view["decisions"]]
        assert (shown, view["can_replace"]) == (now["shown"], now["asked"] is not None)


def test_a_session_agrees_with_the_model(client):
    limits = settings(
        max_examples=EXAMPLES,
        stateful_step_count=25,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Machine(client), settings=limits)


def test_undo_across_a_reshuffle_gives_the_same_cards(client):
    game = Game.start(client, state=short_deck("zama"))

    def play():
        answers = [ok(game.post("/turn")) | {"revision": 0} for _ in range(5)]
        return answers, game.export()["state"]

    first = play()
    assert sum(len(answer["orders"]) for answer in first[0]) > 3 + 1  # more than hand and deck had
    for _ in range(5):
        ok(game.post("/undo"))
    assert play() == first
