"""Objectives: a ring as wide as each reaches, and a flag. Both show who holds it."""

import math
from typing import Final, NamedTuple
from xml.etree.ElementTree import Element

from onus_solo.game.objectives import holder
from onus_solo.game.places import Objective
from onus_solo.game.position import Position
from onus_solo.picture.cards import COLOURS
from onus_solo.picture.markup import BLUE, INK, PAPER, element, placed, shortened, worded
from onus_solo.picture.overlay import LABEL_HEIGHT, LONGEST_NAME, Overlay, label_width
from onus_solo.picture.words import Words

DARK: Final = COLOURS["ai"][0]
BEARINGS: Final = (0, 180, 90, 270, 45, 315, 135, 225)  # of a name from its ring, best first


class Stake(NamedTuple):
    objective: Objective
    holder: str  # `ai`, `player` or `nobody`


def stakes_of(position: Position) -> list[Stake]:
    return [Stake(each, holder(position, each) or "nobody") for each in position.objectives]


def description(stake: Stake, words: Words, ems: float = math.inf) -> str:
    name, points = shortened(stake.objective.name, ems), stake.objective.points
    return " · ".join([name, words["worth"].format(points), words[f"holder.{stake.holder}"]])


def mark(overlay: Overlay, stakes: list[Stake], words: Words) -> None:
    for stake in stakes:
        objective = stake.objective
        (x, y), radius = overlay.point(objective.x, objective.y), objective.radius / overlay.pixel
        off_x, off_y = max(-x, x - overlay.width, 0), max(-y, y - overlay.height, 0)
        if math.hypot(off_x, off_y) >= radius:
            continue
        middle = element("path", d="M-5 0H5M0-5V5", stroke=INK, stroke_width=1.5)
        title = worded("title", description(stake, words))
        drawn = placed((x, y), title, _ring(stake.holder, radius), middle)
        drawn.attrib |= {"data-objective": objective.id, "data-holder": stake.holder}
        overlay.objectives.append(drawn)
        overlay.signs.add("objective")
        name = f"{shortened(objective.name, LONGEST_NAME)} · {objective.points}"
        across, down = radius + (label_width(name) + LABEL_HEIGHT) / 2, radius + LABEL_HEIGHT / 2
        turns = map(math.radians, BEARINGS)
        spots = [(x + across * math.sin(turn), y - down * math.cos(turn)) for turn in turns]
        overlay.label(name, spots, flag(stake.holder))


def flag(held_by: str) -> Element:
    """Dark or light, as its holder's cards are. Nobody's is a bare pole."""
    pole = element("path", d="M-5-7V7M-8 7H-2", stroke=INK, stroke_width=1.6)
    if held_by == "nobody":
        return element("g", pole, element("circle", cx=-5, cy=-6, r=2))
    fill, edge = (DARK, INK) if held_by == "ai" else (PAPER, BLUE)
    cloth = element("path", d="M-5-7H7L4-3L7 1H-5z", fill=fill, stroke=edge, stroke_width=1.4)
    return element("g", cloth, pole)


def sign() -> Element:
    return element("g", _ring("nobody", 11), placed((4, 0), flag("nobody"), scale=0.9))


def _ring(held_by: str, radius: float) -> Element:
    """Dark and whole for the AI, hollow for the player, and dashed for nobody."""
    outer, inner = {"ai": (PAPER, DARK), "player": (BLUE, PAPER), "nobody": (PAPER, INK)}[held_by]
    core = element("circle", r=radius, stroke=inner, stroke_width=4 if held_by == "ai" else 2.4)
    if held_by == "nobody":
        core.set("stroke-dasharray", "7 4.5")
    rim = element("circle", r=radius, stroke=outer, stroke_width=5.5)
    return element("g", rim, core, fill="none")
