"""One combat that a client names: its odds, or its dice."""

import math
from typing import Final

from msgspec import UNSET, UnsetType

from onus_solo.booklet.decisions import EventPick
from onus_solo.booklet.fighting import event_extras, roll_combat
from onus_solo.booklet.melee import can_be_used, order_melees, pick_event
from onus_solo.booklet.overrides import Caveat
from onus_solo.engine.heaps import Heap
from onus_solo.engine.job import Job, turn_just_played
from onus_solo.errors import ImpossibleRequest
from onus_solo.game import combat, legality
from onus_solo.game.features import Footing
from onus_solo.game.gains import ATTACKER, MELEE, Source
from onus_solo.game.units import Unit
from onus_solo.geometry.gaps import gap
from onus_solo.messages import speaking
from onus_solo.model import requests, terrain
from onus_solo.model.answers import FightAnswer, OddsAnswer
from onus_solo.model.base import Role
from onus_solo.model.problems import Fault
from onus_solo.model.progress import CombatRow
from onus_solo.model.requests import EventRequest, Request
from onus_solo.model.traits import Bonuses
from onus_solo.wording import combat as combat_words
from onus_solo.wording import fights as fight_words
from onus_solo.wording import options as option_words
from onus_solo.wording.why import reasons

# How far a map that is kept by eye may be from the real table.
ROUGHLY_UD: Final = 1.0


def give_odds(request: EventRequest, *, most_work: int | None = None) -> OddsAnswer:
    """The exact odds of a melee or a shot. It draws no event, but counts `combat.event`."""
    job = Job(request, turn_just_played(request), most_work)
    fought = _combat(job, request.combat, _picked_already(job, request.combat))
    warn_if_out_of_reach(job, request.combat)
    strikes = fight_words.strike_odds(job.voice, job.ai.deck.catalog, fought)
    return job.finish(OddsAnswer(strikes=strikes, at_once=fought.at_once))


def roll_fight(request: EventRequest, *, most_work: int | None = None) -> FightAnswer:
    """A melee or a shot, with the AI's event, rolled and marked on the board."""
    job = Job(request, turn_just_played(request), most_work)
    ai, voice, asked, catalog = job.ai, job.voice, request.combat, job.ai.deck.catalog
    pick = _picked_already(job, asked)
    fought = _combat(job, asked, pick)  # so that one which cannot be fought asks for no card
    warn_if_out_of_reach(job, asked)
    with job.asking():
        if pick is None and fought.strikes and request.events == "now":
            unit, enemy = job.position.by_id[asked.unit], job.position.by_id[asked.enemy]
            pick = pick_event(ai, unit, enemy, asked.role, asked.kind)
            fought = _combat(job, asked, pick)
        rolled = roll_combat(ai, fought, pick)
    answer = FightAnswer(
        event=UNSET if pick is None else combat_words.event(voice, catalog, pick, "event.rolled"),
        strikes=fight_words.rolled_strikes(voice, catalog, rolled),
        follow_up=fight_words.follow_up(voice, rolled, request.board.per_ud),
        board=job.board_afterwards(),
        state=ai.state(request.state.turn),
    )
    return job.finish(answer)


def warn_if_out_of_reach(job: Job, asked: requests.Combat) -> None:
    """The player's word outranks the positions, but one that is far from them is likely a slip."""
    unit, enemy = job.position.by_id[asked.unit], job.position.by_id[asked.enemy]
    attacker, defender = (unit, enemy) if asked.role == ATTACKER else (enemy, unit)
    voice, missile = job.voice, attacker.missile
    apart = gap(unit.box, enemy.box) if unit.card.at and enemy.card.at else 0.0
    if asked.kind == MELEE:
        code, reach = "melee_apart", 0.0
    elif missile is not None:
        code, reach = "shot_out_of_range", missile.long
    else:
        code, reach = "no_missile", -math.inf
    if apart > reach + ROUGHLY_UD:
        values = {
            "unit": voice.name(attacker.id),
            "other": voice.name(defender.id),
            "length": voice.length(apart),
            "limit": voice.length(max(reach, 0.0)),
        }
        job.ai.overrides.caveats.append(Caveat(code, "#/combat", values))


def melees_for(request: Request, role: Role) -> list[requests.Combat]:
    """Those on the board, in the AI's order. A heap has none that could be fought."""
    try:
        melees = order_melees(Job(request, turn_just_played(request), None).ai)
    except Heap:
        return []
    return [requests.Combat(unit=each.unit.id, enemy=each.enemy.id, role=role) for each in melees]


def combat_rows(request: Request, combats: list[requests.Combat]) -> list[CombatRow]:
    """Each with its dice; or `off`, and why. Both of its units must be on the board."""
    job = Job(request, turn_just_played(request), None)
    melees = {(each.unit.id, each.enemy.id): each for each in order_melees(job.ai)}
    rows = [_row(job, asked) for asked in combats]
    for row in rows:
        asked = row.combat
        if asked.kind == MELEE and (melee := melees.get((asked.unit, asked.enemy))):
            row.why = reasons(job.voice, melee.why)
    return rows


def _row(job: Job, asked: requests.Combat) -> CombatRow:
    voice, by_id = job.voice, job.position.by_id
    sides = [asked.unit, asked.enemy] if asked.role == ATTACKER else [asked.enemy, asked.unit]
    attacker, defender = map(voice.name, sides)
    row = CombatRow(
        combat=asked,
        status="off",
        rule="melee.order" if asked.kind == MELEE else "base.shot",
        text=voice.say(f"guide.combat.{asked.kind}", attacker=attacker, defender=defender),
    )
    bars = [("gone", unit) for unit in sides if unit not in by_id]
    if not bars:
        bars += [("fleeing", unit) for unit in sides[:1] if by_id[unit].is_fleeing]
        bars += [("engaged", u) for u in sides if asked.kind != MELEE and by_id[u].is_engaged]
    if bars:
        row.result = [voice.say(f"guide.combat.{bars[0][0]}", unit=voice.name(bars[0][1]))]
        return row
    try:
        fought = _combat(job, asked, _picked_already(job, asked))
    except ImpossibleRequest as refusal:
        row.result = [str(refusal)]
        return row
    row.status, row.strikes = "open", fight_words.strike_odds(voice, job.ai.deck.catalog, fought)
    return row


def _picked_already(job: Job, asked: requests.Combat) -> EventPick | None:
    if asked.event is UNSET:
        return None
    unit, enemy = job.position.by_id[asked.unit], job.position.by_id[asked.enemy]
    if not can_be_used(
        job.ai.deck.catalog.events[asked.event], unit, enemy, asked.role, asked.kind
    ):
        job.ai.overrides.caveats.append(Caveat("event_out_of_place", "#/combat/event", {}))
    return EventPick([], asked.event)


def _combat(job: Job, asked: requests.Combat, pick: EventPick | None) -> combat.Combat:
    by_id = job.position.by_id
    sides = [
        (by_id[asked.unit], _given(asked.unit_bonuses), _footing(asked.unit_footing)),
        (by_id[asked.enemy], _given(asked.enemy_bonuses), _footing(asked.enemy_footing)),
    ]
    first, second = sides if asked.role == ATTACKER else sides[::-1]
    (attacker, own, own_footing), (defender, theirs, their_footing) = first, second
    event = event_extras(job.ai, pick, asked.role)
    extras = combat.Extras(event.attacker + own, event.defender + theirs)
    extras.attackers_footing, extras.defenders_footing = own_footing, their_footing
    try:
        if asked.kind == MELEE:
            return _melee(job, asked, attacker, defender, extras)
        return _shot(job, asked, attacker, defender, extras)
    except legality.Illegal as illegal:
        detail = option_words.refusal(job.voice, attacker, illegal)
        fault = Fault(pointer="#/combat", detail=detail, rule=illegal.rule)
        with speaking(job.voice.lang):
            raise ImpossibleRequest([fault]) from None


def _given(bonuses: Bonuses | UnsetType) -> list[Source]:
    return [] if bonuses is UNSET else [Source("combat.table", "", bonuses)]


def _footing(said: terrain.Footing | UnsetType) -> Footing | None:
    return None if said is UNSET else Footing(said.cover, said.high_ground)


def _melee(
    job: Job, asked: requests.Combat, unit: Unit, enemy: Unit, extras: combat.Extras
) -> combat.Combat:
    after_charge = unit.charged == enemy.id if asked.after_charge is UNSET else asked.after_charge
    contact = legality.check_melee(job.position, unit, enemy)
    return combat.melee(job.position, unit, contact, extras, after_charge)


def _shot(
    job: Job, asked: requests.Combat, unit: Unit, target: Unit, extras: combat.Extras
) -> combat.Combat:
    missile = legality.check_missile(unit)
    if asked.range is UNSET:
        is_long = legality.check_shot(job.position, unit, target)
    else:
        is_long = asked.range == "long"
    return combat.shot(job.position, unit, missile, target, is_long, extras)
