"""A scenario's file, opened as a battle for one of its sides."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import TypeVar

from msgspec import UNSET
from msgspec.structs import asdict, replace

from onus_solo.catalog.scenarios import NOTE, SCENARIOS
from onus_solo.engine.heaps import refuse_heap
from onus_solo.errors import ImpossibleRequest
from onus_solo.game.boards import sized
from onus_solo.game.sides import turned_round
from onus_solo.messages import say, speaking
from onus_solo.model.base import Language, Side
from onus_solo.model.board import Board, Profile, Unit
from onus_solo.model.problems import Fault
from onus_solo.model.scenarios import (
    ListedArmy,
    ListedScenario,
    Scenario,
    ScenarioArmy,
    ScenariosAnswer,
    ScenarioStart,
    ScenarioUnit,
    ScenarioWords,
)
from onus_solo.model.terrain import Feature, Objective
from onus_solo.reading.board_checks import crossed_ranges
from onus_solo.reading.checks import check_board
from onus_solo.reading.faults import MAX_FAULTS, listed, quoted, suggestion
from onus_solo.reading.references import fault_at, repeats

Named = TypeVar("Named", Unit, Feature, Objective)


def list_scenarios(lang: Language) -> ScenariosAnswer:
    return ScenariosAnswer(
        note=NOTE[lang], scenarios=[_listed(*each, lang) for each in SCENARIOS.items()]
    )


def open_scenario(
    scenario: Scenario, ai: str | None = None, lang: Language = "en"
) -> ScenarioStart:
    """`ai` is the id of the army that the AI plays; by default, the second."""
    near = scenario.armies[0]
    with speaking(lang):
        if faults := list(islice(_faults(scenario, ai), MAX_FAULTS)):
            raise ImpossibleRequest(faults)
        board = _board(scenario, _words(scenario, lang))
        try:
            check_board(board, scenario.rules)
            refuse_heap(board, scenario.rules)
        except ImpossibleRequest as error:
            raise ImpossibleRequest([_in_the_file(each, near) for each in error.faults]) from None
    if ai == near.id:
        board = replace(turned_round(board), ai_leadership=near.leadership)
    return ScenarioStart(board=board, rules=scenario.rules)


def _listed(scenario_id: str, scenario: Scenario, lang: Language) -> ListedScenario:
    words = _words(scenario, lang)
    return ListedScenario(
        id=scenario_id,
        name=words.names.get(scenario.name, scenario.name),
        text=words.text or scenario.text,
        armies=[ListedArmy(id=a.id, name=words.names.get(a.name, a.name)) for a in scenario.armies],
    )


def _words(scenario: Scenario, lang: Language) -> ScenarioWords:
    return scenario.translations.get(lang, ScenarioWords())


def _faults(scenario: Scenario, ai: str | None) -> Iterator[Fault]:
    ids, names = [army.id for army in scenario.armies], [card.name or "" for card in scenario.cards]
    if ids[0] == ids[1]:
        yield fault_at("armies/1/id", say("of_scenario.same_army", id=quoted(ids[1])))
    for field, place, army in (("first", "first", scenario.first or None), ("ai", "armies", ai)):
        if army is not None and army not in ids:
            known = listed(map(quoted, ids), "and")
            yield fault_at(
                place, say("of_scenario.no_army", field=field, id=quoted(army), known=known)
            )
    for index, first in repeats(names):
        detail = say("of_scenario.same_card", index=first, name=quoted(names[index]))
        yield fault_at(f"cards/{index}/name", detail)
    for index, card in enumerate(scenario.cards):
        if card.ranged and card.ranged.short > card.ranged.long:
            yield fault_at(f"cards/{index}/ranged/short", crossed_ranges(card.ranged))
    yield from _unit_faults(scenario)


def _unit_faults(scenario: Scenario) -> Iterator[Fault]:
    """Those that a board's checks would word for a board, or would not find."""
    cards, armies = _cards(scenario), dict[str, str]()
    has_map = any(unit.at for army in scenario.armies for unit in army.units if not unit.arrives)
    for side, army in enumerate(scenario.armies):
        if not any(_begins_on_the_table(unit, cards) for unit in army.units):
            yield fault_at(f"armies/{side}/units", say("of_scenario.nobody", id=quoted(army.id)))
        for index, unit in enumerate(army.units):
            place, name = f"armies/{side}/units/{index}", quoted(unit.id)
            if unit.id in armies:
                detail = say("of_scenario.same_unit", id=name, army=quoted(armies[unit.id]))
                yield fault_at(f"{place}/id", detail)
            armies.setdefault(unit.id, army.id)
            if isinstance(unit.card, str) and unit.card not in cards:
                detail = say("of_scenario.no_card", id=name, name=quoted(unit.card))
                yield fault_at(f"{place}/card", detail + suggestion(unit.card, list(cards)))
            if has_map and not unit.at and _begins_on_the_table(unit, cards):
                yield fault_at(f"{place}/at", say("of_scenario.no_place", id=name))


def _begins_on_the_table(unit: ScenarioUnit, cards: dict[str, Profile]) -> bool:
    card = cards.get(unit.card) if isinstance(unit.card, str) else unit.card
    return not unit.arrives and (card is None or (unit.wounds or 0) < card.life)


def _cards(scenario: Scenario) -> dict[str, Profile]:
    return {card.name or "": card for card in scenario.cards}


def _board(scenario: Scenario, words: ScenarioWords) -> Board:
    """With the second army as the AI's."""
    near, far = scenario.armies
    cards = _cards(scenario)
    sides: tuple[tuple[Side, ScenarioArmy], ...] = (("player", near), ("ai", far))
    units = [_unit(unit, side, cards) for side, army in sides for unit in army.units]
    board = Board(
        length_unit=scenario.length_unit,
        width=scenario.width,
        depth=scenario.depth,
        ai_leadership=far.leadership,
        units=[],
        terrain=_translated(scenario.terrain or [], words) or UNSET,
        objectives=_translated(scenario.objectives or [], words) or UNSET,
        first_player="ai" if scenario.first == far.id else "player",
    )
    return sized(board, _translated(units, words))


def _unit(unit: ScenarioUnit, side: Side, cards: dict[str, Profile]) -> Unit:
    own = {name: value for name, value in asdict(unit).items() if value is not UNSET}
    card = own.pop("card")
    return Unit(**asdict(cards[card] if isinstance(card, str) else card), **own, side=side)


def _translated(things: list[Named], words: ScenarioWords) -> list[Named]:
    return [replace(each, name=words.names.get(each.name or "", each.name)) for each in things]


def _in_the_file(fault: Fault, near: ScenarioArmy) -> Fault:
    """The checks point into a request's board, which lists both armies' units in one."""

    def in_its_army(found: re.Match[str]) -> str:
        index, count = int(found[1]), len(near.units)
        side, index = (0, index) if index < count else (1, index - count)
        return f"#/armies/{side}/units/{index}" + ("/card" if found[2] else "")

    pointer = re.sub(r"^#/board/units/([0-9]+)(/ranged.*)?", in_its_army, fault.pointer)
    return replace(fault, pointer=pointer.replace("#/board", "#"))
