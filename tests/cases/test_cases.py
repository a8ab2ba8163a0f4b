"""Every case gets its right answers, and together the cases cover the rules."""

import re
from pathlib import Path

import msgspec
import pytest

import onus_solo
from onus_solo.arena.referee import check_turn
from onus_solo.catalog.cards import BUILT_IN
from onus_solo.catalog.rulings import RULE_IDS
from onus_solo.model.rules import Rules
from tests.cases.cases import CASES, broken_lines
from tests.cases.subjects import cited_by, subjects_of

SEEDS, SEEDS_FOR_A_DIE = 3, 24


@pytest.mark.parametrize("case", CASES, ids=str)
def test_case(case):
    seeds = SEEDS_FOR_A_DIE if "|" in case.given["then"] else SEEDS
    played = [case.play(seed) for seed in range(seeds)]
    answers = [subjects_of(request, answer) for request, answer in played]
    if broken := list(broken_lines(case.lines, answers)):
        pytest.fail("\n".join(broken), pytrace=False)
    # The referee trusts only its ruler, so it cannot judge what the player's word allowed.
    if case.given["ask"] == "turn" and case.rule != "table.fact" and "resolve" not in case.given:
        assert [str(foul) for turn in played[:SEEDS] for foul in check_turn(*turn)] == []

    cited = cited_by([msgspec.to_builtins(answer) for _, answer in played])
    assert cited <= set(RULE_IDS)
    differs = case.base and any(broken_lines(case.base.lines, answers))
    if set(case.changes) == {"rules"}:
        assert differs, "the setting changes nothing that the case looks at"
    assert case.rule in cited or differs, f"the case does not exercise {case.rule}"


def test_every_rule_id_has_a_case():
    assert {case.rule for case in CASES} == set(RULE_IDS)


def test_every_setting_alone_changes_some_case():
    varied = [set(case.changes["rules"]) for case in CASES if set(case.changes) == {"rules"}]
    assert {name for names in varied if len(names) == 1 for name in names} == set(
        Rules.__struct_fields__
    )


def test_every_order_card_is_played_in_some_case():
    lines = [line for case in CASES for line in case.lines if line.startswith("card")]
    useful = {order.id for order in BUILT_IN.card_set.orders if order.effect != "none"}
    assert useful <= {word for line in lines for word in line.split()}


def test_the_rules_code_names_no_id_that_is_not_explained():
    families = "|".join({rule.split(".")[0] for rule in RULE_IDS})
    root = Path(onus_solo.__file__).parent
    packages = ("game", "booklet", "planner", "briefing")
    sources = [path for package in packages for path in (root / package).rglob("*.py")]
    code = "".join(path.read_text(encoding="utf-8") for path in sources)
    named = set(re.findall(rf'"((?:{families})\.[a-z_]+)"', code))
    assert named
    assert named <= set(RULE_IDS)
