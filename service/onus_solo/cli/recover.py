"""`onus-solo recover`"""

from __future__ import annotations

import argparse
import os
from pathlib import Path
from typing import get_args

from onus_solo.cli import serve
from onus_solo.cli.exits import Exit, complain
from onus_solo.cli.terminal import printable, show
from onus_solo.messages import say, speaking
from onus_solo.model.base import Language

DESCRIPTION = """\
Copies every game that can be read from games.sqlite3 into a fresh file, and puts that in its
place. The old file is kept beside it. Stop the service first.
"""
EPILOG = """\
exit codes:
  0  the fresh file is in place
  1  it is not: the old one is missing, in use or past reading, or the disk is full
  2  a wrong flag or setting
"""


def register(
    commands: argparse._SubParsersAction[argparse.ArgumentParser],
) -> argparse.ArgumentParser:
    parser = commands.add_parser(
        "recover",
        help="save the games in a damaged SQLite file",
        description=DESCRIPTION,
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "folder", nargs="?", type=Path, help="where the file is (default: ONUS_DATA_DIR)"
    )
    parser.add_argument("--settings", metavar="FILE", help="read ONUS_DATA_DIR from this file")
    parser.add_argument("--lang", choices=get_args(Language), help="of what it says (default: en)")
    return parser


def run(arguments: argparse.Namespace) -> Exit:
    # Imported here, so that the other commands start without them.
    from onus_solo.api.settings import BadSetting, read_settings
    from onus_solo.sessions.sqlite_recovery import NotRecovered, recover

    with speaking(arguments.lang):
        try:
            folder, file = arguments.folder, arguments.settings
            if folder is None:
                folder = read_settings(os.environ, serve.DEFAULT_FILE, settings=file).data_dir
            recovered = recover(folder)
        except (BadSetting, NotRecovered) as error:
            complain(str(error))
            return Exit.USAGE if isinstance(error, BadSetting) else Exit.REFUSED
        show(printable(say("recovery.done", **recovered._asdict())) + "\n")
    return Exit.OK
