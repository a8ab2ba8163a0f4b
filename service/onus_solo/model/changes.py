"""What a session's stream of changes carries."""

from msgspec import Struct

from onus_solo.model.sessions import Revision


class SessionChange(Struct, kw_only=True):
    """The `data` of one event in a game's stream of changes."""

    revision: Revision
