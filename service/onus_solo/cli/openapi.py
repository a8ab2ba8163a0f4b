"""`onus-solo openapi`"""

from __future__ import annotations

import argparse

from onus_solo.cli.exits import Exit
from onus_solo.cli.terminal import show_json


def register(
    commands: argparse._SubParsersAction[argparse.ArgumentParser],
) -> argparse.ArgumentParser:
    return commands.add_parser(
        "openapi",
        help="print the OpenAPI document",
        description="Prints the OpenAPI document, to generate a client from.",
    )


def run(arguments: argparse.Namespace) -> Exit:
    from onus_solo.api.app import SESSIONS, STATELESS
    from onus_solo.api.openapi.document import as_text

    show_json(as_text((*STATELESS, *SESSIONS)))
    return Exit.OK
