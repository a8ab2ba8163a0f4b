"""Requests for the tests of the service."""

import json

from tests.support.server import ROOT

EXAMPLES = ROOT / "openapi" / "examples"


def clash(**parts):
    return json.loads((EXAMPLES / "clash.json").read_bytes()) | parts


def armies(a_side, **parts):
    """Two armies in ranks of 20, within a move of each other."""
    card = {"kind": "infantry", "melee": {"hit": 3, "wound": 3}, "defense": 6, "armor": 5}
    units = [
        card
        | {"id": f"{side[0]}{n}", "side": side, "life": 6, "move": 3}
        | {"at": {"x": 2 + n % 20 * 2, "y": 20 + way * (2 + n // 20 * 2), "facing": facing}}
        for side, way, facing in (("ai", 1, 180), ("player", -1, 0))
        for n in range(a_side)
    ]
    return {"board": {"width": 44, "depth": 40, "units": units}, "state": {"seed": "x"}} | parts


def problem(response):
    """The status and the name of the problem, once its form is checked."""
    assert response.headers["content-type"] == "application/problem+json"
    body = response.json()
    assert body["status"] == response.status_code
    assert body["title"]
    assert body["detail"]
    return response.status_code, body["type"].rpartition("/")[2]
