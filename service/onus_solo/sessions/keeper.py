"""Between games and a store: each write is made once, on the revision that it was worked out on."""

import asyncio
import math
import re
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Final, Generic, NamedTuple, TypeVar
from weakref import WeakValueDictionary

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from onus_solo.messages import say
from onus_solo.model.sessions import MAX_STEPS, Step
from onus_solo.sessions import errors
from onus_solo.sessions.codec import pack, unpack
from onus_solo.sessions.game import MIB, Game, Update
from onus_solo.sessions.store import Record, Store, Write

A = TypeVar("A")

DAY: Final = 24 * 60 * 60
ATTEMPTS: Final = 20
MAX_RECEIPT_BYTES: Final = 32 * MIB
RECENT_GAMES: Final = 64
MAX_RECENT_BYTES: Final = 64 * 1024
GAME_ID: Final = re.compile("[0-9a-f]{32}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """On what terms a client wants a write made."""

    seen: frozenset[str] | None = None  # the revisions that it accepts; "*" is any
    key: str = ""
    fingerprint: str = ""  # of the request, to tell a retry from a reused key

    def check(self, revision: int, *, required: bool = False) -> None:
        if self.seen is None:
            if required:
                raise errors.RevisionRequired
        elif self.seen.isdisjoint((str(revision), "*")):
            raise errors.StaleRevision(say("game.stale", revision=revision))


class Opened(NamedTuple):
    id: str
    game: Game
    expires_at: int


class Written(NamedTuple, Generic[A]):
    answer: A
    replayed: bool


class Receipt(Struct):
    fingerprint: str
    answer: Raw


class _Overtaken(Exception):
    """Another process wrote in between."""


@dataclass
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    outages: int = 0


class Keeper:
    def __init__(self, store: Store, *, keep_days: int, max_games: int) -> None:
        self._store = store
        self._keep_days = keep_days
        self._max_games = max_games
        self._queues: WeakValueDictionary[str, _Queue] = WeakValueDictionary()
        self._recent: dict[str, tuple[bytes, Game]] = {}

    async def add(self, game: Game, steps: list[bytes]) -> Opened:
        game_id, until = secrets.token_hex(16), self._until()
        if not await self._store.create(
            game_id, game.revision, _head(game), steps, until=until, cap=self._max_games
        ):
            raise errors.TooManyGames
        return Opened(game_id, game, until)

    async def open(self, game_id: str) -> Opened:
        return self._opened(game_id, await self._load(game_id))

    async def whole(self, game_id: str) -> tuple[Game, Record]:
        """A game, and all that is stored of it."""
        record = await self._load(game_id, steps=range(MAX_STEPS))
        game = self._opened(game_id, record).game
        if len(record.steps) != game.length:
            raise errors.GameDamaged
        return game, record

    async def step(self, opened: Opened, position: int) -> Step:
        """For the edit of a `write`, which starts again if the game has moved."""
        record = await self._load(opened.id, steps=range(position, position + 1))
        if record.revision != opened.game.revision:
            raise _Overtaken
        if not record.steps:
            raise errors.GameDamaged
        return unpack(record.steps[0], Step)

    async def write(
        self,
        game_id: str,
        terms: Terms,
        edit: Callable[[Opened], Awaitable[tuple[Update | None, A]]],
        shape: type[A],
        *,
        replaces_board: bool = False,
    ) -> Written[A]:
        """An edit that gives no update writes nothing, and leaves the key unused."""
        async with self._in_turn(game_id):
            for _ in range(ATTEMPTS):
                record = await self._load(game_id, key=terms.key)
                if record.receipt is not None:
                    return Written(_first_answer(record.receipt, terms, shape), replayed=True)
                terms.check(record.revision, required=replaces_board)
                with suppress(_Overtaken):
                    update, answer = await edit(self._opened(game_id, record))
                    if update is None:
                        return Written(answer, replayed=False)
                    game, write = _write_of(update, terms, answer)
                    if await self._store.commit(game_id, record.revision, write):
                        self._remember(game_id, write.head, game)
                        return Written(answer, replayed=False)
        raise errors.WriteConflict

    async def delete(self, game_id: str, terms: Terms) -> None:
        revision = None
        # Without terms nothing is read, so that a damaged game can be deleted too.
        if terms.seen is not None and "*" not in terms.seen:
            revision = (await self._load(game_id)).revision
            terms.check(revision)
        if not await self._store.delete(well_formed(game_id), revision):
            raise errors.StaleRevision if revision else errors.UnknownSession

    async def _load(self, game_id: str, *, steps: range = range(0), key: str = "") -> Record:
        game_id = well_formed(game_id)
        record = await self._store.load(game_id, until=self._until(), steps=steps, key=key)
        if record is None:
            raise errors.UnknownSession
        return record

    def _opened(self, game_id: str, record: Record) -> Opened:
        head, game = self._recent.get(game_id, (None, None))
        if game is None or head != record.head:
            game = unpack(record.head, Game)
        if game.revision != record.revision:
            raise errors.GameDamaged
        return Opened(game_id, game, record.expires_at)

    def _remember(self, game_id: str, head: bytes, game: Game) -> None:
        """Saves decoding it again, which is a fifth of what a session adds to a turn."""
        self._recent.pop(game_id, None)
        if len(head) <= MAX_RECENT_BYTES:
            self._recent[game_id] = head, game
        if len(self._recent) > RECENT_GAMES:
            del self._recent[next(iter(self._recent))]

    def _until(self) -> int:
        # Rounded up to midnight, so that reading a game costs a write once a day at most.
        return (math.ceil(time.time() / DAY) + self._keep_days) * DAY

    @asynccontextmanager
    async def _in_turn(self, game_id: str) -> AsyncIterator[None]:
        """One write to a game at a time in this process, as all but one would be wasted."""
        queue = self._queues.setdefault(game_id, _Queue())
        outages = queue.outages
        async with queue.lock:
            if queue.outages > outages:  # else each in the queue would sit out its own timeout
                raise errors.StoreUnavailable
            try:
                yield
            except errors.StoreUnavailable:
                queue.outages += 1
                raise


def well_formed(game_id: str) -> str:
    if not GAME_ID.fullmatch(game_id):
        raise errors.UnknownSession
    return game_id


def _head(game: Game) -> bytes:
    return pack(game, compress=False)  # there is one, and every write reads and replaces it


def _write_of(update: Update, terms: Terms, answer: object) -> tuple[Game, Write]:
    game, receipt = update.game, None
    if terms.key:
        packed = pack(Receipt(terms.fingerprint, Raw(msgspec.json.encode(answer))))
        game = replace(game, receipt_bytes=game.receipt_bytes + len(packed))
        receipt = terms.key, packed
        if game.receipt_bytes > MAX_RECEIPT_BYTES:
            raise errors.GameFull(say("game.receipts", size=MAX_RECEIPT_BYTES // MIB))
    return game, Write(
        head=_head(game),
        position=update.position,
        step=pack(update.step),
        length=game.length,
        receipt=receipt,
    )


def _first_answer(stored: bytes, terms: Terms, shape: type[A]) -> A:
    receipt = unpack(stored, Receipt)
    if receipt.fingerprint != terms.fingerprint:
        raise errors.KeyReused
    return msgspec.json.decode(receipt.answer, type=shape)
