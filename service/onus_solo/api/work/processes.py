"""The life of a child process. A helper imports this, so it stays light."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from typing import TypeVar

from onus_solo.messages import speaking
from onus_solo.model.base import Language

T = TypeVar("T")


def exit_with_parent() -> None:
    """After `kill -9` of the server, nothing may stay behind holding its port."""
    if parent := multiprocessing.parent_process():

        def watch() -> None:
            parent.join()
            os._exit(1)

        threading.Thread(target=watch, daemon=True).start()


def become_helper() -> None:
    # Ctrl-C and systemd signal the whole group, and the turn in hand must still be finished.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    exit_with_parent()


def run_in(lang: Language, work: Callable[[], T]) -> T:
    with speaking(lang):
        return work()
