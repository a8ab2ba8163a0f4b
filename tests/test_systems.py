"""The list of what Windows can't run is true to the tests."""

import re

from tests.support.server import ROOT
from tests.support.systems import NEEDS

TESTS = ROOT / "tests"
NOT_ON_WINDOWS = re.compile(
    r"os\.(killpg|geteuid|fork|mkfifo)\b|signal\.SIG(KILL|STOP|CONT|HUP)|send_signal|\"/proc"
    r"|import (fcntl|pty|resource|termios)|symlink_to|\"(ba)?sh\", \"-"
)


def test_each_entry_names_a_test():
    for entry in NEEDS:
        file, _, test = entry.partition("::")
        assert f"def {test or 'test_'}" in (TESTS / file).read_text("utf-8"), entry


def test_a_file_that_uses_what_windows_lacks_has_an_entry():
    listed = {entry.partition("::")[0] for entry in NEEDS} | {"test_systems.py"}
    lacking = {
        file.relative_to(TESTS).as_posix()
        for file in TESTS.rglob("test_*.py")
        if NOT_ON_WINDOWS.search(file.read_text("utf-8"))
    }
    assert "api/test_operating.py" in lacking
    assert lacking - listed == set(), "add these to tests/support/systems.py"
