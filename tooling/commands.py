"""Running other programs from the checkout's root."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TOOLS = ROOT / ".tools"
WINDOWS = sys.platform == "win32"


class Failed(Exception):
    """`str()` of it is the job's last line."""


def tell(news: str) -> None:
    print(f"onus-solo: {news}", file=sys.stderr, flush=True)


def call(*command: str | Path, **variables: str) -> None:
    words = list(map(str, command))
    # The project's files are UTF-8, which on Windows is not Python's default.
    environment = os.environ | {"PYTHONUTF8": "1"} | variables
    shown = " ".join([Path(words[0]).stem, *words[1:]])
    try:
        code = subprocess.call(words, cwd=ROOT, env=environment)
    except OSError as error:
        raise Failed(f"can't run {words[0]}: {error.strerror}.") from None
    if code:
        raise Failed(f"`{shown}` ended with code {code}.")
