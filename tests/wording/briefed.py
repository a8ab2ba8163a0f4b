"""Seeded boards of 12 units a side from the built-in rosters, with no positions."""

import random
from functools import cache

import msgspec

from onus_solo import engine
from onus_solo.arena.battle import turned_round
from onus_solo.arena.pairings import cards_of, deploy
from onus_solo.catalog.rosters import ROSTERS, roster_in
from onus_solo.errors import InputNeeded
from onus_solo.model.board import Board
from onus_solo.model.requests import Request, State
from onus_solo.model.rules import Rules
from tests.solo.battles import DECK, battle, request_of
from tests.solo.test_real_table import without_positions

SIZE = 12
FACES = range(1, 7)
SPANISH = {
    card.name: translated.name
    for roster in ROSTERS
    for card, translated in zip(ROSTERS[roster].pool, roster_in(roster, "es").pool, strict=True)
}


def fresh(seed):
    return _unplaced(_deployed(seed))


@cache
def fought(seed):
    """The boards after 3, 5 and 7 turns each, where the AI has played both sides."""
    board, rules, boards = _deployed(seed), Rules(victory=[]), []
    states = [State(seed=f"{seed}/{side}") for side in range(2)]
    for half in range(14):
        request = Request(board=board, state=states[half % 2], rules=rules, resolve=True)
        answer = engine.play_turn(request)
        board, states[half % 2] = turned_round(answer.board), answer.state
        if half in (5, 9, 13) and not engine.outcome_of(board, Rules()):
            boards.append(_unplaced(board))
    return boards


def battered(seed):
    """All 24 are still on the table, with the wounds, states and melees of a generated battle."""
    units = without_positions(battle(seed, SIZE, SIZE))["board"]["units"]
    cards = {unit["id"]: unit for unit in fresh(seed)["units"]}
    for unit in units:
        card = cards[unit["id"]]
        card["wounds"] = unit["wounds"] * card["life"] // unit["life"]
        card |= {key: unit[key] for key in ("status", "no_officer", "engaged_with")}
    return {"units": list(cards.values())}


def briefed(board, seed, face, lang, include=("summary",)):
    """The request and its answer. The player rolls `face`, and answers any question by lot."""
    dice, facts = random.Random(f"{seed}/{face}"), []
    if lang == "es":
        board = board | {
            "units": [u | {"name": SPANISH.get(u["name"], u["name"])} for u in board["units"]]
        }
    cards = dice.sample(DECK, len(DECK))
    state = {"seed": seed, "turn": dice.choice([1, 4]), "hand": cards[:3], "deck": cards[3:]}
    body = {"board": board, "state": state, "lang": lang, "include": include}
    while True:
        request = request_of(body, table={"rolls": {"stance": [face]}, "facts": facts})
        try:
            return request, engine.brief(request)
        except InputNeeded as question:
            need = question.need
        if need.reply == "units":
            value = [unit for unit in need.options if dice.random() < 0.5]
        else:
            value = face in (1, 4) or dice.random() < 0.5  # else these two are rolled again
        facts.append({"name": need.name, "value": value})


def _deployed(seed):
    dice, board = random.Random(seed), Board(width=30, depth=16, units=[])
    for side, roster in zip(("player", "ai"), dice.sample(sorted(ROSTERS), 2), strict=True):
        army = deploy(dice.sample(cards_of(roster), SIZE), side, SIZE, 4, board, Rules())
        dice.choice([unit for unit in army if unit.armor > 3]).general = True
        board.units += army
    return board


def _unplaced(board):
    plain = msgspec.json.decode(msgspec.json.encode(board))
    plain["units"] = [u for u, it in zip(plain["units"], board.units, strict=True) if it.on_table]
    return without_positions({"board": plain})["board"]
