"""The stored form of a head, a step or a receipt: a format byte, then JSON in a zlib stream.

The stream's checksum is what tells a damaged game from a different one.
"""

import zlib
from typing import Final, TypeVar

import msgspec

from onus_solo.messages import say
from onus_solo.sessions.errors import GameDamaged

T = TypeVar("T")

FORMAT: Final = b"\x01"

_to_json: Final = msgspec.json.Encoder().encode


def pack(value: object, *, compress: bool = True) -> bytes:
    return FORMAT + zlib.compress(_to_json(value), level=1 if compress else 0)


def unpack(stored: bytes, shape: type[T]) -> T:
    if not stored.startswith(FORMAT):
        raise GameDamaged(say("game.unreadable"))
    try:
        return msgspec.json.decode(zlib.decompress(stored[1:]), type=shape)
    except (zlib.error, msgspec.DecodeError) as error:
        raise GameDamaged from error
