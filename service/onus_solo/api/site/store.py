"""Games in the browser's database, which `web/site/games.js` keeps. None of them expires."""

from collections.abc import Awaitable
from typing import Any, Final

from onus_solo.sessions.store import Record, Write, outage
from onus_solo.sessions.trouble import Trouble

TROUBLES: Final = {"full": Trouble.FULL, "refused": Trouble.DENIED}


class BrowserStore:
    """`games` is that module. What it gives back are JavaScript's own objects."""

    def __init__(self, games: Any) -> None:
        self._games = games

    async def create(
        self, game_id: str, revision: int, head: bytes, steps: list[bytes], *, until: int, cap: int
    ) -> bool:
        return bool(await _done(self._games.create(game_id, revision, head, steps, cap)))

    async def load(
        self, game_id: str, *, until: int, steps: range = range(0), key: str = ""
    ) -> Record | None:
        found = await _done(self._games.load(game_id, steps.start, steps.stop, key))
        if found is None:
            return None
        return Record(
            revision=found.revision,
            head=found.head.to_bytes(),
            steps=[step.to_bytes() for step in found.steps],
            receipt=None if found.receipt is None else found.receipt.to_bytes(),
            expires_at=until,
        )

    async def commit(self, game_id: str, revision: int, write: Write) -> bool:
        return bool(await _done(self._games.commit(game_id, revision, write)))

    async def delete(self, game_id: str, revision: int | None = None) -> bool:
        return bool(await _done(self._games.remove(game_id, revision)))

    async def stamp(self) -> object:
        return self._games.stamp()

    async def revisions(self, game_ids: list[str]) -> dict[str, int]:
        return dict((await _done(self._games.revisions(game_ids))).to_py())

    async def probe(self) -> Trouble | None:
        return TROUBLES.get(await self._games.probe())

    async def close(self) -> None:
        """The browser closes its database with the page."""


async def _done(call: Awaitable[Any]) -> Any:
    try:
        return await call
    except Exception as error:  # Pyodide has one class for all that JavaScript throws
        raise outage(TROUBLES.get(getattr(error, "message", ""), Trouble.DENIED), error) from error
