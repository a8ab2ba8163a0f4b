"""A combat's strikes: their odds, or what the dice gave."""

import math
from typing import Any, Final

from msgspec import UNSET, UnsetType

from onus_solo.booklet.fighting import Fought
from onus_solo.catalog.cards import Catalog
from onus_solo.game import odds
from onus_solo.game.boards import place_of
from onus_solo.game.combat import Combat
from onus_solo.game.fights import Blow
from onus_solo.game.morale import MoraleTest
from onus_solo.game.moves import NONE, Move
from onus_solo.game.strikes import Modifier, Strike
from onus_solo.game.units import Unit, edge_name
from onus_solo.model import combat as wire
from onus_solo.model.rules import Rules
from onus_solo.wording import combat as combat_words
from onus_solo.wording.directions import LEAST_LENGTH, way_of
from onus_solo.wording.movement import distance_of
from onus_solo.wording.voice import Voice, plain, signed

DEFAULTS: Final = Rules()
GUESSES: Final = {
    ("phalanx", "hit"): DEFAULTS.phalanx_bonus,
    ("shield_wall", "armor"): DEFAULTS.shield_wall_armor,
    ("combat.long_range", "hit"): -DEFAULTS.long_range_penalty,
    ("rear", "defense"): -DEFAULTS.rear_penalty,
    ("rear", "armor"): -DEFAULTS.rear_penalty,
}


def strike_odds(voice: Voice, catalog: Catalog, combat: Combat) -> list[wire.StrikeOdds]:
    return [_odds(voice, catalog, combat, strike) for strike in combat.strikes]


def rolled_strikes(voice: Voice, catalog: Catalog, fought: Fought) -> list[wire.RolledStrike]:
    return [_rolled(voice, catalog, blow) for blow in fought.result.blows]


def rolled_fight(voice: Voice, catalog: Catalog, fought: Fought, per_ud: float) -> wire.RolledFight:
    combat, pick = fought.result.combat, fought.event
    return wire.RolledFight(
        unit=combat.attacker.id,
        target=combat.defender.id,
        kind=combat.kind,
        event=UNSET if pick is None else combat_words.event(voice, catalog, pick, "event.rolled"),
        strikes=rolled_strikes(voice, catalog, fought),
        follow_up=follow_up(voice, fought, per_ud),
    )


def morale_test(voice: Voice, catalog: Catalog, test: MoraleTest) -> wire.MoraleTest:
    if test.rule == "combat.rally":
        result = "morale.rallies" if test.passed else "morale.stays"
    else:
        result = f"morale.{'holds' if test.passed else test.status}"
    return wire.MoraleTest(
        unit=test.unit.id,
        at_most=test.nerve.at_most,
        rolls=test.rolls,
        passed=test.passed,
        status=test.status,
        modifiers=[_modifier(voice, catalog, each) for each in test.nerve.modifiers],
        rule=test.rule,
        text=voice.say(
            "morale",
            unit=voice.name(test.unit.id),
            total=sum(test.rolls),
            at_most=test.nerve.at_most,
            result=voice.say(result),
        ),
    )


def follow_up(voice: Voice, fought: Fought, per_ud: float) -> wire.Run | UnsetType:
    unit, move = fought.result.pursuer, fought.pursuit
    if unit is None:
        return UNSET
    name, length = voice.name(unit.id), fought.result.follow_up
    run = wire.Run(unit=unit.id, distance_ud=length, rule="combat.follow_up", text="")
    if move is None:
        key = "follow_up.advance" if unit.is_ai else "follow_up.may"
        run.text = voice.say(key, unit=name, length=voice.length(length))
    else:
        run.to, run.distance_ud = place_of(move.end, per_ud), distance_of(move)
        run.text = voice.say("follow_up", unit=name, way=way_of(voice, move, None, []))
    return run


def flight(voice: Voice, unit: Unit, move: Move, per_ud: float) -> wire.Run:
    key = "flight" if math.fabs(move.end.x - move.start.x) < LEAST_LENGTH else "flight.veering"
    if unit.is_gone:
        key = "flight.cut_off" if move.kind == NONE else "flight.gone"
    return wire.Run(
        unit=unit.id,
        to=UNSET if unit.is_gone else place_of(move.end, per_ud),
        distance_ud=distance_of(move),
        gone=unit.is_gone,
        rule="base.flight",
        text=voice.say(
            key,
            unit=voice.name(unit.id),
            length=voice.length(move.distance),
            way=way_of(voice, move, None, []),
        ),
    )


def _odds(voice: Voice, catalog: Catalog, combat: Combat, strike: Strike) -> wire.StrikeOdds:
    chances, to_destroy = odds.chances(strike), odds.chance_to_destroy(strike)
    made, who = odds.chance_made(combat, strike), who_strikes(voice, strike)
    if made < 1.0:
        who = voice.say("odds.if_made", strike=who, chance=_percent(voice, made))
    return wire.StrikeOdds(
        **_needs(voice, catalog, strike),
        chances=chances,
        chance_made=made,
        chance_to_destroy=to_destroy,
        text=voice.say(
            "odds.destroy" if to_destroy else "odds",
            strike=who,
            dice=combat_words.dice(voice, strike),
            wound=_percent(voice, 1.0 - chances[0]),
            destroy=_percent(voice, to_destroy),
        ),
    )


def _rolled(voice: Voice, catalog: Catalog, blow: Blow) -> wire.RolledStrike:
    strike, wounds = blow.strike, blow.wounds
    rolls = voice.say("rolled.hit", faces=_faces(blow.hit_rolls), needed=strike.hit_on)
    if blow.rerolls:
        rolls += voice.say("rolled.again", faces=_faces(blow.rerolls))
    if blow.wound_rolls:
        rolls += voice.say("rolled.wound", faces=_faces(blow.wound_rolls), needed=strike.wound_on)
    if blow.ignored:
        rolls += voice.say("rolled.ignored", count=blow.ignored)
    result = voice.say(f"wounds.{min(wounds, 2)}", count=wounds)
    if blow.destroys:
        result = voice.say("rolled.destroys", wounds=result)
    elif blow.fells_officer:
        result = voice.say("rolled.officer", wounds=result)
    return wire.RolledStrike(
        **_needs(voice, catalog, strike),
        hit_rolls=blow.hit_rolls,
        rerolls=blow.rerolls,
        wound_rolls=blow.wound_rolls,
        wounds=wounds,
        destroyed=blow.destroys,
        morale=UNSET if blow.test is None else morale_test(voice, catalog, blow.test),
        text=voice.say("rolled", strike=who_strikes(voice, strike), rolls=rolls, result=result),
    )


def _needs(voice: Voice, catalog: Catalog, strike: Strike) -> dict[str, Any]:
    """The fields that a strike has with or without its dice."""
    return {
        "unit": strike.striker.unit.id,
        "target": strike.target.unit.id,
        "dice": strike.dice,
        "hit_on": strike.hit_on,
        "wound_on": strike.wound_on,
        "side": UNSET if strike.is_shot else edge_name(strike.side),
        "range": combat_words.range_name(strike.is_long) if strike.is_shot else UNSET,
        "modifiers": [_modifier(voice, catalog, each) for each in strike.modifiers()],
        "rule": "combat.shot" if strike.is_shot else "combat.melee",
    }


def who_strikes(voice: Voice, strike: Strike) -> str:
    unit, target = voice.name(strike.striker.unit.id), voice.name(strike.target.unit.id)
    if strike.is_shot:
        reach = voice.say(f"range.{combat_words.range_name(strike.is_long)}")
        return voice.say("strike.shot", unit=unit, target=target, range=reach)
    side = voice.say(f"side.{edge_name(strike.side)}")
    return voice.say("strike.melee", unit=unit, target=target, side=side)


def _modifier(voice: Voice, catalog: Catalog, modifier: Modifier) -> wire.CombatModifier:
    name = _source(voice, catalog, modifier)
    change = voice.say(
        f"change.{modifier.changes}", value=signed(modifier.value), count=modifier.value
    )
    key = "change.assumed" if _is_assumed(modifier) else "change"
    return wire.CombatModifier(
        name=name,
        unit=modifier.unit.id,
        changes=modifier.changes,
        value=modifier.value,
        rule=modifier.rule,
        text=voice.say(key, name=name, unit=voice.name(modifier.unit.id), change=change),
    )


def _is_assumed(modifier: Modifier) -> bool:
    """A number that this project has guessed, and that the player has not corrected."""
    if modifier.rule == "combat.trait" and not _is_preset(modifier):
        return False
    guess = GUESSES.get((modifier.name or modifier.rule, modifier.changes))
    return modifier.rule != "combat.event" and modifier.value == guess


def _is_preset(modifier: Modifier) -> bool:
    return modifier.name in (modifier.unit.card.traits or [])


def _source(voice: Voice, catalog: Catalog, modifier: Modifier) -> str:
    if modifier.rule == "combat.event":
        return combat_words.event_name(voice, catalog.events[modifier.name])
    if modifier.rule == "combat.trait":
        return voice.say(f"trait.{modifier.name}") if _is_preset(modifier) else plain(modifier.name)
    return voice.say(f"source.{modifier.name or modifier.rule}")


def _faces(faces: list[int]) -> str:
    return " ".join([str(face) for face in faces])


def _percent(voice: Voice, chance: float) -> str:
    """Never 0 or 100 for what is merely unlikely, or likely."""
    whole = int(chance * 100.0 + 0.5)
    return voice.say("percent", count=min(max(whole, 1), 99) if chance > 0.0 else 0)
