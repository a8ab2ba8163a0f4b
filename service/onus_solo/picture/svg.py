"""The picture of a turn: the table from the player's seat, between its captions."""

import math
import statistics
from xml.etree.ElementTree import Element, tostring

from onus_solo.model.answers import TurnAnswer
from onus_solo.model.base import Language
from onus_solo.model.board import Board
from onus_solo.model.rules import Rules
from onus_solo.picture import captions, cards, objectives, terrain
from onus_solo.picture.arrows import Marks
from onus_solo.picture.captions import WIDTH, Band
from onus_solo.picture.markup import (
    FAINT,
    GRID,
    GROUND,
    INK,
    PAPER,
    element,
    number,
    placed,
    worded,
)
from onus_solo.picture.overlay import Overlay
from onus_solo.picture.scene import Piece, View, centre, scene_of, view_of
from onus_solo.picture.words import WORDS

GRID_STEPS_UD = (1, 2, 5, 10, 20, 50)


def draw(board: Board, turn: TurnAnswer | None, rules: Rules, lang: Language) -> str:
    """The SVG of `board`, which is the one before the turn, with the turn played on it."""
    words = WORDS[lang]
    scene = scene_of(board, turn, rules)
    pieces, position = scene.pieces, scene.position
    view = view_of(board, turn, pieces)
    seen = [piece for piece in pieces.values() if view.holds(centre(piece.box))]
    step = next((step for step in GRID_STEPS_UD if view.width / step <= 20), 100)
    marks = Marks(turn, pieces, view, _pen(seen, view), board.per_ud) if turn else None
    awaited = [queue for queue in scene.awaited if view.holds(centre(queue[0].box))]
    stakes = objectives.stakes_of(position)
    signs = (marks.drawn if marks else set()) | ({"awaited"} if awaited else set())

    layers = _ground(board, view, step)
    if position.terrain.features or stakes:
        overlay = Overlay(board, view, view.width / WIDTH, seen + [each[0] for each in awaited])
        objectives.mark(overlay, stakes, words)  # first, for the best places to put their names
        terrain.lay(overlay, position.terrain.features, words)
        layers.append(overlay.drawn())
        signs |= overlay.signs
    layers += [cards.awaited(queue, words) for queue in awaited]
    layers += [cards.ghost(piece.origin) for piece in seen if piece.origin]
    layers += marks.under_cards if marks else []
    numbered = marks.numbered if marks else set()
    layers += [cards.card(piece, words, piece.unit.id in numbered) for piece in seen]
    layers += marks.over_cards if marks else []

    bands = [
        captions.heading(turn, words),
        _window(view, layers),
        captions.scale(board, view, step, words),
        captions.key(seen, signs, words),
    ]
    if unseen := len(position.by_id) - len(seen):
        bands.append(captions.note(words["unseen"].format(unseen)))
    if stakes:
        bands.append(captions.holders(stakes, words))
    if turn and turn.activations:
        bands.append(captions.orders(turn, pieces, words))
    return tostring(_page(bands, captions.title_of(turn, words), view, lang), encoding="unicode")


def _pen(pieces: list[Piece], view: View) -> float:
    """Marks are as large as the captions' own, until that would bury the cards."""
    pixel = view.width / WIDTH
    card = statistics.median(cards.scale_of(p.box) for p in pieces) if pieces else 1
    return min(pixel * 1.15, max(card * 1.5, pixel / 4))


def _ground(board: Board, view: View, step: float) -> list[Element]:
    width, depth = board.width_ud, board.depth_ud
    pixel = view.width / WIDTH
    columns = [n * step for n in range(1, math.ceil(width / step))]
    rows = [n * step for n in range(1, math.ceil(depth / step))]
    lines = [f"M{number(x)} 0V{number(-depth)}" for x in columns if view.holds((x, view.bottom))]
    lines += [f"M0 {number(-y)}H{number(width)}" for y in rows if view.holds((view.left, y))]
    table = element("rect", y=-depth, width=width, height=depth, fill=GROUND, stroke=FAINT)
    table.set("stroke-width", f"{3 * pixel:.3g}")
    return [table, element("path", d="".join(lines), stroke=GRID, stroke_width=f"{pixel:.3g}")]


def _window(view: View, layers: list[Element]) -> Band:
    """A nested `svg` clips the table to the view, and lets its content be measured in UD."""
    height = view.height * WIDTH / view.width
    box = " ".join(map(number, (view.left, -view.bottom - view.height, view.width, view.height)))
    lettered = element("g", *layers, text_anchor="middle", font_weight="bold")
    return Band(height, [element("svg", lettered, width=WIDTH, height=height, viewBox=box)])


def _page(bands: list[Band], title: str, view: View, lang: Language) -> Element:
    parts, height = [], 0.0
    for band in bands:
        parts.append(placed((0, height), *band.parts))
        height += band.height
    # A wide battle asks for more pixels, so that its cards can still be read at natural size.
    zoom = min(max(1.0, view.width * 40 / WIDTH), 4.0)
    return element(
        "svg",
        worded("title", title),
        element("rect", width=WIDTH, height=height, fill=PAPER),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {number(WIDTH)} {number(height)}",
        width=round(WIDTH * zoom),
        height=round(height * zoom),
        role="img",
        lang=lang,
        font_family="Helvetica, Arial, 'Liberation Sans', sans-serif",
        fill=INK,
        stroke_linejoin="round",
        text_rendering="geometricPrecision",
    )
