"""`onus-solo serve`"""

from __future__ import annotations

import argparse
import os

from platformdirs import user_config_path

from onus_solo.cli.exits import Exit, complain

# Not the working folder, whose files may be anybody's. Notepad likes a name to end in `.txt`.
DEFAULT_FILE = user_config_path("onus-solo", appauthor=False) / "settings.txt"
FLAGS = ("host", "port", "workers", "lan", "settings")

EPILOG = f"""\
settings, as variables or as lines of NAME = value in a file:
  ONUS_DATA_DIR      where SQLite keeps games (default: your user data folder)
  ONUS_REDIS_URL     keep games in Redis instead
  ONUS_SESSIONS      off: keep no games at all
  ONUS_API_KEYS      keys that /v1 accepts, separated by commas (default: none needed)
  ONUS_CORS_ORIGINS  other origins whose pages may call, separated by commas
  ONUS_RATE_LIMIT    for each client, like 600/minute (default: off)
docs/operating.md has the rest. A flag outranks a variable, and a variable the file.
Unless --settings or ONUS_SETTINGS names a file, this one is read if it exists:
  {DEFAULT_FILE}

exit codes:
  0  stopped by SIGTERM or Ctrl-C
  2  a wrong flag or setting, a file of settings that can't be read, or a port that is not free
"""


def register(
    commands: argparse._SubParsersAction[argparse.ArgumentParser],
) -> argparse.ArgumentParser:
    parser = commands.add_parser(
        "serve",
        help="start the server",
        description="Serves the API, its manual at /docs, and the companion page at /.",
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", help="the port to listen on (default: 8000)")
    parser.add_argument("--workers", metavar="N", help="server processes (default: 1)")
    parser.add_argument(
        "--lan",
        action="store_const",
        const="on",
        help="serve everybody on your home network, and show a phone the way with a QR code",
    )
    parser.add_argument("--settings", metavar="FILE", help="read settings from this file")
    return parser


def run(arguments: argparse.Namespace) -> Exit:
    # Imported here, so that the other commands start without the web stack.
    from onus_solo.api.server.running import serve
    from onus_solo.api.settings import BadSetting, read_settings

    flags = {name: getattr(arguments, name) for name in FLAGS}
    try:
        serve(read_settings(os.environ, DEFAULT_FILE, **flags))
    except BadSetting as error:
        complain(str(error))
        return Exit.USAGE
    return Exit.OK
