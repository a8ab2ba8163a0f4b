"""The AI Player in a combat: its event's effect, its dice, and a whole turn's worth of them."""

from msgspec import UNSET

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.decisions import EventPick, Melee, Shot, Turn
from onus_solo.booklet.melee import pick_event
from onus_solo.booklet.overrides import Caveat
from onus_solo.booklet.terms import is_shooter, is_worn
from onus_solo.game import combat, victory
from onus_solo.game.combat import NO_EXTRAS, Combat, Extras
from onus_solo.game.fights import Fight, fight
from onus_solo.game.flight import flee
from onus_solo.game.gains import ATTACKER, SHOOTING, Source
from onus_solo.game.legality import check_melee, check_missile, make_move
from onus_solo.game.morale import MoraleTest, rally, scare
from onus_solo.game.moves import Move
from onus_solo.game.nearby import by_distance
from onus_solo.game.options import move_towards
from onus_solo.game.units import Unit
from onus_solo.model.decisions import Effect


class CombatDice:
    """The player's own faces first, then the seed's. Each roll-off has a stream of its own."""

    def __init__(self, ai: AiPlayer, about: str, fought: Combat | None = None) -> None:
        self._fought = fought
        self._overrides = ai.overrides
        self._stream = ai.dice.stream(f"combat|{ai.memo.combats}|{about}")
        ai.memo.combats += 1

    def roll(self, purpose: str, unit: Unit, count: int) -> list[int]:
        strike = None if self._fought is None else self._fought.strike_of(unit)
        return self._overrides.combat_rolls(purpose, unit.id, strike, count, self._stream)


class Fought:
    """A fight, the AI's event in it, and the move that the AI made after a kill."""

    def __init__(self, result: Fight, event: EventPick | None, pursuit: Move | None) -> None:
        self.result = result
        self.event = event
        self.pursuit = pursuit


class Resolution:
    """What the dice made of a turn."""

    def __init__(self) -> None:
        self.tests: list[MoraleTest] = []
        self.fights: list[Fought] = []
        self.flights: list[tuple[Unit, Move]] = []


def event_extras(ai: AiPlayer, pick: EventPick | None, role: str) -> Extras:
    """combat.event: the effect of the AI's event, where the deck gives it in numbers."""
    event = None if pick is None else ai.deck.catalog.events.get(pick.played)
    if event is None:
        return NO_EXTRAS
    own = [] if event.own is UNSET else [Source("combat.event", event.id, event.own)]
    theirs = [] if event.enemy is UNSET else [Source("combat.event", event.id, event.enemy)]
    return Extras(own, theirs) if role == ATTACKER else Extras(theirs, own)


def combat_of_shot(ai: AiPlayer, shot: Shot, event: EventPick | None) -> Combat:
    missile, extras = check_missile(shot.unit), event_extras(ai, event, ATTACKER)
    return combat.shot(ai.position, shot.unit, missile, shot.target, shot.is_long, extras)


def combat_of_melee(ai: AiPlayer, melee: Melee) -> Combat:
    unit, enemy, extras = melee.unit, melee.enemy, event_extras(ai, melee.event, ATTACKER)
    return combat.melee(
        ai.position, unit, check_melee(ai.position, unit, enemy), extras, unit.charged == enemy.id
    )


def roll_combat(ai: AiPlayer, fought: Combat, event: EventPick | None) -> Fought:
    if event is not None and event.played and not ai.deck.catalog.has_numbers(event.played):
        ai.overrides.warn_once(Caveat("event_not_applied", "", {}))
    dice = CombatDice(ai, f"{fought.attacker.id}|{fought.defender.id}", fought)
    result = fight(ai.position, fought, dice.roll)
    return Fought(result, event, _pursue(ai, result))


def resolve_turn(ai: AiPlayer, turn: Turn, with_events: bool) -> Resolution:
    """The cards' tests, shots, melees and flights, until a side wins."""
    position, done = ai.position, Resolution()
    fleeing = [unit for unit in position.ai if unit.is_fleeing]
    done.tests = tests_for(ai, [effect for card in turn.cards for effect in card.effects])
    for shot in turn.shots:
        if _goes_on(ai, shot.unit, shot.target) and not shot.unit.is_fleeing:
            event = (
                pick_event(ai, shot.unit, shot.target, ATTACKER, SHOOTING) if with_events else None
            )
            done.fights.append(roll_combat(ai, combat_of_shot(ai, shot, event), event))
    for melee in turn.melees:
        if _goes_on(ai, melee.unit, melee.enemy):
            done.fights.append(roll_combat(ai, combat_of_melee(ai, melee), melee.event))
    for unit in fleeing:
        if _goes_on(ai, unit, unit) and unit.is_fleeing:
            done.flights.append((unit, flee(position, unit)))
    return done


def _goes_on(ai: AiPlayer, unit: Unit, enemy: Unit) -> bool:
    on_table = ai.position.by_id
    return unit.id in on_table and enemy.id in on_table and victory.outcome(ai.position) is None


def tests_for(ai: AiPlayer, effects: list[Effect]) -> list[MoraleTest]:
    """Rolls those that the order cards call for."""
    tests: list[MoraleTest] = []
    for effect in effects:
        if effect.unit is UNSET or effect.morale is UNSET:
            continue
        unit, numbers = ai.position.by_id[effect.unit], ai.position.numbers
        if effect.kind == "rally" and not unit.is_unbroken:
            tests.append(rally(numbers, unit, effect.morale, CombatDice(ai, unit.id).roll))
        elif effect.kind == "stampede" and not unit.is_fleeing:
            tests.append(scare(numbers, unit, effect.morale, CombatDice(ai, unit.id).roll))
    return tests


def _pursue(ai: AiPlayer, result: Fight) -> Move | None:
    """combat.follow_up: the AI's fresh line troops spend it on the nearest enemy, and no others."""
    position, unit = ai.position, result.pursuer
    if unit is None:
        return None
    holds_back = unit.is_ai and (is_worn(unit) or is_shooter(unit) or not unit.is_unbroken)
    if holds_back or victory.outcome(position) is not None:
        result.pursuer = None
        return None
    if not (unit.is_ai and position.has_positions):
        return None
    move = move_towards(position, unit, by_distance(unit.box, position.player)[0], result.follow_up)
    if move is None:
        result.pursuer = None
    else:
        make_move(position, unit, move, None)
    return move
