"""Games in Redis, for any number of replicas: a hash for each, and a script for each call.

Redis refuses a script for lack of memory only at its first write, and only if that write could
add data. So each script makes such a write first, and is all or nothing.
"""

import asyncio
import time
from collections.abc import Awaitable
from typing import Any, Final

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from onus_solo.sessions.errors import GameDamaged
from onus_solo.sessions.store import TIMEOUT_SECONDS, Record, Write, outage

GAMES: Final = "onus:games"  # every id, scored by its expiry
STAMP: Final = "onus:stamp"  # counts commits and deletions
PROBE: Final = "onus:probe"
MAX_CONNECTIONS: Final = 16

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


class RedisStore:
    def __init__(self, url: str) -> None:
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=MAX_CONNECTIONS,
            # One deadline covers a whole call: see `_answer`.
            timeout=None,
            socket_timeout=None,
        )
        # A commit sent again after a lost reply would look overtaken, and be played twice.
        pool.connection_kwargs["retry"] = Retry(NoBackoff(), 0)
        self._redis = Redis.from_pool(pool)
        self._create = self._redis.register_script(CREATE)
        self._load = self._redis.register_script(LOAD)
        self._commit = self._redis.register_script(COMMIT)
        self._delete = self._redis.register_script(DELETE)
        self._revisions = self._redis.register_script(REVISIONS)

    async def create(
        self, game_id: str, revision: int, head: bytes, steps: list[bytes], *, until: int, cap: int
    ) -> bool:
        values: list[int | str | bytes] = [game_id, int(time.time()), until, cap, revision, head]
        return bool(await _answer(self._create(_keys(game_id), [*values, *steps])))

    async def load(
        self, game_id: str, *, until: int, steps: range = range(0), key: str = ""
    ) -> Record | None:
        values = (game_id, until, key, steps.start, steps.stop - 1)
        found = await _answer(self._load(_keys(game_id), values))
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
        return bool(await _answer(self._commit(_keys(game_id), values)))

    async def delete(self, game_id: str, revision: int | None = None) -> bool:
        return bool(await _answer(self._delete(_keys(game_id), (game_id, revision or ""))))

    async def stamp(self) -> object:
        return await _answer(self._redis.get(STAMP))

    async def revisions(self, game_ids: list[str]) -> dict[str, int]:
        found = await _answer(self._revisions([_key(game_id) for game_id in game_ids]))
        return {game: revision for game, revision in zip(game_ids, found, strict=True) if revision}

    async def probe(self) -> None:
        await _answer(self._redis.set(PROBE, 1, ex=60))

    async def close(self) -> None:
        await self._redis.aclose()


def _key(game_id: str) -> str:
    return f"onus:game:{game_id}"


def _keys(game_id: str) -> tuple[str, str, str]:
    return _key(game_id), GAMES, STAMP


async def _answer(call: Awaitable[Any]) -> Any:
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            return await call
    except (RedisError, OSError) as error:
        raise outage(error) from error
