"""Keywords in another letter case, where the schema cannot list them: cards and rosters."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any, Final

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from onus_solo.catalog.cards import BUILT_IN
from onus_solo.catalog.rosters import ROSTERS
from onus_solo.model.requests import Request, SetupRequest
from onus_solo.model.rules import Rules
from onus_solo.reading.faults import Path, quoted
from onus_solo.reading.repairs import Repairs

OPEN_KEYWORDS: Final = ("order", "event", "roster")


def folded(keyword: str) -> str:
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", keyword.strip()[:200]).lower())


def card_ids(rules: Rules) -> tuple[Collection[str], Collection[str]]:
    """Order ids and event ids. Unlike `catalog_for`, it builds no deck of an unchecked size."""
    if rules.cards is UNSET:
        return BUILT_IN.orders, BUILT_IN.events
    return {order.id for order in rules.cards.orders}, {event.id for event in rules.cards.events}


def piles(request: Request) -> dict[tuple[str, str], list[Any]]:
    """Every list of `Card` or `TurnedCard` in the request, by its path."""
    return {
        ("state", "hand"): request.state.hand,
        ("state", "deck"): request.state.deck or [],
        ("state", "discard"): request.state.discard,
        ("table", "cards"): request.table.cards,
    }


def respell(request: Request, repairs: Repairs) -> None:
    """Gives cards and the roster their known spelling. What is still unknown is left to checks."""
    orders, events = card_ids(request.rules)
    for path, pile in piles(request).items():
        for n, card in enumerate(pile):
            if card.order not in orders or (card.event not in events and card.event is not UNSET):
                pile[n] = replace(
                    card,
                    order=_known(card.order, orders, (*path, n, "order"), repairs),
                    event=_known(card.event, events, (*path, n, "event"), repairs),
                )
    if isinstance(request, SetupRequest):
        request.roster = _known(request.roster, ROSTERS, ("roster",), repairs)


def _known(
    word: str | UnsetType, known: Collection[str], path: Path, repairs: Repairs
) -> str | UnsetType:
    if word is UNSET or word in known:
        return word
    lower = word.lower()
    matches = [name for name in known if name.lower() == lower]
    if len(matches) != 1:
        return word
    repairs.add("keyword", f"`{path[-1]}`: {quoted(word)} was read as {quoted(matches[0])}.", path)
    return matches[0]
