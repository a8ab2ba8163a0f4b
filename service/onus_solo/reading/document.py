"""Bytes into plain lists and dicts, or the reason why they are no document."""

import json
import re
from typing import Final
from urllib.parse import unquote_to_bytes

import msgspec

from onus_solo.errors import Unreadable
from onus_solo.reading.faults import quoted
from onus_solo.reading.repairs import Repairs
from onus_solo.reading.text import UTF_8, decode_text

MAX_DEPTH: Final = 32
POWERSHELL_DEPTH: Final = "PowerShell flattened it: use `ConvertTo-Json -Depth 10`."

_PERCENT_ENCODED: Final = re.compile(
    rb"(\s|\+|%0[9ad]|%20|%ef%bb%bf){0,100}(%7b|%5b|\{(\+|%0[9ad]|%20){0,100}%22)", re.IGNORECASE
)
_MESSAGEPACK_MAP: Final = re.compile(rb"[\x80-\x8f\xde\xdf]")
_JSON_START: Final = re.compile(rb"\s*[\[{%]|\xef\xbb\xbf|\xff\xfe|\xfe\xff")

# What the whole body looks like, and then what stands at the place where parsing stopped.
_BODY_CAUSES: Final = {
    r"(\w+=)?System\.": POWERSHELL_DEPTH,
    r"--.*\s+Content-Disposition": "It is a form upload: send the JSON itself as the body.",
    r"\w+=": "It is a form: send the JSON itself as the body.",
    r"\S+\.json\s*$": "It is a file's name: curl needs an @ before it.",
    r"```": "Leave out the Markdown fence around it.",
    r"'": "Windows' cmd passes single quotes on: put the JSON in a file, and send that.",
}
_PLACE_CAUSES: Final = {
    r"\s*$": "The body is cut short.",
    r"//|/\*|#": "JSON has no comments.",
    r"['‘’“”]": 'JSON needs straight double quotes (").',
    r"(True|False|None|TRUE|FALSE|nil)\b": "JSON writes true, false and null.",
    r"[A-Za-z_]\w*\s*:": "A field's name needs double quotes, which a shell may have removed.",
}


def read_document(data: bytes, messagepack: bool, repairs: Repairs) -> object:
    """`messagepack` is what the content type says; the bytes may say otherwise."""
    try:
        if messagepack and _JSON_START.match(data):
            repairs.add("content_type", "The body is JSON, but its content type is MessagePack.")
            document = _read_json(data, repairs)
        elif messagepack:
            document = _read_messagepack(data)
        elif _MESSAGEPACK_MAP.match(data):
            document = _read_messagepack(data)
            repairs.add("content_type", "The body is MessagePack: say `application/msgpack`.")
        else:
            document = _read_json(data, repairs)
    except RecursionError:
        raise _too_deep() from None
    _check_depth(document)
    return document


def _too_deep() -> Unreadable:
    return Unreadable(f"The body is nested more than {MAX_DEPTH} levels deep.")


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
        raise Unreadable(f"The body is neither MessagePack nor JSON: {error}.") from None


def _read_json(data: bytes, repairs: Repairs) -> object:
    if _PERCENT_ENCODED.match(data):
        repairs.add("percent_encoded", "The body is percent-encoded; plain JSON is enough.")
        data = _percent_decoded(data)
    text = decode_text(data, "JSON")
    if text.encoding != UTF_8:
        repairs.add("encoding", f"The body is in {text.encoding}, not UTF-8.")
    elif text.had_bom:
        repairs.add("bom", "The body starts with a byte-order mark (BOM).")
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
    place = f"line {error.lineno}, column {error.colno}"
    if rest.strip():
        place += f", at {quoted(rest[:20])}"
    return f"The body is not JSON ({place}). {_cause(error, rest)}"


def _cause(error: json.JSONDecodeError, rest: str) -> str:
    start = error.doc.lstrip()[:200]
    for causes, text in ((_BODY_CAUSES, start), (_PLACE_CAUSES, rest)):
        for pattern, cause in causes.items():
            if re.match(pattern, text):
                return cause
    if re.search(r",\s*[\]}]$", error.doc[: error.pos + 1][-200:]) or re.match(r",\s*[\]}]", rest):
        return "JSON allows no comma before a closing bracket."
    return error.msg.removesuffix(" at").removesuffix(" starting") + "."
