"""`make surface`: records this version's surface, and a battle saved with it."""

import json
import sys
from importlib.metadata import version
from pathlib import Path

import msgspec

from onus_solo import Request, play_turn, read_body
from tests.compatibility.breaks import breaks
from tests.compatibility.surface import surface
from tests.support.server import ROOT

RELEASES = Path(__file__).parent / "releases"


def releases():
    return {path.stem: json.loads(path.read_bytes()) for path in sorted(RELEASES.glob("*.json"))}


def saved_battle():
    """A board and a `state` in mid-battle, as a script or a tabletop keeps them."""
    request, _ = read_body((ROOT / "openapi/examples/clash.json").read_bytes(), Request)
    answer = play_turn(request)
    return msgspec.to_builtins({"board": answer.board, "state": answer.state})


def as_text(value, depth=0):
    """A line for each route, type or command, so that a diff shows which of them grew."""
    if depth == 3 or not isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    members = (f"{json.dumps(key)}: {as_text(item, depth + 1)}" for key, item in value.items())
    return (
        "{\n" + ",\n".join(" " * (depth + 1) + each for each in members) + "\n" + " " * depth + "}"
    )


def main(arguments):
    now = surface()
    found = [
        f"{name}: {x}" for name, old in releases().items() for x in breaks(old["surface"], now)
    ]
    path = RELEASES / f"{version('onus-solo')}.json"
    if path.exists():
        found.append(f"{path.stem} has its record already.")
    if found and arguments != ["--unreleased"]:
        print(*found, sep="\n")
        print("Nothing recorded. For a version that nobody has yet: make surface ARGS=--unreleased")
        return 1
    record = {"surface": now, "saved_battle": saved_battle()}
    path.write_text(as_text(record) + "\n", encoding="utf-8")
    print("Recorded", path.relative_to(ROOT))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
