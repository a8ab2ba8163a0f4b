"""The life of a child process. A helper imports this, so it stays light."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from typing import Final, TypeVar

from onus_solo.messages import speaking
from onus_solo.model.base import Language

T = TypeVar("T")

COLLECT_AFTER: Final = 50_000  # new objects


def exit_with_parent() -> None:
    """After `kill -9` of the server, nothing may stay behind holding its port."""
    if parent := multiprocessing.parent_process():

        def watch() -> None:
            parent.join()
            os._exit(1)

        threading.Thread(target=watch, daemon=True).start()


def spare_the_collector() -> None:
    """A large body makes many objects and no cycles, and looking for them doubles its cost."""
    gc.freeze()
    gc.set_threshold(COLLECT_AFTER)


def become_helper() -> None:
    # Ctrl-C and systemd signal the whole group, and the turn in hand must still be finished.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    exit_with_parent()
    spare_the_collector()


def run_in(lang: Language, work: Callable[[], T]) -> T:
    with speaking(lang):
        return work()
