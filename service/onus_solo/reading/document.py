"""Bytes into plain lists and dicts, or the reason why they are no document."""

import gc
import json
import re
from typing import Final, NamedTuple
from urllib.parse import unquote_to_bytes

import msgspec

from onus_solo.errors import Unreadable
from onus_solo.messages import say
from onus_solo.reading.faults import quoted
from onus_solo.reading.text import UTF_8, decode_text

MAX_DEPTH: Final = 32

# `int` refuses thousands of digits, and no client has whole numbers of over forty.
_MOST_DIGITS: Final = 40
_AS_ZEROS: Final = bytes.maketrans(b"123456789", b"0" * 9)

_PERCENT_ENCODED: Final = re.compile(
    rb"(\s|\+|%0[9ad]|%20|%ef%bb%bf){0,100}(%7b|%5b|\{(\+|%0[9ad]|%20){0,100}%22)", re.IGNORECASE
)
_MESSAGEPACK_MAP: Final = re.compile(rb"[\x80-\x8f\xde\xdf]")
_JSON_START: Final = re.compile(rb"\s*[\[{%]|\xef\xbb\xbf|\xff\xfe|\xfe\xff")

# What the whole body looks like, and then what stands at the place where parsing stopped.
_BODY_CAUSES: Final = {
    r"(\w+=)?System\.": "habit.powershell",
    r"--.*\s+Content-Disposition": "syntax.form_upload",
    r"\w+=": "syntax.form",
    r"\S+\.json\s*$": "syntax.file_name",
    r"```": "syntax.fence",
    r"'": "syntax.cmd",
}
_PLACE_CAUSES: Final = {
    r"\s*$": "syntax.cut_short",
    r"//|/\*|#": "syntax.comment",
    r"['‘’“”]": "syntax.quotes",
    r"(True|False|None|TRUE|FALSE|nil)\b": "syntax.constant",
    r"[A-Za-z_]\w*\s*:": "syntax.bare_name",
}
# What Python's parser says, where the text shows no likelier cause.
_PARSER_CAUSES: Final = {
    r"Expecting value": "syntax.no_value",
    r"Expecting property": "syntax.no_name",
    r"Expecting ','": "syntax.no_comma",
    r"Expecting ':'": "syntax.no_colon",
    r"Unterminated": "syntax.open_string",
    r"Invalid control": "syntax.control",
    r"Invalid \\": "syntax.escape",
    r"Extra data": "syntax.extra",
}


class Mend(NamedTuple):
    """A repair that is not worded yet, since only the document can say in which language."""

    code: str
    key: str
    found: str = ""

    @property
    def text(self) -> str:
        return say(self.key, encoding=self.found, media_type=self.found)


def read_document(data: bytes, messagepack: bool, mends: list[Mend]) -> object:
    """`messagepack` is what the content type says."""
    try:
        if is_messagepack(data, messagepack, mends):
            document = _read_messagepack(data)
        else:
            document = _read_json(json_text(data, mends))
    except RecursionError:
        raise too_deep() from None
    _check_depth(document)
    return document


def is_messagepack(data: bytes, is_said_to_be: bool, mends: list[Mend]) -> bool:
    """The bytes outrank the content type."""
    if is_said_to_be and _JSON_START.match(data):
        mends.append(Mend("content_type", "repair.is_json"))
        return False
    if not is_said_to_be and _MESSAGEPACK_MAP.match(data):
        mends.append(Mend("content_type", "repair.is_messagepack"))
        return True
    return is_said_to_be


def json_text(data: bytes, mends: list[Mend]) -> str:
    if _PERCENT_ENCODED.match(data):
        mends.append(Mend("percent_encoded", "repair.percent_encoded"))
        data = _percent_decoded(data)
    text = decode_text(data, "file.json")
    if text.encoding != UTF_8:
        mends.append(Mend("encoding", "repair.encoding", text.encoding))
    elif text.had_bom:
        mends.append(Mend("bom", "repair.bom"))
    return text.content


def too_deep() -> Unreadable:
    return Unreadable(say("body.too_deep", most=MAX_DEPTH))


def _check_depth(document: object) -> None:
    level = [document]
    for _ in range(MAX_DEPTH):
        # What the lists and dicts hold, in one call. A loop would take longer than the parse.
        level = gc.get_referents(*level)
    if any(isinstance(value, dict | list) for value in level):
        raise too_deep()


def _read_messagepack(data: bytes) -> object:
    try:
        return msgspec.msgpack.decode(data)
    except (ValueError, TypeError, OverflowError, msgspec.DecodeError) as error:
        raise Unreadable(say("body.not_messagepack", error=error)) from None


def _read_json(text: str) -> object:
    # Python's parser, not msgspec's: it reads NaN, 1e+9999 and half a surrogate pair, so that each
    # can be refused at its own place, and it counts lines.
    try:
        return json.loads(text, parse_int=_whole_number if _has_a_long_number(text) else int)
    except json.JSONDecodeError as error:
        raise Unreadable(_syntax_error(error)) from None


def _percent_decoded(data: bytes) -> bytes:
    # An encoder writes a space as + or as %20, never as both. A form's lone key ends in =.
    spaced = data if b"%20" in data else data.replace(b"+", b" ")
    return unquote_to_bytes(spaced.rstrip().removesuffix(b"="))


def _has_a_long_number(text: str) -> bool:
    return b"0" * (_MOST_DIGITS + 1) in text.encode(errors="ignore").translate(_AS_ZEROS)


def _whole_number(digits: str) -> int | float:
    return int(digits) if len(digits) <= _MOST_DIGITS else float(digits)


def _syntax_error(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos : error.pos + 100]
    parts = {"line": error.lineno, "column": error.colno, "cause": _cause(error, rest)}
    if rest.strip():
        return say("body.not_json_at", text=quoted(rest[:20]), **parts)
    return say("body.not_json", **parts)


def _cause(error: json.JSONDecodeError, rest: str) -> str:
    start = error.doc.lstrip()[:200]
    if cause := _first(_BODY_CAUSES, start) or _first(_PLACE_CAUSES, rest):
        return cause
    if re.search(r",\s*[\]}]$", error.doc[: error.pos + 1][-200:]) or re.match(r",\s*[\]}]", rest):
        return say("syntax.last_comma")
    return _first(_PARSER_CAUSES, error.msg) or say("syntax.other", error=error.msg)


def _first(causes: dict[str, str], text: str) -> str | None:
    return next((say(key) for pattern, key in causes.items() if re.match(pattern, text)), None)
