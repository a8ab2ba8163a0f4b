"""The base game's numbers, in the form that the hot loops read."""

import math
from typing import Final

from onus_solo.geometry.angles import RADIANS
from onus_solo.model.rules import Rules

# Positions are given to a thousandth of a UD, so a search keeps this far inside every limit.
MARGIN: Final = 0.002
ANGLE_MARGIN: Final = 0.2
EPSILON: Final = 1e-7
# A card that has not charged stays this much clear of contact, so that no player has to squint.
DAYLIGHT: Final = 0.05


class Numbers:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.tolerance: float = rules.distance_tolerance + EPSILON
        self.contact: float = rules.contact_distance + EPSILON
        self.overlap: float = rules.overlap_tolerance
        self.section: float = rules.section
        self.reduced: float = rules.reduced_move
        self.arc: float = rules.move_arc
        self.arc_cosine: float = math.cos(rules.move_arc * RADIANS) - EPSILON
        self.arc_sine: float = math.sin(rules.move_arc * RADIANS)
        self.shooting_cosine: float = math.cos(rules.shooting_arc * RADIANS) - EPSILON
        self.group_distance: float = rules.group_distance + self.tolerance
        self.chains_groups: bool = rules.group == "chained"
        self.flank_penalty: int = rules.flank_penalty
        self.rear_penalty: int = rules.rear_penalty
        self.long_range_penalty: int = rules.long_range_penalty
        self.adds_defense: bool = rules.armor_comparison == "defense_plus_armor"


def rounded(value: float, steps: float = 1000.0) -> float:
    return float(math.floor(value * steps + 0.5)) / steps
