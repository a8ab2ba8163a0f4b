"""The small signs on cards and in the key. Each fits a square of 14 around the origin."""

from typing import Final
from xml.etree.ElementTree import Element

from onus_solo.picture.markup import GOLD, INK, PAPER, RED, element

_SOLID: Final = {
    "infantry": "M-5.5-6.5h11V0Q5.5 4.5 0 7Q-5.5 4.5-5.5 0z",  # a shield
    "cavalry": "M-2 7Q-2 3 0 0L-5 2L-7-1L-1.5-5L-1-7.5L1-5.5Q7-4 6.5 7z",  # a horse's head
    "elephant": "M-8 5V-1Q-8-6-3-6H3Q8-6 8 0V6H5.5V1H4V6H1V2H-3.5V6H-8z",
    "wounds": "M0-6.5Q4.5-.5 4.5 2A4.5 4.5 0 0 1-4.5 2Q-4.5-.5 0-6.5z",  # a drop
}
_DRAWN: Final = {
    "ranged": "M-3-6.5Q5 0-3 6.5zM-6 0H6",  # a bow
    "no_officer": "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0M-4 4L4-4",
}
_STAR: Final = "M0-8L2.3-2.7L8-2.2L3.7 1.6L5 7.2L0 4.3L-5 7.2L-3.7 1.6L-8-2.2L-2.3-2.7z"


def symbol(name: str, colour: str = INK) -> Element:
    if name == "general":
        return element("path", d=_STAR, fill=GOLD, stroke=INK, stroke_width=1.2)
    if name == "melee":
        return element(
            "g",
            element("path", d="M0-9L9 0L0 9L-9 0z", fill=PAPER, stroke=RED, stroke_width=1.5),
            element("path", d="M-3-3L3 3M3-3L-3 3", stroke=RED, stroke_width=2),
        )
    if name in _SOLID:
        return element("path", d=_SOLID[name], fill=colour)
    return element("path", d=_DRAWN[name], fill="none", stroke=colour, stroke_width=1.6)
