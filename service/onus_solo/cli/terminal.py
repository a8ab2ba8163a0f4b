"""What a command prints. A unit's name must not be able to send commands to the terminal."""

import json
import sys


def printable(text: str) -> str:
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def escaped_json(document: str, encoding: str) -> str:
    """The same JSON, with an escape for each character that such a terminal could not show."""
    unsafe = (c for c in set(document) - {"\n"} if not (c.isprintable() and _fits(c, encoding)))
    return document.translate({ord(c): json.dumps(c)[1:-1] for c in unsafe})


def show_json(document: str) -> None:
    show(escaped_json(document, sys.stdout.encoding) if sys.stdout.isatty() else document)


def show(text: str, errors: str = "backslashreplace") -> None:
    """A pipe gets UTF-8, and a terminal its own encoding, with `errors` for what that lacks."""
    sys.stdout.buffer.write(
        text.encode(sys.stdout.encoding if sys.stdout.isatty() else "utf-8", errors)
    )
    sys.stdout.buffer.flush()


def _fits(character: str, encoding: str) -> bool:
    return character.encode(encoding, "ignore") != b""
