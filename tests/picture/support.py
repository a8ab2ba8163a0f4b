"""Small boards and turns, and ways to read their pictures."""

import re
from xml.etree import ElementTree

import msgspec

from onus_solo.model.answers import TurnAnswer
from onus_solo.model.board import Board
from onus_solo.model.rules import Rules
from onus_solo.picture.svg import draw

FOOT = {"kind": "infantry", "melee": {"hit": 3, "wound": 3}, "defense": 6, "armor": 5, "life": 6}
WHY = {"rule": "stance.attack", "text": "So."}


def unit(name, x, y, facing=None, /, **fields):
    side = "ai" if name.startswith("a") else "player"
    at = {"x": x, "y": y, "facing": (180 if side == "ai" else 0) if facing is None else facing}
    return {"id": name, "side": side, "move": 3, "at": at} | FOOT | fields


def activation(name, action, x, y, movement="full"):
    where = {"to": {"x": x, "y": y, "facing": 180}, "distance_ud": 1, "movement": movement}
    return {"unit": name, "order": "probe", "action": action} | where | WHY


def picture(*units, turn=None, rules=None, lang="en", **board):
    turn = turn and msgspec.convert({"turn": 3, "state": {}} | turn, TurnAnswer)
    board = msgspec.convert({"units": units} | board, Board)
    return parsed(draw(board, turn, msgspec.convert(rules or {}, Rules), lang))


def parsed(svg):
    return ElementTree.fromstring(svg.replace(' xmlns="http://www.w3.org/2000/svg"', ""))


def card(root, name):
    return root.find(f".//*[@data-unit='{name}']")


def texts(part):
    return [text.text for text in part.iter("text")]


def placement(group):
    """x, y, angle and scale, with y as the table measures it."""
    steps = dict(re.findall(r"(\w+)\((.*?)\)", group.get("transform")))
    x, y = map(float, steps["translate"].split())
    return x, -y, float(steps.get("rotate", 0)), float(steps.get("scale", 1))
