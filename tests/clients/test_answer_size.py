"""Tabletop Simulator decodes JSON very slowly, and drops every null."""

import json

import pytest

from tests.support.server import ROOT

CLASH = json.loads((ROOT / "openapi/examples/clash.json").read_bytes())


def twelve_a_side():
    """The clash, twice, side by side."""
    units = CLASH["board"]["units"]
    twins = [
        unit
        | {"id": f"{unit['id']}b", "general": False, "at": unit["at"] | {"x": unit["at"]["x"] + 17}}
        for unit in units
    ]
    return {"width": 40, "units": units + twins}


def has_null(value):
    if isinstance(value, dict):
        value = list(value.values())
    return any(map(has_null, value)) if isinstance(value, list) else value is None


@pytest.mark.parametrize("lang", ["en", "es"])
def test_a_busy_twelve_a_side_answer_is_under_14_kb_and_has_no_null(client, lang):
    hand = [{"order": order} for order in ("full_mobilization", "reinforce", "forced_march")]
    request = {"board": twelve_a_side(), "lang": lang}
    answers = [
        client.post("/v1/turn", json=request | {"state": {"seed": seed, "hand": hand}})
        for seed in range(30)
    ]
    largest = max(answers, key=lambda answer: len(answer.content))
    print(len(largest.content), "bytes")

    assert len(largest.json()["activations"]) >= 8
    assert len(largest.json()["melees"]) >= 4
    assert len(largest.content) < 14_000
    assert not any(has_null(answer.json()) for answer in answers)
