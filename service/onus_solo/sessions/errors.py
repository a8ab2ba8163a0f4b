"""The ways in which a session refuses. Without a sentence, the problem type's own is used."""

from onus_solo.errors import OnusError
from onus_solo.sessions.trouble import Trouble


class UnknownSession(OnusError):
    """The game never was, or has been deleted, or has expired."""


class UnknownUnit(OnusError):
    """The board has no unit with that id."""


class StaleRevision(OnusError):
    """The client has not seen the game's latest revision."""


class RevisionRequired(OnusError):
    """A whole board may only be replaced by a client that says which revision it saw."""


class KeyReused(OnusError):
    """An idempotency key came back with another request."""


class NothingToUndo(OnusError):
    """The game is at its start."""


class NothingToRedo(OnusError):
    """No step is undone."""


class NothingToReplace(OnusError):
    """The last step is not of the kind asked for."""


class WriteConflict(OnusError):
    """Other writers kept getting in first."""


class GameFull(OnusError):
    """The game is at one of its caps."""


class TooManyGames(OnusError):
    """The store is at its cap."""


class GameDamaged(OnusError):
    """What is stored for this game can't be read."""


class StoreUnavailable(OnusError):
    """The store is down, hung or full. A write in flight may still have been made."""

    trouble: Trouble = Trouble.FAILED  # for the operator, not the client


class OutOfStep(OnusError):
    """The guided game is not at the step that this write is for."""
