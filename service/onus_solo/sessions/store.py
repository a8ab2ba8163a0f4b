"""What a store does. It knows revisions and expiry; all else is bytes to it."""

from dataclasses import dataclass
from typing import Final, Protocol

from onus_solo.sessions.errors import StoreUnavailable
from onus_solo.sessions.trouble import Trouble

# With the rate limiter's own wait, a hung store is still reported within two seconds.
TIMEOUT_SECONDS: Final = 1.2


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """A game as it was at one instant."""

    revision: int
    head: bytes
    steps: list[bytes]
    receipt: bytes | None
    expires_at: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Write:
    """Sets the head and the step at `position`, and drops the steps from `length` on."""

    head: bytes
    position: int
    step: bytes
    length: int
    receipt: tuple[str, bytes] | None = None


class Store(Protocol):
    """Each call is all or nothing, and raises `StoreUnavailable` after `TIMEOUT_SECONDS` in vain.

    A long game is created in pieces, each of which has that long.
    """

    async def create(
        self, game_id: str, revision: int, head: bytes, steps: list[bytes], *, until: int, cap: int
    ) -> bool:
        """Keeps a game until that Unix time. False if `cap` games are there already."""

    async def load(
        self, game_id: str, *, until: int, steps: range = range(0), key: str = ""
    ) -> Record | None:
        """Reads a game, those of `steps` that it has, and the receipt for `key`. Renews it too."""

    async def commit(self, game_id: str, revision: int, write: Write) -> bool:
        """Writes, and raises the revision by one. False if the game is not at `revision`."""

    async def delete(self, game_id: str, revision: int | None = None) -> bool:
        """False if there is no such game, or none at `revision`."""

    async def stamp(self) -> object:
        """A value, cheap to get, that differs once any process has committed or deleted."""

    async def revisions(self, game_ids: list[str]) -> dict[str, int]:
        """Of those of the games that are there. It renews none."""

    async def probe(self) -> Trouble | None:
        """What is wrong, if anything. It takes a write to know, since a full store still reads."""

    async def close(self) -> None: ...


def outage(trouble: Trouble, evidence: object) -> StoreUnavailable:
    """Logs it, and gives the error to raise."""
    trouble.report("the session store is unavailable", evidence)
    error = StoreUnavailable()
    error.trouble = trouble
    return error
