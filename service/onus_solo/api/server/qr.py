"""A QR code, drawn with characters."""

from itertools import zip_longest
from typing import Final

import segno
from rich.console import Console

# By whether the upper and the lower square are dark. A character is twice as tall as it is wide.
HALVES: Final = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
# Black and white from beyond the first 16 colours, which a terminal's theme may change.
DARK, LIGHT = "color(16)", "color(231)"


def draw(text: str, console: Console) -> bool:
    """False, with nothing drawn, where there are neither block characters nor colours."""
    rows = list(segno.make_qr(text).matrix_iter())
    if _has_blocks(console):
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=(0,) * len(rows)):
            line = "".join(HALVES[pair] for pair in zip(upper, lower, strict=True))
            console.out(line, style=f"{DARK} on {LIGHT}")
    elif console.color_system:
        for row in rows:
            for is_dark in row:
                console.out("  ", style=f"on {DARK if is_dark else LIGHT}", end="")
            console.line()
    else:
        return False
    return True


def _has_blocks(console: Console) -> bool:
    blocks = "".join(HALVES.values())
    return blocks.encode(console.encoding, "replace").decode(console.encoding) == blocks
