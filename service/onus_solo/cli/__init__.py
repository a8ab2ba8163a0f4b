"""The `onus-solo` command. Each subcommand is a module with `register` and `run`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from onus_solo.cli import openapi, recover, serve, simulate, turn
from onus_solo.cli.exits import Exit

COMMANDS = (serve, turn, simulate, recover, openapi)


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(
        prog="onus-solo",
        description="Plays the AI Player of the ONUS! solo rules. Unofficial: you need the game.",
        epilog="Each command has its own --help.",
    )
    root.add_argument("--version", action="version", version=f"%(prog)s {version('onus-solo')}")
    commands = root.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in COMMANDS:
        command.register(commands).set_defaults(run=command.run)
    return root


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    try:
        return int(arguments.run(arguments))
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Exit.OK
