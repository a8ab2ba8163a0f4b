"""`onus-solo turn`"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import get_args

import msgspec
from msgspec.structs import replace

from onus_solo.cli.exits import Exit, complain
from onus_solo.cli.terminal import escaped_json, printable, show, show_json
from onus_solo.errors import InputNeeded, InvalidRequest, OnusError
from onus_solo.messages import say, speaking, switch_to
from onus_solo.model.answers import TurnAnswer
from onus_solo.model.base import Language
from onus_solo.model.requests import Include, Request
from onus_solo.model.rules import Level
from onus_solo.reading.body import MAX_BODY, read_body

PARTS: dict[str, Include] = {"text": "summary", "svg": "picture"}

EPILOG = """\
examples:
  onus-solo turn battle.json
  onus-solo turn battle.json --resolve --level master
  onus-solo turn battle.json --format svg > turn.svg
  onus-solo turn battle.json --include board | jq '{board, state}' | onus-solo turn -

exit codes:
  0  the turn was played, or the battle is over
  1  the request was refused; each fault is on standard error
  2  a wrong flag, or the file can't be opened
  3  the AI has a question for the table; it is on standard error
"""


def register(
    commands: argparse._SubParsersAction[argparse.ArgumentParser],
) -> argparse.ArgumentParser:
    parser = commands.add_parser(
        "turn",
        help="play one turn from a file, without a server",
        description="Plays the AI's turn. FILE holds what POST /v1/turn takes.",
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", metavar="FILE", help="the request, or - for standard input")
    parser.add_argument(
        "--format",
        choices=("json", *PARTS),
        help="the whole answer, numbered steps, or a picture (default: text on a terminal,"
        " else json)",
    )
    parser.add_argument(
        "--include",
        action="append",
        choices=get_args(Include),
        default=[],
        help="add this to the JSON answer; may be repeated",
    )
    parser.add_argument(
        "--resolve",
        action="store_true",
        help="also roll the turn's morale tests and fights, and give the board after them",
    )
    parser.add_argument("--level", choices=get_args(Level), help="instead of the request's")
    parser.add_argument("--lang", choices=get_args(Language), help="instead of the request's")
    parser.add_argument("--strict", action="store_true", help="repair nothing in the request")
    return parser


def run(arguments: argparse.Namespace) -> Exit:
    with speaking(arguments.lang):
        return _run(arguments)


def _run(arguments: argparse.Namespace) -> Exit:
    part = PARTS.get(arguments.format or ("text" if sys.stdout.isatty() else "json"))
    try:
        answer = _play(_read(arguments.file), arguments, part)
    except OSError as error:
        complain(say("command.no_file", file=arguments.file, cause=error.strerror))
        return Exit.USAGE
    except InputNeeded as question:
        complain(say("command.question", question=question, pointer=question.need.pointer))
        seed = escaped_json(msgspec.json.encode(question.seed).decode(), sys.stderr.encoding)
        complain(say("command.keep_seed", seed=seed))
        return Exit.INPUT_NEEDED
    except InvalidRequest as refusal:
        for fault in refusal.faults:
            complain(f"{fault.pointer}: {fault.detail}")
        return Exit.REFUSED
    except OnusError as refusal:
        complain(str(refusal))
        return Exit.REFUSED
    _show(answer, part)
    return Exit.OK


def _read(file: str) -> bytes:
    # One byte over the limit is enough for the reader to refuse it.
    if file == "-":
        return sys.stdin.buffer.read(MAX_BODY + 1)
    with Path(file).open("rb") as opened:
        return opened.read(MAX_BODY + 1)


def _play(data: bytes, arguments: argparse.Namespace, part: Include | None) -> TurnAnswer:
    from onus_solo import engine

    request, repairs = read_body(
        data, Request, content_type="application/json", strict=arguments.strict, lang=arguments.lang
    )
    include = [*request.include, *arguments.include, *([part] if part else [])]
    lang, resolve = arguments.lang or request.lang, arguments.resolve or request.resolve
    switch_to(lang)
    rules = replace(request.rules, level=arguments.level or request.rules.level)
    request = replace(request, include=include, lang=lang, resolve=resolve, rules=rules)
    answer = engine.play_turn(request)
    return replace(answer, warnings=[*repairs, *answer.warnings])


def _show(answer: TurnAnswer, part: Include | None) -> None:
    if part is None:
        show_json(msgspec.json.encode(answer).decode() + "\n")
        return
    text: str = getattr(answer, part)
    for warning in answer.warnings:
        if warning.text not in text:
            complain(say("command.warning", text=warning.text))
    errors = "xmlcharrefreplace" if part == "picture" else "backslashreplace"
    show(printable(text).rstrip("\n") + "\n", errors)
