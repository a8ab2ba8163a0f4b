"""Games in Redis, for any number of replicas: a hash for each, and a script for each call.

Redis refuses a script for lack of memory only at its first write, and only if that write could
add data. So each script makes such a write first, and is all or nothing.
"""

import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, Final

from onus_solo.sessions.errors import GameDamaged, StoreUnavailable
from onus_solo.sessions.pieces import create_in_pieces
from onus_solo.sessions.proof import Proof
from onus_solo.sessions.redis_link import FAILURES, RedisLink, trouble_of
from onus_solo.sessions.store import Record, Write, outage
from onus_solo.sessions.trouble import Trouble

GAMES: Final = "onus:games"  # every id, scored by its expiry
STAMP: Final = "onus:stamp"  # counts commits and deletions
PROBE_STAMP: Final = "onus:probe"

# A demoted primary would answer a read with what it last heard. This write changes nothing.
ON_THE_PRIMARY: Final = """
local tried = redis.pcall('HDEL', KEYS[1], '')
if type(tried) == 'table' and string.find(tried.err, 'READONLY') then
  return redis.error_reply('READONLY This is a replica.')
end
"""

CREATE: Final = """
local game, games = KEYS[1], KEYS[2]
local id, now, expiry, cap, revision, head = unpack(ARGV, 1, 6)
if redis.call('ZCOUNT', games, '(' .. now, '+inf') >= tonumber(cap) then return 0 end
redis.call('HSET', game, 'revision', revision, 'head', head)
for n = 7, #ARGV do redis.call('HSET', game, 'step:' .. (n - 7), ARGV[n]) end
redis.call('EXPIREAT', game, expiry)
redis.call('ZREMRANGEBYSCORE', games, '-inf', now)
redis.call('ZADD', games, expiry, id)
return 1
"""

ADD: Final = """
local game, games = KEYS[1], KEYS[2]
local id, expiry, first = ARGV[1], ARGV[2], tonumber(ARGV[3])
if not redis.call('HGET', game, first == 0 and 'head' or 'step:' .. (first - 1)) then return 0 end
for n = 4, #ARGV do redis.call('HSET', game, 'step:' .. (first + n - 4), ARGV[n]) end
if expiry ~= '' then
  redis.call('EXPIREAT', game, expiry)
  redis.call('ZADD', games, expiry, id)
end
return 1
"""

LOAD: Final = """
local game, games = KEYS[1], KEYS[2]
local id, expiry, key, first, last = unpack(ARGV)
local kind = redis.call('TYPE', game).ok
if kind == 'none' then return {} end
if kind ~= 'hash' then return {false, false, false, false} end
local found = redis.call('HMGET', game, 'revision', 'head', 'receipt:' .. key)
local kept = tonumber(redis.call('ZSCORE', games, id))
if kept ~= tonumber(expiry) and redis.pcall('EXPIREAT', game, expiry) == 1 then
  redis.call('ZADD', games, expiry, id)
  kept = nil
end
found[4] = kept or tonumber(expiry)
for n = tonumber(first), tonumber(last) do
  local step = redis.call('HGET', game, 'step:' .. n)
  if not step then break end
  found[#found + 1] = step
end
return found
"""

COMMIT: Final = """
local game, revision, length = KEYS[1], ARGV[1], tonumber(ARGV[2])
if redis.pcall('HGET', game, 'revision') ~= revision then return 0 end
redis.call('HSET', game, unpack(ARGV, 3))
while redis.call('HDEL', game, 'step:' .. length) == 1 do length = length + 1 end
redis.pcall('INCR', KEYS[3])
return 1
"""

DELETE: Final = """
local game, games = KEYS[1], KEYS[2]
local id, revision = unpack(ARGV)
if revision ~= '' and redis.pcall('HGET', game, 'revision') ~= revision then return 0 end
redis.call('ZREM', games, id)
local gone = redis.call('UNLINK', game)
if gone == 1 then redis.pcall('INCR', KEYS[3]) end
return gone
"""

REVISIONS: Final = """
local found = {}
for n, game in ipairs(KEYS) do found[n] = tonumber(redis.pcall('HGET', game, 'revision')) or 0 end
return found
"""

# The life of a game, by the scripts above: whatever would stop one of them stops this.
PROBE: Final = f"""
local function create(ARGV) {CREATE} end
local function load(ARGV) {LOAD} end
local function commit(ARGV) {COMMIT} end
local function delete(ARGV) {DELETE} end
local id, now, expiry = unpack(ARGV)
create({{id, now, expiry, math.huge, '1', 'head', 'step'}})
load({{id, expiry, '', 0, 0}})
commit({{'1', 0, 'revision', '2'}})
return delete({{id, ''}})
"""


class RedisStore:
    def __init__(self, url: str) -> None:
        self._link = RedisLink(url)
        self._proof = Proof()
        self._create = self._script(CREATE)
        self._add = self._script(ADD, repeatable=True)
        self._load = self._script(ON_THE_PRIMARY + LOAD, repeatable=True)
        self._commit = self._script(COMMIT)
        self._delete = self._script(DELETE)
        self._revisions = self._script(ON_THE_PRIMARY + REVISIONS, repeatable=True)
        self._probe = self._script(PROBE, repeatable=True)

    async def create(
        self, game_id: str, revision: int, head: bytes, steps: list[bytes], *, until: int, cap: int
    ) -> bool:
        async def begin(steps: list[bytes], until: int) -> bool:
            values = (game_id, int(time.time()), until, cap, revision, head)
            return self._wrote(await self._create(_keys(game_id), [*values, *steps]))

        async def add(position: int, steps: list[bytes], until: int | None) -> bool:
            values = (game_id, until or "", position)
            return self._wrote(await self._add(_keys(game_id), [*values, *steps]))

        delete = partial(self.delete, game_id)
        return await create_in_pieces(steps, until, begin=begin, add=add, delete=delete)

    async def load(
        self, game_id: str, *, until: int, steps: range = range(0), key: str = ""
    ) -> Record | None:
        values = (game_id, until, key, steps.start, steps.stop - 1)
        found = await self._load(_keys(game_id), values)
        if not found:
            return None
        revision, head, receipt, expiry, *rest = found
        if not (head and revision and revision.isdigit()):
            raise GameDamaged
        return Record(
            revision=int(revision),
            head=head,
            steps=rest,
            receipt=receipt or None,
            expires_at=expiry,
        )

    async def commit(self, game_id: str, revision: int, write: Write) -> bool:
        values: list[int | str | bytes] = [revision, write.length]
        values += ["revision", revision + 1, "head", write.head]
        values += [f"step:{write.position}", write.step]
        if write.receipt:
            key, receipt = write.receipt
            values += [f"receipt:{key}", receipt]
        return self._wrote(await self._commit(_keys(game_id), values))

    async def delete(self, game_id: str, revision: int | None = None) -> bool:
        return bool(await self._delete(_keys(game_id), (game_id, revision or "")))

    async def stamp(self) -> object:
        return await self._ask(partial(self._link.redis.get, STAMP), repeatable=True)

    async def revisions(self, game_ids: list[str]) -> dict[str, int]:
        if not game_ids:
            return {}
        found = await self._revisions([_key(game_id) for game_id in game_ids], ())
        return {game: revision for game, revision in zip(game_ids, found, strict=True) if revision}

    async def probe(self) -> Trouble | None:
        keys, now = (_key("probe"), GAMES, PROBE_STAMP), int(time.time())
        try:
            if not self._proof.holds:
                self._wrote(await self._probe(keys, ("probe", now, now + 60)))
        except StoreUnavailable as error:
            return error.trouble
        return None

    async def close(self) -> None:
        await self._link.close()

    def _wrote(self, answer: int) -> bool:
        if answer:
            self._proof.wrote()
        return bool(answer)

    def _script(
        self, source: str, *, repeatable: bool = False
    ) -> Callable[[Sequence[str], Sequence[int | str | bytes]], Awaitable[Any]]:
        script = self._link.redis.register_script(source)
        return lambda keys, values: self._ask(partial(script, keys, values), repeatable=repeatable)

    async def _ask(self, call: Callable[[], Awaitable[Any]], *, repeatable: bool) -> Any:
        try:
            return await self._link.ask(call, repeatable=repeatable)
        except FAILURES as error:
            self._proof.failed()
            raise outage(trouble_of(error), error) from error


def _key(game_id: str) -> str:
    return f"onus:game:{game_id}"


def _keys(game_id: str) -> tuple[str, str, str]:
    return _key(game_id), GAMES, STAMP
