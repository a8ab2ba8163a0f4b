"""A unit card: its outline and front, and on it the name, kind, wounds, status and General."""

from typing import Final
from xml.etree.ElementTree import Element

from onus_solo.geometry.box import Box
from onus_solo.model.base import Side
from onus_solo.picture.markup import (
    BLUE,
    FAINT,
    GOLD,
    INK,
    PAPER,
    Point,
    element,
    number,
    on_table,
    placed,
    points,
    shortened,
    text,
    width_of,
    worded,
)
from onus_solo.picture.scene import Piece, centre
from onus_solo.picture.symbols import symbol
from onus_solo.picture.words import Words

# A card is laid out at this size, then scaled to fit its real one.
WIDTH: Final = 88.0
DEPTH: Final = 63.0
FRONT: Final = 6.0
ROW: Final = 14.0
NAME_WIDTH: Final = WIDTH - 6
NUMBER: Final = 26.0  # the width that an activation's number takes

# Ground, lettering and front edge. Dark against light tells the sides apart in greyscale too.
COLOURS: Final[dict[Side, tuple[str, str, str]]] = {
    "ai": ("#5c1f2b", PAPER, "#f2b8a0"),
    "player": (PAPER, INK, BLUE),
}


def card(piece: Piece, words: Words, is_numbered: bool) -> Element:
    """One that bears its activation's number has smaller lettering, to leave room for that."""
    box = piece.box
    scale = scale_of(box)
    parts = _face(piece, words)
    if is_numbered:
        parts = [placed((NUMBER / 2, 0), *parts, scale=(WIDTH - NUMBER) / WIDTH)]
    face = placed((0, FRONT / 2), *parts, angle=180 if _is_upside_down(box) else 0)
    blank_card = blank(piece.unit.side, *_extent(box))
    title = worded("title", _description(piece, words))
    drawn = on_table(centre(box), title, blank_card, face, angle=box.facing, scale=scale)
    if piece.has_just_arrived:
        drawn.append(brackets(*_extent(box)))
    drawn.set("data-unit", piece.unit.id)
    return drawn


def blank(side: Side, width: float = WIDTH, depth: float = DEPTH) -> Element:
    """A card with nothing on it but the band and the tooth that mark its front."""
    ground, _, front = COLOURS[side]
    w, top = width / 2, -depth / 2
    band = [(-w, top), (-8, top), (0, top - 6), (8, top), (w, top), (w, top + FRONT)]
    return element(
        "g",
        element("rect", x=-w, y=top, width=width, height=depth, fill=ground),
        element("polygon", points=points([*band, (-w, top + FRONT)]), fill=front),
        stroke=INK,
        stroke_width=1.2,
    )


def brackets(width: float = WIDTH, depth: float = DEPTH) -> Element:
    """Round the corners of a card that has just come on."""
    corners = "".join(
        f"M{number(x * (width / 2 - 14))} {number(y * (depth / 2 + 4))}h{x * 18}v{-y * 18}"
        for x in (-1, 1)
        for y in (-1, 1)
    )
    edge = element("path", d=corners, stroke=INK, stroke_width=8)
    core = element("path", d=corners, stroke=GOLD, stroke_width=3.5)
    return element("g", edge, core, fill="none", stroke_linecap="round", data_sign="arrived")


def awaited(queue: list[Piece], words: Words) -> Element:
    """Where a unit will come on, and when. The others that will come on there are counted."""
    first, box = queue[0], queue[0].box
    when = words["on_turn"].format(first.unit.arrives)
    when += f" +{len(queue) - 1}" if queue[1:] else ""
    lines = [
        _line(when, -15, _size([when], DEPTH), INK),
        *_name(first.name, -4, 26, INK),
    ]
    face = placed((0, FRONT / 2), *lines, angle=180 if _is_upside_down(box) else 0)
    title = worded("title", "; ".join(_description(piece, words) for piece in queue))
    outline = awaited_outline(first.unit.side, *_extent(box))
    drawn = on_table(centre(box), title, outline, face, angle=box.facing, scale=scale_of(box))
    drawn.set("data-awaited", first.unit.id)
    return drawn


def awaited_outline(side: Side, width: float = WIDTH, depth: float = DEPTH) -> Element:
    """A faded card, in a dotted frame."""
    frame = {"x": -width / 2, "y": -depth / 2, "width": width, "height": depth}
    faded = blank(side, width, depth)
    faded.set("opacity", "0.35")
    dots = element("rect", **frame, fill="none", stroke=INK, stroke_width=4.5)
    dots.attrib |= {"stroke-dasharray": "0.1 9", "stroke-linecap": "round"}
    return element("g", element("rect", **frame, fill=PAPER, fill_opacity=0.75), faded, dots)


def ghost(box: Box) -> Element:
    """Where a card stood before it moved."""
    scale = scale_of(box)
    outline = ghost_outline(*_extent(box))
    return on_table(centre(box), outline, angle=box.facing, scale=scale)


def ghost_outline(width: float = WIDTH, depth: float = DEPTH, pen: float = 1.6) -> Element:
    return element(
        "rect",
        x=-width / 2,
        y=-depth / 2,
        width=width,
        height=depth,
        fill=INK,
        fill_opacity=0.05,
        stroke=FAINT,
        stroke_width=pen,
        stroke_dasharray=f"{3 * pen:g} {2 * pen:g}",
    )


def scale_of(box: Box) -> float:
    return 2 * min(box.half_width / WIDTH, box.half_depth / DEPTH)


def number_spot(box: Box) -> Point:
    """To the left of the card's lettering."""
    scale, aside = scale_of(box), (WIDTH - NUMBER) / 2
    return box.point((aside if _is_upside_down(box) else -aside) * scale, -FRONT / 2 * scale)


def _is_upside_down(box: Box) -> bool:
    """Its lettering is then turned round, to be read from the player's seat."""
    return 90 < box.facing % 360 <= 270


def _extent(box: Box) -> tuple[float, float]:
    return 2 * box.half_width / scale_of(box), 2 * box.half_depth / scale_of(box)


def _description(piece: Piece, words: Words) -> str:
    unit = piece.unit
    parts = [f"{piece.name} ({unit.id})", words[unit.side], words[unit.kind]]
    parts.append(f"{words['wounds']} {unit.wounds}/{unit.life}")
    signs = {
        unit.status: unit.status != "steady",
        "no_officer": unit.no_officer,
        "general": unit.general,
        "arrived": piece.has_just_arrived,
    }
    parts += [words[sign] for sign, shown in signs.items() if shown]
    if unit.arrives:
        parts.append(words["on_turn"].format(unit.arrives))
    return " · ".join(parts)


def _face(piece: Piece, words: Words) -> list[Element]:
    unit = piece.unit
    ink = COLOURS[unit.side][1]
    edge = (DEPTH - FRONT) / 2 - 1
    hurt = unit.wounds > 0 or unit.status != "steady"
    bottom = edge - ROW if hurt else edge - 3
    return [
        *_heading(piece, -edge + ROW / 2, ink),
        *_name(piece.name, -edge + ROW, bottom, ink),
        *_condition(piece, edge - ROW / 2, ink, words),
    ]


def _heading(piece: Piece, y: float, ink: str) -> list[Element]:
    unit = piece.unit
    left = [unit.kind] + ["ranged"] * bool(unit.ranged)
    right = ["general"] * unit.general + ["no_officer"] * unit.no_officer
    parts = [placed((-34 + 13 * n, y), symbol(s, ink), scale=0.85) for n, s in enumerate(left)]
    parts += [placed((34 - 14 * n, y), symbol(s, ink), scale=0.9) for n, s in enumerate(right)]
    if piece.tag:
        start, end = -41 + 13 * len(left), 41 - 14 * len(right)
        label = shortened(piece.tag, (end - start) / 11)
        parts.append(text(label, start + 3, y, 11, fill=ink, text_anchor="start"))
    return parts


def _name(name: str, top: float, bottom: float, ink: str) -> list[Element]:
    lines, size = max(
        ((lines, _size(lines, bottom - top)) for lines in _breaks(name)), key=lambda fit: fit[1]
    )
    size = max(size, 9)
    first = (top + bottom - size * (len(lines) - 1)) / 2
    return [_line(line, first + n * size, size, ink) for n, line in enumerate(lines)]


def _line(words: str, y: float, size: float, ink: str) -> Element:
    words = shortened(words, NAME_WIDTH / size + 0.01)
    line, width = text(words, 0, y, size, fill=ink), width_of(words) * size
    # Where the viewer has only a wider font than Helvetica, a long name would spill off its card.
    if width > 0.8 * NAME_WIDTH:
        line.attrib |= {"textLength": number(width), "lengthAdjust": "spacingAndGlyphs"}
    return line


def _breaks(name: str) -> list[list[str]]:
    """The name on one line, and each way to put it on two."""
    spaces = [n for n, letter in enumerate(name) if letter == " "]
    return [[name], *([name[:n], name[n + 1 :]] for n in spaces)]


def _size(lines: list[str], height: float) -> float:
    return min(19, height / len(lines), NAME_WIDTH / max(1, *map(width_of, lines)))


def _condition(piece: Piece, y: float, ink: str, words: Words) -> list[Element]:
    unit = piece.unit
    parts = []
    if unit.wounds:
        count = f"{unit.wounds}/{unit.life}"
        size = min(14, (24 if unit.status != "steady" else 60) / width_of(count))
        parts.append(placed((-36, y), symbol("wounds", ink), scale=0.85))
        parts.append(text(count, -30, y, size, fill=ink, text_anchor="start"))
    if unit.status != "steady":
        ground, lettering = (GOLD, INK) if unit.status == "broken" else (INK, PAPER)
        tag = element("rect", x=-4, y=y - 6.5, width=46, height=13, rx=3, fill=ground, stroke=ink)
        parts += [tag, text(words[f"tag.{unit.status}"], 19, y, 11, fill=lettering)]
    return parts
