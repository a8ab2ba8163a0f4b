"""Keeps child processes from outliving the server. A helper imports this, so it stays light."""

import multiprocessing
import os
import signal
import threading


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
