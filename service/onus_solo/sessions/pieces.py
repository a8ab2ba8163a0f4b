"""A long game goes into a store piece by piece, so that other players' writes get in between."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final

from onus_solo.sessions.errors import StoreUnavailable
from onus_solo.sessions.store import outage
from onus_solo.sessions.trouble import Trouble

PIECE_BYTES: Final = 256 * 1024
PIECE_STEPS: Final = 240  # four values each, and an older SQLite takes 999 in a statement
# Until its last piece is in, a game expires this soon: a crash must not leave it there for months.
UNFINISHED_SECONDS: Final = 3600


async def create_in_pieces(
    steps: list[bytes],
    until: int,
    *,
    begin: Callable[[list[bytes], int], Awaitable[bool]],
    add: Callable[[int, list[bytes], int | None], Awaitable[bool]],
    delete: Callable[[], Awaitable[bool]],
) -> bool:
    """Nobody has the game's id yet, so nobody sees it unfinished.

    `begin` makes the game with some steps and an expiry, or is False at the cap. `add` puts steps
    from a position on, and sets the expiry if given one. It is False if what came before is gone.
    """
    pieces = _pieces(steps)
    if len(pieces) <= 1:
        return await begin(steps, until)
    if not await begin([], int(time.time()) + UNFINISHED_SECONDS):
        return False
    try:
        for piece in pieces:
            if not await add(piece.start, steps[piece], until if piece is pieces[-1] else None):
                raise outage(Trouble.FAILED, "a game was lost while it was being stored")
    except StoreUnavailable:
        with suppress(StoreUnavailable):
            await delete()
        raise
    return True


def _pieces(steps: list[bytes]) -> list[slice]:
    pieces, start, size = [], 0, 0
    for stop, step in enumerate(steps, 1):
        size += len(step)
        if size >= PIECE_BYTES or stop - start == PIECE_STEPS or stop == len(steps):
            pieces.append(slice(start, stop))
            start, size = stop, 0
    return pieces
