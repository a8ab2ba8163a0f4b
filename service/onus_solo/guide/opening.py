"""A guided turn's cards and stance: decided once, and read from its notes at each step."""

import math
from contextlib import suppress
from typing import Any, cast

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.decisions import PlayedCard, StanceRoll, Turn
from onus_solo.booklet.fighting import tests_for
from onus_solo.booklet.fire import is_free_shooter
from onus_solo.booklet.overrides import Question
from onus_solo.booklet.situation import Situation, open_turn
from onus_solo.booklet.stance_roll import RiderTest
from onus_solo.booklet.stances import stance_of
from onus_solo.booklet.terms import is_low_on_life, is_shooter, may_ride
from onus_solo.game.position import Position
from onus_solo.game.sight import shooting_stride
from onus_solo.game.units import Unit
from onus_solo.guide.notes import CardInPlay, Notes, Tested
from onus_solo.model.cards import Card, OrderCard
from onus_solo.model.decisions import Effect


def has_bow_on_foot(unit: Unit) -> bool:
    """The only units that can attack an army which is not near."""
    return unit.missile is not None and not (unit.missile.javelin or unit.is_mounted)


def near_distance(position: Position) -> float:
    """Beyond it, nobody can charge or throw, and no rider can shoot."""
    rules = position.numbers.rules
    farthest = rules.stampede_range
    for unit in position.by_id.values():
        allowance = unit.move + (rules.forced_march_bonus if unit.is_ai else 0.0)
        farthest = max(farthest, allowance)
        if unit.missile is not None and not has_bow_on_foot(unit):
            farthest = max(farthest, shooting_stride(position, unit, allowance) + unit.missile.long)
    return float(math.ceil(farthest))


def open_guided_turn(ai: AiPlayer, turn: Turn, can_ride_round: RiderTest) -> Notes:
    ai.keep_to_the_booklet()
    position, facts = ai.position, ai.facts
    in_melee = any(unit.is_engaged for unit in position.ai)
    are_near = facts.truth("armies_near", in_melee or None, lambda: True)  # nothing to measure
    if not are_near:
        _presume_apart(ai)
    situation = open_turn(ai, turn, can_ride_round)
    stance = situation.stance
    notes = Notes(
        version=1,
        cards=[
            CardInPlay(card.order.id, card.capacity, [unit.id for unit in card.applies_to])
            for card in turn.cards
        ],
        rolled=cast("Any", (stance.reason.displaced or stance.reason.rule).removeprefix("stance.")),
        attack_rule=cast("Any", situation.logic.attack_rule),
        march_bonus=turn.march_bonus,
        are_near=are_near,
        began_in_melee=in_melee,
    )
    with suppress(Question):  # it is asked later, if an order hangs on it
        notes.note(facts.general_in_danger(), "general_in_danger")
    for unit, is_menaced in facts.known_of("menaced_units"):
        notes.note(is_menaced, "menaced", unit.id)
    if in_place := [unit for unit, task in ai.tasks.settled().items() if task.is_there]:
        notes.note(in_place, "in_place")
    take_tests(ai, notes, [effect for card in turn.cards for effect in card.effects])
    return notes


def take_tests(ai: AiPlayer, notes: Notes, effects: list[Effect]) -> None:
    """The service rolls them, unless the dice are the player's. Then a rally is a step."""
    if ai.overrides.asks_for_rolls:
        notes.to_rally = {e.unit: e.morale or 0 for e in effects if e.kind == "rally" and e.unit}
        return
    for test in tests_for(ai, effects):
        is_rally = test.rule == "combat.rally"
        notes.tested.append(Tested(test.unit.id, is_rally, sum(test.rolls), test.nerve.at_most))
        if is_rally and test.passed:
            notes.note(True, "rallied", test.unit.id)


def _presume_apart(ai: AiPlayer) -> None:
    facts, general = ai.facts, ai.position.ai_general
    has_bows = any(has_bow_on_foot(e) and is_free_shooter(e) for e in ai.position.player)
    facts.presume("cavalry_advantage", False)
    facts.presume("stampede_units", False)
    facts.presume("can_circumvent", True)
    if not has_bows:
        facts.presume("menaced_units", False)
    if general is not None and not (has_bows and is_low_on_life(general)):
        facts.presume("general_in_danger", False)


def resume(ai: AiPlayer, notes: Notes) -> Situation:
    """The turn as its notes have it, on the board as it now is."""
    position, turn = ai.position, Turn()
    turn.march_bonus = notes.march_bonus
    turn.cards = [_card(ai, card) for card in notes.cards]
    turn.stance = roll = StanceRoll(notes.rolled, [0], [])
    if notes.attack_rule and roll.name != "attack":
        roll.name, roll.rule, roll.displaced = "attack", notes.attack_rule, roll.rule
    danger = notes.holds("general_in_danger")
    if danger is not None:
        ai.facts.presume("general_in_danger", danger)
    stance = stance_of(position, roll, lambda: danger is True)
    if (named := notes.heard(stance.ruler_names)) is not None:
        stance.name_targets([enemy for enemy in position.player if enemy.id in named])
    ai.facts.presume_in_place([u for u in position.ai if u.id in (notes.heard("in_place") or [])])
    situation = Situation(ai, turn, stance, notes.attack_rule)
    situation.began_in_melee = notes.began_in_melee
    if notes.holds("heavy_fire"):
        situation.logic.fire.join()
    if stance.rides_round:
        turn.rider = _rider(situation, notes)
    return situation


def _card(ai: AiPlayer, kept: CardInPlay) -> PlayedCard:
    """One that has left the deck since, by a change of rules, orders what it could before."""
    order = ai.deck.catalog.orders.get(kept.order)
    order = order or OrderCard(id=kept.order, icon="feet", effect="activate")
    card = PlayedCard(Card(order=kept.order), order, "", [])
    ids = set(kept.applies_to)
    card.capacity, card.applies_to = kept.capacity, [u for u in ai.position.ai if u.id in ids]
    return card


def _rider(situation: Situation, notes: Notes) -> Unit | None:
    """The roll stood for a rider's sake, so an order is kept for one until one has ridden."""
    by_id, logic = situation.position.by_id, situation.logic
    if any(
        given.rule == "stance.circumvent"
        and given.name in ("ride", "charge")
        and given.unit in by_id
        and by_id[given.unit].is_mounted
        for given in notes.given
    ):
        return None
    for unit in situation.position.ai:
        is_able = (
            may_ride(unit)
            and situation.stance_of(unit).rides_round
            and not (logic.keeps_safe(unit) or is_shooter(unit))
        )
        has_card = any(unit in card.applies_to for card in situation.turn.cards)
        if is_able and has_card and not notes.holds("cannot", "ride", unit.id):
            return unit
    return None
