"""A request's bytes into its Struct."""

from typing import Final, TypeVar

import msgspec

from onus_solo.errors import InvalidRequest, TooLarge, Unreadable
from onus_solo.model.decisions import Notice
from onus_solo.model.problems import Fault

T = TypeVar("T")

MAX_BODY: Final = 512 * 1024
MAX_IMPORT: Final = 16 * 1024 * 1024


def read_body(
    data: bytes,
    shape: type[T],
    *,
    content_type: str = "",
    strict: bool = False,
    limit: int = MAX_BODY,
) -> tuple[T, list[Notice]]:
    if len(data) > limit:
        raise TooLarge(f"The body is over the limit of {limit // 1024} KiB.")
    decode = msgspec.msgpack.decode if "msgpack" in content_type else msgspec.json.decode
    try:
        return decode(data, type=shape), []
    except msgspec.ValidationError as error:
        raise InvalidRequest([Fault(pointer="#", detail=str(error))]) from None
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Unreadable(str(error)) from None
