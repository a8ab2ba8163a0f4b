"""The bands above and below the table: the title, the scale, the key and the two lists.

They are lettered large, so that they can be read on a phone however many cards there are.
"""

from typing import Final, NamedTuple
from xml.etree.ElementTree import Element

from msgspec import UNSET

from onus_solo.model.answers import TurnAnswer
from onus_solo.model.board import MIN_CARD_UD, PER_UD, Board
from onus_solo.picture import arrows, cards, objectives, terrain
from onus_solo.picture.markup import (
    FAINT,
    GRID,
    GROUND,
    INK,
    RED,
    element,
    number,
    placed,
    shortened,
    text,
    width_of,
)
from onus_solo.picture.scene import Piece, View
from onus_solo.picture.symbols import symbol
from onus_solo.picture.words import Words

WIDTH: Final = 720.0
PAD: Final = 12.0
LINE: Final = 30.0
MOST_ORDERS: Final = 12


class Band(NamedTuple):
    height: float
    parts: list[Element]


def title_of(turn: TurnAnswer | None, words: Words) -> str:
    if turn is None:
        return words["table"]
    if turn.outcome is not UNSET:
        return words[f"winner.{turn.outcome.winner}"]
    title = words["turn"].format(turn.turn)
    return (
        title if turn.stance is UNSET else f"{title} · {words[f'stance.name.{turn.stance.name}']}"
    )


def heading(turn: TurnAnswer | None, words: Words) -> Band:
    """Of one height, so that the table stays put from one picture to the next."""
    cards_played = [order.name for order in turn.orders if not order.unplayed] if turn else []
    played = shortened(" + ".join(cards_played), (WIDTH - 2 * PAD) / 21)
    title = text(title_of(turn, words), PAD, 26, 26, font_weight="bold")
    return Band(74, [title, text(played, PAD, 54, 21, fill=FAINT)] if played else [title])


def scale(board: Board, view: View, step: float, words: Words) -> Band:
    """A bar as long as one square of the grid, and which part of the table is in view."""
    length = step * WIDTH / view.width
    unit = "in" if board.length_unit == "in" else "cm"
    real = step * PER_UD["in" if unit == "in" else "cm"]
    label = f"{number(step)} UD = {number(real)} {words[f'unit.{unit}']}"
    bar = element("path", d=f"M{PAD} 18v10h{number(length)}v-10", fill="none", stroke=INK)
    bar.set("stroke-width", "2.5")
    size = f"{words['table']}: {board.width_ud:.4g} × {board.depth_ud:.4g} UD"
    return Band(
        50,
        [
            bar,
            text(label, PAD + length + 10, 24, 20),
            text(size, WIDTH - PAD - 62, 24, 20, fill=FAINT, text_anchor="end"),
            placed((WIDTH - PAD - 26, 25), _overview(board, view)),
        ],
    )


def key(pieces: list[Piece], marks: set[str], words: Words) -> Band:
    """Explains the signs that this picture uses, and no others. `marks` are those off the cards."""
    parts, x, y = [], PAD, LINE / 2
    for name, sign in _signs(pieces, marks):
        width = 40 + 19 * width_of(words[name])
        if x + width > WIDTH - PAD:
            x, y = PAD, y + LINE
        parts += [placed((x + 17, y), sign), text(words[name], x + 40, y, 19)]
        x += width + 14
    return Band(y + LINE / 2 + 6, parts)


def holders(stakes: list[objectives.Stake], words: Words) -> Band:
    """Cards hide an objective just when it matters, so each is listed too."""
    parts, y = [_rule()], 8 - LINE / 2
    for stake in stakes:
        y += LINE
        parts.append(placed((PAD + 12, y), objectives.flag(stake.holder), scale=1.3))
        parts.append(text(objectives.description(stake, words, 16), PAD + 32, y, 21))
    return Band(y + LINE / 2 + 6, parts)


def orders(turn: TurnAnswer, pieces: dict[str, Piece], words: Words) -> Band:
    """What each number stands for."""
    targets = {shot.unit: shot.target for shot in turn.shots}
    targets |= {charge.unit: charge.target for charge in turn.charges}
    parts = [_rule()]
    steps = list(zip(turn.activations, arrows.strokes_of(turn), strict=True))
    y = 8 - LINE / 2
    for step, (done, stroke) in enumerate(steps[:MOST_ORDERS], 1):
        y += LINE
        action = {"charge": "charge", "shot": "shoot"}.get(stroke, done.action)
        line = f"{_called(pieces[done.unit])} {words[f'does.{action}']}"
        if done.unit in targets:
            line += f" → {_called(pieces[targets[done.unit]])}"
        size = min(21, (WIDTH - 2 * PAD - 32) / width_of(line))
        parts.append(placed((PAD + 12, y), arrows.badge(step, stroke)))
        parts.append(text(line, PAD + 32, y, size))
    if len(steps) > MOST_ORDERS:
        y += LINE
        parts.append(text(words["more"].format(len(steps) - MOST_ORDERS), PAD + 32, y, 21))
    return Band(y + LINE / 2 + 6, parts)


def note(words: str) -> Band:
    return Band(LINE, [text(words, PAD, LINE / 2, 19, fill=RED)])


def _rule() -> Element:
    return element("path", d=f"M{PAD} 0H{WIDTH - PAD}", stroke=GRID, stroke_width=1.5)


def _called(piece: Piece) -> str:
    return shortened(piece.name, 12) + (f" ({piece.tag})" if piece.tag else "")


def _overview(board: Board, view: View) -> Element:
    # A table may be so near to nothing that no zoom would fit it.
    width, depth = max(board.width_ud, MIN_CARD_UD), max(board.depth_ud, MIN_CARD_UD)
    zoom = min(52 / width, 38 / depth)
    left, near = max(view.left, 0), max(view.bottom, 0)
    right, far = min(view.left + view.width, width), min(view.bottom + view.height, depth)
    x, y = -width * zoom / 2, -depth * zoom / 2
    return element(
        "g",
        element("rect", x=x, y=y, width=width * zoom, height=depth * zoom, fill=GROUND),
        element(
            "rect",
            x=x + left * zoom,
            y=-y - far * zoom,
            width=max((right - left) * zoom, 1),
            height=max((far - near) * zoom, 1),
            fill=FAINT,
            fill_opacity=0.45,
        ),
        stroke=FAINT,
    )


def _signs(pieces: list[Piece], marks: set[str]) -> list[tuple[str, Element]]:
    units = [piece.unit for piece in pieces]
    signs: list[tuple[str, Element]] = [
        ("ai", placed((0, 0), cards.blank("ai"), angle=180, scale=0.34)),
        ("player", placed((0, 0), cards.blank("player"), scale=0.34)),
    ]
    if any(piece.origin for piece in pieces):
        signs.append(("origin", cards.ghost_outline(30, 21, 1.4)))
    signs += [
        (stroke, placed((-17, 0), arrows.arrow(stroke, 28 if stroke == "shot" else 34)))
        for stroke in arrows.COLOURS
        if stroke in marks
    ]
    used = {
        "melee": "melee" in marks,
        **{
            kind: any(u.kind == kind for u in units) for kind in ("infantry", "cavalry", "elephant")
        },
        "ranged": any(unit.ranged for unit in units),
        "general": any(unit.general for unit in units),
        "wounds": any(unit.wounds for unit in units),
        "no_officer": any(unit.no_officer for unit in units),
    }
    signs += [(name, placed((6, 0), symbol(name), scale=1.3)) for name in used if used[name]]
    if any(piece.has_just_arrived for piece in pieces):
        signs.append(("arrived", placed((0, 0), cards.brackets(), scale=0.32)))
    if "awaited" in marks:
        signs.append(("awaited", placed((0, 0), cards.awaited_outline("player"), scale=0.34)))
    if "objective" in marks:
        signs.append(("objective", objectives.sign()))
    return signs + [(look, terrain.swatch(look)) for look in terrain.LOOKS if look in marks]
