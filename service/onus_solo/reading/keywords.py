"""Keywords in another case or with spaces, where the schema cannot list them: cards and rosters."""

import re
import unicodedata
from collections.abc import Collection
from functools import cached_property
from typing import Any, TypeVar

from msgspec import UNSET, UnsetType
from msgspec.structs import force_setattr, replace

from onus_solo.catalog.cards import BUILT_IN
from onus_solo.catalog.rosters import ROSTERS
from onus_solo.messages import say
from onus_solo.model.decisions import Notice
from onus_solo.model.requests import Combat, EventRequest, Request, SetupRequest
from onus_solo.model.rules import Rules
from onus_solo.model.sessions import (
    NewSession,
    SessionEventRequest,
    SessionMeleeRequest,
    SessionOddsRequest,
)
from onus_solo.reading.faults import Path, quoted
from onus_solo.reading.repairs import Repairs

S = TypeVar("S", bound=SessionMeleeRequest)

Piles = dict[tuple[str, str], list[Any]]


class _Known:
    def __init__(self, names: Collection[str]) -> None:
        self.names = names

    @cached_property
    def by_lower_case(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self.names:
            found.setdefault(name.lower(), []).append(name)
        return found


def folded(keyword: str) -> str:
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", keyword.strip()[:200]).lower())


def unspaced(word: str) -> str:
    return "_".join(word.split())


def card_ids(rules: Rules) -> tuple[Collection[str], Collection[str]]:
    """Order ids and event ids. Unlike `catalog_for`, it builds no deck of an unchecked size."""
    if rules.cards is UNSET:
        return BUILT_IN.orders, BUILT_IN.events
    return {order.id for order in rules.cards.orders}, {event.id for event in rules.cards.events}


def piles(request: Request | NewSession) -> Piles:
    """Every list of `Card` or `TurnedCard` in the request, by its path."""
    return {
        ("state", "hand"): request.state.hand,
        ("state", "deck"): request.state.deck or [],
        ("state", "discard"): request.state.discard,
        ("table", "cards"): request.table.cards if isinstance(request, Request) else [],
    }


def is_open_keyword(path: Path) -> bool:
    """Whether the word there is respelled, and refused by the checks if it stays unknown."""
    match path:
        case ("roster",) | ("combat", "event") | ("state" | "table", _, int(), "order" | "event"):
            return True
    return False


def put_back(body: object, words: dict[Path, str]) -> None:
    """The words as they were sent, in place of the stand-ins that got them past the schema."""
    for (*steps, name), word in words.items():
        node: Any = body
        for step in steps:
            node = node[step] if isinstance(step, int) else getattr(node, step)
        force_setattr(node, str(name), word)


def respell(request: Request | NewSession, repairs: Repairs) -> None:
    """Gives cards and the roster their known spelling. What is still unknown is left to checks."""
    _respell_cards(piles(request), request.rules, repairs)
    if isinstance(request, EventRequest):
        request.combat = _with_known_event(request.combat, request.rules, repairs)
    if isinstance(request, SetupRequest):
        request.roster = _known(request.roster, _Known(ROSTERS), ("roster",), repairs)


def respelled(asked: S, rules: Rules) -> tuple[S, list[Notice]]:
    """The same for a session's request, whose cards are those of the stored `rules`."""
    repairs = Repairs()
    changes: dict[str, object] = {}
    if cards := list(asked.table.cards):
        _respell_cards({("table", "cards"): cards}, rules, repairs)
        changes["table"] = replace(asked.table, cards=cards)
    if isinstance(asked, SessionEventRequest | SessionOddsRequest) and asked.combat is not UNSET:
        changes["combat"] = _with_known_event(asked.combat, rules, repairs)
    return replace(asked, **changes), repairs.notices()


def _with_known_event(combat: Combat, rules: Rules, repairs: Repairs) -> Combat:
    events = _Known(card_ids(rules)[1])
    return replace(combat, event=_known(combat.event, events, ("combat", "event"), repairs))


def _respell_cards(by_path: Piles, rules: Rules, repairs: Repairs) -> None:
    orders, events = map(_Known, card_ids(rules))
    for path, pile in by_path.items():
        for n, card in enumerate(pile):
            has_event = card.event in events.names or card.event is UNSET
            if card.order not in orders.names or not has_event:
                pile[n] = replace(
                    card,
                    order=_known(card.order, orders, (*path, n, "order"), repairs),
                    event=_known(card.event, events, (*path, n, "event"), repairs),
                )


def _known(word: str | UnsetType, known: _Known, path: Path, repairs: Repairs) -> str | UnsetType:
    if word is UNSET or word in known.names:
        return word
    joined = unspaced(word)
    matches = [joined] if joined in known.names else known.by_lower_case.get(joined.lower(), [])
    if len(matches) != 1:
        return word
    text = say("repair.read_as", field=f"`{path[-1]}`", sent=quoted(word), meant=quoted(matches[0]))
    repairs.add("keyword", text, path)
    return matches[0]
