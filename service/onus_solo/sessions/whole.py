"""The work on a whole game: its import, its export and its history.

Each takes bytes and gives bytes, so that it can be done in another process at little cost, and
holds only one step decoded at a time.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw
from msgspec.structs import asdict

from onus_solo.model.decisions import Notice
from onus_solo.model.sessions import Export, History, HistoryEntry, Step
from onus_solo.reading.body import Reader
from onus_solo.reading.export import read_export
from onus_solo.sessions import history, transfer
from onus_solo.sessions.codec import pack, unpack
from onus_solo.sessions.game import Game

# Writes a stored game, its head and its steps, as JSON or else as MessagePack.
Writer = Callable[[bytes, list[bytes], bool], bytes]


class Imported(NamedTuple):
    head: bytes
    steps: list[bytes]
    repairs: list[Notice]


def read_import(data: bytes, reader: Reader) -> Imported:
    game, steps = transfer.imported(read_export(data, reader))
    return Imported(pack(game, compress=False), steps, reader.repairs.notices())


def write_export(head: bytes, steps: list[bytes], messagepack: bool) -> bytes:
    game = unpack(head, Game)
    written = _each_written(_unpacked(steps), messagepack)
    export = Export(
        **asdict(game.battle),
        format=1,
        revision=game.revision,
        started_at=game.started_at,
        done=written[: game.done],
        undone=written[game.done :],
    )
    return _written(export, messagepack)


def write_history(head: bytes, steps: list[bytes], messagepack: bool) -> bytes:
    game = unpack(head, Game)
    behind = history.behind(game.battle, _unpacked(reversed(steps[: game.done])))
    ahead = history.ahead(game.battle, _unpacked(steps[game.done :]))
    entries = [
        HistoryEntry(revision=1, at=game.started_at, kind="start"),
        *reversed(_each_written(behind, messagepack)),
        *_each_written(ahead, messagepack),
    ]
    return _written(History(revision=game.revision, steps=entries), messagepack)


def _unpacked(steps: Iterable[bytes]) -> Iterator[Step]:
    return (unpack(step, Step) for step in steps)


def _each_written(parts: Iterable[object], messagepack: bool) -> list[Any]:
    """An encoder copies a `Raw` into its place, whatever type that place has."""
    return [Raw(_written(part, messagepack)) for part in parts]


def _written(part: object, messagepack: bool) -> bytes:
    return msgspec.msgpack.encode(part) if messagepack else msgspec.json.encode(part)
