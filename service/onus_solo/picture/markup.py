"""SVG elements, the palette, and text that fits.

Only presentation attributes are used, and no ids: any number of pictures can be inlined in one
page under a strict Content-Security-Policy.
"""

import unicodedata
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from onus_solo.wording.voice import plain

Point = tuple[float, float]

# Things that must be told apart differ in lightness or in shape, never in hue alone.
INK = "#1f1b16"
FAINT = "#6b6254"
PAPER = "#ffffff"
GROUND = "#ece4cf"
GRID = "#d9cfb4"
RED = "#b3261e"
BLUE = "#14508c"
GOLD = "#ffd24a"


def element(tag: str, *children: Element, **attributes: str | float) -> Element:
    made = Element(
        tag,
        {
            name.replace("_", "-"): value if isinstance(value, str) else number(value)
            for name, value in attributes.items()
        },
    )
    made.extend(children)
    return made


def worded(tag: str, words: str, **attributes: str | float) -> Element:
    made = element(tag, **attributes)
    made.text = plain(words)  # XML cannot hold a control character, even escaped
    return made


def text(words: str, x: float, y: float, size: float, **attributes: str | float) -> Element:
    """One line whose middle is at `y`. Not every renderer honours `dominant-baseline`."""
    return worded("text", words, x=x, y=y + 0.35 * size, font_size=size, **attributes)


def placed(at: Point, *children: Element, angle: float = 0, scale: float = 1) -> Element:
    transform = f"translate({number(at[0])} {number(at[1])})"
    if angle:
        transform += f" rotate({number(angle)})"
    if scale != 1:
        transform += f" scale({scale:.4g})"
    return element("g", *children, transform=transform)


def on_table(at: Point, *children: Element, angle: float = 0, scale: float = 1) -> Element:
    """The table's y grows away from the player, and SVG's grows downward."""
    return placed((at[0], -at[1]), *children, angle=angle, scale=scale)


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:.10g}"


def points(corners: Iterable[Point]) -> str:
    return " ".join(f"{number(x)},{number(y)}" for x, y in corners)


def width_of(words: str) -> float:
    """A slightly generous guess at a line's width in Helvetica, in ems."""
    return sum(map(_advance, words))


def shortened(words: str, ems: float) -> str:
    if width_of(words) <= ems:
        return words
    room = ems - _advance("…")
    for end, letter in enumerate(words):
        room -= _advance(letter)
        if room < 0:
            words = words[:end]
            break
    return words.rstrip() + "…"


def _advance(letter: str) -> float:
    if letter in " iíjlI.,:;'!|ft/()":
        return 0.3
    if letter in "r-":
        return 0.37
    if letter in "mwMW@%…" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    if unicodedata.combining(letter):
        return 0.0
    return 0.73 if letter.isupper() or letter == "&" else 0.58
