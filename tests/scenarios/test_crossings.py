"""The AI finds a ford that is half a UD wider than its card, and the way out of a bay."""

import pytest

from tests.scenarios.crossings import bay, ford, request_for, turns_to_charge

# On these a card catches on a bank, or the enemy stands just beyond a thin shore.
AWKWARD = {ford: [318, 376, 569, 641, 731, 903], bay: [92, 124]}


@pytest.mark.parametrize("shape", [ford, bay])
def test_a_unit_comes_to_its_enemy(shape):
    seeds = [*range(25), *AWKWARD[shape]]
    assert [seed for seed in seeds if turns_to_charge(request_for(shape, seed)) is None] == []
