"""Reads this package's data files, once, at import."""

from importlib.resources import files
from typing import TypeVar

import msgspec

T = TypeVar("T")


def load(name: str, shape: type[T]) -> T:
    return msgspec.toml.decode(files("onus_solo.catalog").joinpath(name).read_bytes(), type=shape)
