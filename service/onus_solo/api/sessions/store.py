"""Opens the store that the settings name, for as long as the application runs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar

from onus_solo.api.server.stopping import on_stop
from onus_solo.api.settings import BadSetting, Settings
from onus_solo.sessions.keeper import Keeper
from onus_solo.sessions.redis import RedisStore
from onus_solo.sessions.service import Sessions
from onus_solo.sessions.sqlite import SqliteStore
from onus_solo.sessions.sqlite_files import prepare
from onus_solo.sessions.store import Store
from onus_solo.sessions.watcher import Watcher


def check_store(settings: Settings) -> None:
    """A folder that can't be written is a wrong setting. A Redis that is down is not."""
    if settings.sessions and not settings.redis_url:
        try:
            prepare(settings.data_dir)
        except OSError as error:
            raise BadSetting(
                f"ONUS_DATA_DIR must be a folder that can be written, not"
                f" {str(settings.data_dir)!r} ({error.strerror}); or set ONUS_SESSIONS=off."
            ) from None


@asynccontextmanager
async def open_store(app: Litestar) -> AsyncIterator[None]:
    settings: Settings = app.state.settings
    store: Store = (
        RedisStore(settings.redis_url) if settings.redis_url else SqliteStore(settings.data_dir)
    )
    keeper = Keeper(store, keep_days=settings.session_days, max_games=settings.max_sessions)
    app.state.sessions = Sessions(keeper, app.state.workload, max_steps=settings.max_history)
    app.state.store_probe = store.probe
    app.state.watcher = watcher = Watcher(store)
    first_probe = asyncio.create_task(store.probe())  # the log tells of a wrong store unasked
    try:
        with on_stop(watcher.stop):
            yield
    finally:
        await first_probe
        await watcher.close()
        await store.close()
