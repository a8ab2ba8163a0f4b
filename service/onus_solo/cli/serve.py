"""`onus-solo serve`"""

from __future__ import annotations

import argparse
import os

from onus_solo.cli.exits import Exit, complain

EPILOG = """\
settings, from the environment:
  ONUS_DATA_DIR      where SQLite keeps games (default: your user data folder)
  ONUS_REDIS_URL     keep games in Redis instead
  ONUS_SESSIONS      off: keep no games at all
  ONUS_API_KEYS      keys that /v1 accepts, separated by commas (default: none needed)
  ONUS_CORS_ORIGINS  other origins whose pages may call, separated by commas
  ONUS_RATE_LIMIT    for each client, like 600/minute (default: off)
docs/operating.md has the rest.

exit codes:
  0  stopped by SIGTERM or Ctrl-C
  2  a wrong flag or setting, or the port is not free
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
    return parser


def run(arguments: argparse.Namespace) -> Exit:
    # Imported here, so that the other commands start without the web stack.
    from onus_solo.api.server.running import serve
    from onus_solo.api.settings import BadSetting, read_settings

    flags = {name: getattr(arguments, name) for name in ("host", "port", "workers")}
    try:
        serve(read_settings(os.environ, **flags))
    except BadSetting as error:
        complain(str(error))
        return Exit.USAGE
    return Exit.OK
