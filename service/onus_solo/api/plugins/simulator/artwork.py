"""The cards' faces and backs, as PNG. The top of a picture is the unit's front."""

from functools import cache
from io import BytesIO
from typing import Final
from unicodedata import normalize

from PIL import Image, ImageDraw, ImageFont

from onus_solo.api.plugins.simulator.armies import BACKS, CARD, FACES
from onus_solo.messages import say, speaking
from onus_solo.model.base import Language, Side
from onus_solo.model.requests import PoolCard

Point = tuple[float, float]

WIDTH: Final = round(CARD.width * 400)
HEIGHT: Final = round(CARD.depth * 400)
FINER: Final = 2  # Pillow's shapes have hard edges, so they are drawn larger and scaled down
PAPER: Final = "#f6efdc"
INK: Final = "#2a2520"
FAINT: Final = "#e6dbbf"
COLOURS: Final[dict[Side, str]] = {"ai": "#9c2f26", "player": "#27507f"}
ACUTE: Final = "\u0301"

# Outlines in a square of 20 around the origin, as x, y, x, y.
# fmt: off
EMBLEMS: Final[dict[str, tuple[float, ...]]] = {
    "infantry": (
        -7, -8, 0, -9.5, 7, -8, 7, 0, 6.3, 3, 4.7, 5.7, 2.6, 7.8, 0, 9.5,
        -2.6, 7.8, -4.7, 5.7, -6.3, 3, -7, 0,
    ),
    "cavalry": (
        -3.5, 9.5, -3, 6, -1, 2.5, -0.5, 0, -3, 0.5, -6.5, 3, -8.5, 2, -9, 0, -5.5, -4, -2.5, -6.5,
        -2, -9.5, 0.5, -7, 3.5, -6.3, 6.2, -3.8, 7.8, 0, 8.4, 4.5, 8.4, 9.5,
    ),
    "elephant": (
        -9.5, 7.5, -9.7, -1, -8.6, -4.6, -6, -6.5, -1, -6.8, 2, -6, 4, -7.2, 7, -6.8, 9, -4.5,
        9.7, -1, 9.7, 6, 7.8, 6, 7.6, 0.3, 6, -0.2, 4, 1, 3.6, 7.5, 0.4, 7.5, 0, 3, -5.6, 3,
        -6.2, 7.5,
    ),
}
# fmt: on


class _Canvas:
    def __init__(self, colour: str) -> None:
        self._image = Image.new("RGB", (WIDTH * FINER, HEIGHT * FINER), colour)
        self._draw = ImageDraw.Draw(self._image)

    def shape(self, points: list[Point], colour: str) -> None:
        self._draw.polygon([(x * FINER, y * FINER) for x, y in points], fill=colour)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        self.shape([(left, top), (right, top), (right, bottom), (left, bottom)], colour)

    def write(
        self, text: str, x: float, baseline: float, size: int, colour: str, behind: str = PAPER
    ) -> None:
        """Centred on `x`. Pillow's own font has no accents, so they are drawn."""
        font = ImageFont.load_default(size * FINER)
        *accented, last = normalize("NFD", text).split(ACUTE)
        plain = "".join([*accented, last])
        left = x - font.getlength(plain) / FINER / 2
        self._draw.text((left * FINER, baseline * FINER), plain, colour, font, anchor="ls")
        done = ""
        for part in accented:
            done += part
            middle = left + (font.getlength(done) - font.getlength(done[-1]) / 2) / FINER
            foot, step = baseline - size * (0.78 if done[-1].isupper() else 0.6), size / 20
            if done.endswith("i"):  # the accent takes the place of its dot
                patch = (middle - 2 * step, foot - 4 * step, middle + 2 * step, foot + step / 2)
                self.box(*patch, behind)
            stroke = [(-1.4, 0), (0.4, 0), (3.2, -3.6), (0.4, -3.6)]
            self.shape([(middle + dx * step, foot + dy * step) for dx, dy in stroke], colour)

    def as_png(self) -> bytes:
        file = BytesIO()
        self._image.reduce(FINER).save(file, "PNG")
        return file.getvalue()


@cache
def picture(file: str, lang: Language) -> bytes:
    """One of `FACES` or `BACKS`."""
    with speaking(lang):
        if file in BACKS:
            return _back(COLOURS[BACKS[file]])
        return _face(FACES[file].card(lang), COLOURS[FACES[file].side])


def _point_ahead(canvas: _Canvas, x: float, y: float, size: float) -> None:
    canvas.shape([(x, y - size), (x + size * 1.2, y + size), (x - size * 1.2, y + size)], PAPER)


def _back(colour: str) -> bytes:
    canvas = _Canvas(colour)
    _point_ahead(canvas, WIDTH / 2, 110, 60)
    canvas.write("onus-solo", WIDTH / 2, 310, 84, PAPER)
    canvas.write(say("simulator.stand_in"), WIDTH / 2, 440, 28, PAPER)
    return canvas.as_png()


def _face(card: PoolCard, colour: str) -> bytes:
    canvas = _Canvas(PAPER)
    canvas.box(0, 0, WIDTH, 96, colour)
    for x in (48, WIDTH - 48):
        _point_ahead(canvas, x, 48, 17)
    canvas.write(str(card.name), WIDTH / 2, 66, 50, PAPER, behind=colour)
    outline = EMBLEMS[card.kind]
    corners = zip(outline[::2], outline[1::2], strict=True)
    canvas.shape([(128 + x * 9, 206 + y * 9) for x, y in corners], colour)
    _attacks(canvas, card)
    numbers = {
        say("simulator.defense"): card.defense,
        say("simulator.armor"): card.armor,
        say("simulator.life"): card.life,
        say("simulator.move"): card.move,
        say("simulator.morale"): card.morale,
    }
    step = (WIDTH - 32) / len(numbers)
    for column, (label, number) in enumerate(numbers.items()):
        left = 16 + column * step
        canvas.box(left + 4, 318, left + step - 4, 440, FAINT)
        canvas.write(label, left + step / 2, 349, 22, INK)
        canvas.write(f"{number:g}", left + step / 2, 420, 68, INK)
    canvas.write(say("simulator.stand_in"), WIDTH / 2, 481, 27, colour)
    return canvas.as_png()


def _attacks(canvas: _Canvas, card: PoolCard) -> None:
    middle, shot = 460, card.ranged
    rows = [(say("simulator.melee"), f"+{card.melee.hit} / +{card.melee.wound}")]
    if shot:
        label = say("simulator.ranged", short=f"{shot.short:g}", long=f"{shot.long:g}")
        rows.append((label, f"+{shot.hit} / +{shot.wound}"))
    for row, (label, bonuses) in enumerate(rows):
        top = 136 + row * 100 if shot else 184
        canvas.write(label, middle, top, 25, INK)
        canvas.write(bonuses, middle, top + 57, 56, INK)
