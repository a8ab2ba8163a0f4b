"""The walk-through's commands, run in one shell against a real server, print what it shows.

After a change of wording or of play, `python -m tests.reading.test_walkthrough` rewrites what the
page shows. Read the difference: the prose around it must still be true.
"""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from tests.reading.samples import ROOT
from tests.support.programs import program
from tests.support.server import running_server

PAGE = ROOT / "docs" / "walkthrough.md"
BLOCK = re.compile(r"^```(sh|text)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def as_run(page, url):
    """The page, with each text block holding what the commands since the last one print."""
    script = "".join(
        code if kind == "sh" else "printf '\\f'\n" for kind, code in BLOCK.findall(page)
    )
    folders = [str(Path(program(name)).parent) for name in ("curl", "jq")]
    path = os.pathsep.join([*folders, os.environ["PATH"]])
    with tempfile.TemporaryDirectory() as folder:
        shell = subprocess.run(
            ["sh", "-eu", "-c", script],
            cwd=folder,
            env=os.environ | {"ONUS": url, "PATH": path, "no_proxy": "127.0.0.1"},
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
    assert shell.returncode == 0, shell.stdout + shell.stderr
    printed = iter(shell.stdout.split("\f"))
    return BLOCK.sub(lambda b: b[0] if b[1] == "sh" else f"```text\n{next(printed)}```", page)


def test_the_walkthrough_prints_what_it_shows_and_reaches_a_third_turn(server):
    page = PAGE.read_text(encoding="utf-8")
    assert as_run(page, server.url) == page
    assert "```text\nTurn 3\n" in page
    assert "null" not in page


if __name__ == "__main__":
    with running_server() as running:
        PAGE.write_text(as_run(PAGE.read_text(encoding="utf-8"), running.url), encoding="utf-8")
