"""Bytes into plain lists and dicts, or the reason why they are no document."""

import json
import re
from typing import Final
from urllib.parse import unquote_to_bytes

import msgspec

from onus_solo.errors import Unreadable
from onus_solo.messages import say
from onus_solo.reading.faults import quoted
from onus_solo.reading.repairs import Repairs
from onus_solo.reading.text import UTF_8, decode_text

MAX_DEPTH: Final = 32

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


def read_document(data: bytes, messagepack: bool, repairs: Repairs) -> object:
    """`messagepack` is what the content type says; the bytes may say otherwise."""
    try:
        if messagepack and _JSON_START.match(data):
            repairs.add("content_type", say("repair.is_json"))
            document = _read_json(data, repairs)
        elif messagepack:
            document = _read_messagepack(data)
        elif _MESSAGEPACK_MAP.match(data):
            document = _read_messagepack(data)
            repairs.add("content_type", say("repair.is_messagepack"))
        else:
            document = _read_json(data, repairs)
    except RecursionError:
        raise _too_deep() from None
    _check_depth(document)
    return document


def _too_deep() -> Unreadable:
    return Unreadable(say("body.too_deep", most=MAX_DEPTH))


def _check_depth(document: object) -> None:
    level = [document]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
    if level:
        raise _too_deep()


def _read_messagepack(data: bytes) -> object:
    try:
        return msgspec.msgpack.decode(data)
    except (ValueError, TypeError, OverflowError, msgspec.DecodeError) as error:
        raise Unreadable(say("body.not_messagepack", error=error)) from None


def _read_json(data: bytes, repairs: Repairs) -> object:
    if _PERCENT_ENCODED.match(data):
        repairs.add("percent_encoded", say("repair.percent_encoded"))
        data = _percent_decoded(data)
    text = decode_text(data, "file.json")
    if text.encoding != UTF_8:
        repairs.add("encoding", say("repair.encoding", encoding=text.encoding))
    elif text.had_bom:
        repairs.add("bom", say("repair.bom"))
    # Python's parser, not msgspec's: it reads NaN, 1e+9999 and half a surrogate pair, so that each
    # can be refused at its own place, and it counts lines.
    try:
        return json.loads(text.content, parse_int=_whole_number)
    except json.JSONDecodeError as error:
        raise Unreadable(_syntax_error(error)) from None


def _percent_decoded(data: bytes) -> bytes:
    # An encoder writes a space as + or as %20, never as both. A form's lone key ends in =.
    spaced = data if b"%20" in data else data.replace(b"+", b" ")
    return unquote_to_bytes(spaced.rstrip().removesuffix(b"="))


def _whole_number(digits: str) -> int | float:
    """`int` refuses thousands of digits, and no client has whole numbers of over forty."""
    return int(digits) if len(digits) <= 40 else float(digits)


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
