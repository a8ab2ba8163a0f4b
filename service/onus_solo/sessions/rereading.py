"""What a session puts together is held to the same limits as what a client sends."""

from typing import TypeVar

import msgspec

from onus_solo.errors import ImpossibleRequest, InvalidRequest
from onus_solo.reading.body import read_body

T = TypeVar("T")


def reread(document: object, shape: type[T]) -> T:
    """A fault is `ImpossibleRequest`, since the parts each had the right shape."""
    try:
        return read_body(msgspec.json.encode(document), shape, strict=True)[0]
    except InvalidRequest as error:
        raise ImpossibleRequest(error.faults) from None
