"""Bodies that no client would send, as large as a limit lets them be."""

import random


def _filled(size, start, item, end):
    return start + item * ((size - len(start) - len(end)) // len(item)) + end


def _maps(size, start=b""):
    count = size - len(start) - 5
    return start + b"\xdd" + count.to_bytes(4) + b"\x80" * count


def junk(size):
    """By name, each with its content type."""
    lists, objects = b"[],", b"{},"
    in_a_meta = b'{"board":{"units":[{"meta":{"a":['
    names = b"".join(b'"%07x":0,' % n for n in range((size - 10) // 12))
    as_json = {
        "Nested lists": _filled(size, b"[", lists, b"[]]"),
        "Empty objects": _filled(size, b'{"done":[', objects, b"{}]}"),
        "Lists in a `meta`": _filled(size, in_a_meta, lists, b"[]]}}]}}"),
        "The same, with a BOM": _filled(size, b"\xef\xbb\xbf" + in_a_meta, lists, b"[]]}}]}}"),
        "Numbers": _filled(size, b'{"state":{"hand":[', b"0,", b"0]}}"),
        "Unknown fields": b"{" + names + b'"a":0}',
        "One long text": _filled(size, b'{"state":{"memo":"', b"a", b'"}}'),
        "Brackets left open": _filled(size, b'{"board":', b"[", b""),
        "Random bytes": b"\x01" + random.Random(0).randbytes(size - 1),
    }
    as_messagepack = {
        "MessagePack maps": _maps(size),
        "The same, in a field": _maps(size, b"\x81\xa5board"),
    }
    return {name: (body, "application/json") for name, body in as_json.items()} | {
        name: (body, "application/msgpack") for name, body in as_messagepack.items()
    }
