"""What `rules.level` changes in the booklet's own rules. The looking ahead is in `search`."""

from typing import Final

from onus_solo.game.position import Position
from onus_solo.model.rules import Rules

EASY: Final = "level.easy"
CHOSEN_STANCE: Final = "level.stance"


def wants_to_look_ahead(rules: Rules) -> bool:
    return rules.level in ("hard", "master")


def looks_ahead(position: Position) -> bool:
    """There is nothing to look at but a table with both armies on it."""
    is_laid_out = position.has_positions and bool(position.ai)
    return is_laid_out and wants_to_look_ahead(position.numbers.rules)


def is_easy(rules: Rules) -> bool:
    return rules.level == "easy"


def with_handicap(position: Position, orders: int) -> int:
    """level.easy: a third of a card's orders, rounded up. Not on the march, or it would crawl."""
    is_joined = any(unit.wounds > 0 for unit in [*position.by_id.values(), *position.lost])
    return (orders + 2) // 3 if is_joined else orders
