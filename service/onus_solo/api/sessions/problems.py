"""The refusals of the session routes."""

from typing import Final

from onus_solo.api.http.problems import ProblemType
from onus_solo.sessions import errors

SESSIONS_OFF: Final = ProblemType(
    "sessions-off",
    404,
    "Sessions are off",
    "This service keeps no games (`ONUS_SESSIONS=off`). Use the stateless routes.",
)
UNKNOWN_SESSION: Final = ProblemType(
    "unknown-session",
    404,
    "Unknown session",
    "No game has this id. It may have been deleted, or have expired.",
    errors.UnknownSession,
)
UNKNOWN_UNIT: Final = ProblemType(
    "unknown-unit", 404, "Unknown unit", "The board has no unit with this id.", errors.UnknownUnit
)
NOTHING_TO_UNDO: Final = ProblemType(
    "nothing-to-undo", 409, "Nothing to undo", "The game is at its start.", errors.NothingToUndo
)
NOTHING_TO_REDO: Final = ProblemType(
    "nothing-to-redo",
    409,
    "Nothing to redo",
    "No step is undone. Any other write after an undo drops what was undone.",
    errors.NothingToRedo,
)
NOTHING_TO_REPLACE: Final = ProblemType(
    "nothing-to-replace",
    409,
    "Nothing to replace",
    "`replace` needs the game's last step to be one of this route's kind.",
    errors.NothingToReplace,
)
OUT_OF_STEP: Final = ProblemType(
    "out-of-step",
    409,
    "Out of step",
    "The guided game is not at the point that this is for. Read it again.",
    errors.OutOfStep,
)
WRITE_CONFLICT: Final = ProblemType(
    "write-conflict",
    409,
    "Write conflict",
    "Other writes to this game kept getting in first. Nothing was written: send it again.",
    errors.WriteConflict,
)
GAME_FULL: Final = ProblemType(
    "game-full",
    409,
    "Game is full",
    "The game is at one of its caps. Nothing is lost, and `detail` says how to play on.",
    errors.GameFull,
)
STALE_REVISION: Final = ProblemType(
    "stale-revision",
    412,
    "Stale revision",
    "The game has moved on from the revision in `If-Match`. Read it again before you write.",
    errors.StaleRevision,
)
KEY_REUSED: Final = ProblemType(
    "key-reused",
    422,
    "Idempotency key reused",
    "This `Idempotency-Key` was used for another request to this game. Take a new key.",
    errors.KeyReused,
)
REVISION_REQUIRED: Final = ProblemType(
    "revision-required",
    428,
    "Revision required",
    "To replace the whole board, send the game's `ETag` as `If-Match`, so that no correction"
    " from another device is overwritten.",
    errors.RevisionRequired,
)
GAME_DAMAGED: Final = ProblemType(
    "game-damaged",
    500,
    "Game is damaged",
    "What is stored for this game can't be read. Import an export of it, if you have one.",
    errors.GameDamaged,
)
STORE_UNAVAILABLE: Final = ProblemType(
    "store-unavailable",
    503,
    "Store unavailable",
    "The store of games is down, hung or full. A write may or may not have been made: after"
    " `Retry-After` seconds, send it again with the same `Idempotency-Key`.",
    errors.StoreUnavailable,
    headers={"Retry-After": "2"},
)
TOO_MANY_GAMES: Final = ProblemType(
    "too-many-games",
    507,
    "Too many games",
    "The service keeps `ONUS_MAX_SESSIONS` games already. Those carry on; delete one to make room.",
    errors.TooManyGames,
)

OF_A_NEW_GAME: Final = (STORE_UNAVAILABLE, TOO_MANY_GAMES)
OF_A_READ: Final = (UNKNOWN_SESSION, GAME_DAMAGED, STORE_UNAVAILABLE)
OF_A_WRITE: Final = (*OF_A_READ, WRITE_CONFLICT, GAME_FULL, STALE_REVISION, KEY_REUSED)
