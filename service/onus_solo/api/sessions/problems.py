"""The refusals of the session routes."""

from typing import Final

from onus_solo.api.http.problems import BUSY, ProblemType
from onus_solo.sessions import errors

SESSIONS_OFF: Final = ProblemType("sessions-off", 404)
UNKNOWN_SESSION: Final = ProblemType("unknown-session", 404, errors.UnknownSession)
UNKNOWN_UNIT: Final = ProblemType("unknown-unit", 404, errors.UnknownUnit)
NOTHING_TO_UNDO: Final = ProblemType("nothing-to-undo", 409, errors.NothingToUndo)
NOTHING_TO_REDO: Final = ProblemType("nothing-to-redo", 409, errors.NothingToRedo)
NOTHING_TO_REPLACE: Final = ProblemType("nothing-to-replace", 409, errors.NothingToReplace)
OUT_OF_STEP: Final = ProblemType("out-of-step", 409, errors.OutOfStep)
WRITE_CONFLICT: Final = ProblemType("write-conflict", 409, errors.WriteConflict)
GAME_FULL: Final = ProblemType("game-full", 409, errors.GameFull)
STALE_REVISION: Final = ProblemType("stale-revision", 412, errors.StaleRevision)
KEY_REUSED: Final = ProblemType("key-reused", 422, errors.KeyReused)
REVISION_REQUIRED: Final = ProblemType("revision-required", 428, errors.RevisionRequired)
GAME_DAMAGED: Final = ProblemType("game-damaged", 500, errors.GameDamaged)
STORE_UNAVAILABLE: Final = ProblemType(
    "store-unavailable", 503, errors.StoreUnavailable, headers={"Retry-After": "2"}
)
TOO_MANY_GAMES: Final = ProblemType("too-many-games", 507, errors.TooManyGames)

OF_A_NEW_GAME: Final = (BUSY, STORE_UNAVAILABLE, TOO_MANY_GAMES)
OF_A_READ: Final = (UNKNOWN_SESSION, GAME_DAMAGED, BUSY, STORE_UNAVAILABLE)
OF_A_WRITE: Final = (*OF_A_READ, WRITE_CONFLICT, GAME_FULL, STALE_REVISION, KEY_REUSED)
