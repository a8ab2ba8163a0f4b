"""What each unit still wants, given all that the player has said; and which of them get an order.

It is worked out afresh at each step. A want stands until an answer rules it out, so an order is
kept for an urgent one while its question is open, and goes to the next unit after a no.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Final

from onus_solo.booklet.bans import is_banned_all_round
from onus_solo.booklet.decisions import Reason
from onus_solo.booklet.fire import is_free_shooter
from onus_solo.booklet.intents import Intent, To, intents_of
from onus_solo.booklet.orders_left import NO_ORDER, OrdersLeft
from onus_solo.booklet.situation import Situation
from onus_solo.booklet.terms import is_shooter
from onus_solo.game.units import Unit
from onus_solo.guide.notes import Notes, OrderName
from onus_solo.guide.opening import has_bow_on_foot
from onus_solo.guide.targets import free_enemies, may_charge


class Phase(IntEnum):
    """When a want is asked about or carried out."""

    LEAVING = 0
    CHARGING = 1
    SIGHTING = 2  # who has a shot: after the charges have taken targets, and before others move
    MOVING = 3
    AIMING = 4
    STANDING = 5


@dataclass(frozen=True, slots=True)
class Way:
    """How an intent is carried out: an order, once the player has said yes to any `question`."""

    order: OrderName
    phase: Phase
    question: str = ""


WAYS: Final = {
    To.RETREAT: Way("retreat", Phase.LEAVING),
    To.DISENGAGE: Way("disengage", Phase.LEAVING),
    To.WITHDRAW: Way("withdraw", Phase.LEAVING),
    To.CHARGE: Way("charge", Phase.CHARGING, "target"),
    To.CIRCUMVENT: Way("ride", Phase.MOVING),
    To.ADVANCE: Way("advance", Phase.MOVING),
    To.GO: Way("go", Phase.MOVING),
    To.GUARD: Way("guard", Phase.MOVING, "can_guard"),
    To.ANSWER_FIRE: Way("close_in", Phase.MOVING, "under_fire"),
    To.SHOOT: Way("aim", Phase.AIMING, "can_shoot"),
    To.TAKE_COVER: Way("cover", Phase.AIMING, "exposed"),
    To.FACE: Way("face", Phase.STANDING, "outflanked"),
}
FLANKING: Final = Way("charge", Phase.CHARGING, "flank")
AGAINST_A_BAN: Final = Way("charge", Phase.CHARGING, "any")
MARCHING: Final = Way("march", Phase.MOVING)
LEAVING_RANGE: Final = Way("leave_range", Phase.MOVING, "under_fire")


@dataclass(slots=True)
class Want:
    unit: Unit
    intent: Intent
    way: Way
    suited: int

    @property
    def reason(self) -> Reason:
        return self.intent.cites(self.intent.reason)


class Wants:
    """`served` have an order kept for them. `all` has the others too, the most urgent first."""

    def __init__(self, situation: Situation, notes: Notes) -> None:
        self.situation = situation
        self.notes = notes
        self.orders = OrdersLeft(situation.turn.cards)
        self.waiting: dict[str, Reason] = {}
        self.have_acted = notes.have_acted()
        self._breaks_bans = False
        self._has_free_enemies = bool(free_enemies(situation))
        self._spend_the_given()
        self.all = self._wanted()
        if situation.logic.breaks_bans(self._can_anyone_fight):
            self._breaks_bans = True
            self.all = self._wanted()
        self.served = [want for want in self.all if self.orders.reserve(want.suited)]

    def is_open(self, want: Want) -> bool:
        """Whether its question is still to be answered."""
        question = want.way.question
        return bool(question) and self.notes.holds(question, want.unit.id) is None

    def phase_of(self, want: Want) -> Phase:
        is_sighting = want.way.order == "aim" and self.is_open(want)
        return Phase.SIGHTING if is_sighting else want.way.phase

    def may_attack(self, enemy: Unit) -> bool:
        """For all that the player has said of how far apart the armies are."""
        notes = self.notes
        return notes.are_near or (has_bow_on_foot(enemy) and notes.holds("bows") is not False)

    def take_order(self, want: Want) -> int:
        """Spends one, and gives its card's place among those played."""
        self.orders.release(want.suited)
        card = self.orders.free_cards(want.suited)[0]
        self.orders.spend(card)
        card.units.append(want.unit)
        return self.situation.turn.cards.index(card)

    def _spend_the_given(self) -> None:
        cards, by_id = self.situation.turn.cards, self.situation.position.by_id
        for given in self.notes.given:
            if given.card < len(cards) and cards[given.card].capacity > 0:
                self.orders.spend(cards[given.card])
                cards[given.card].units += [by_id[given.unit]] if given.unit in by_id else []

    def _can_anyone_fight(self) -> bool:
        attacks = ["charge", "aim"] if self.situation.logic.counts_on_shooting else ["charge"]
        made = [
            given.name for given in self.notes.given if not given.displaced.startswith("charge.")
        ]
        return any(name in attacks for name in made + [want.way.order for want in self.all])

    def _wanted(self) -> list[Want]:
        wants: list[Want] = []
        for unit in self.situation.position.ai:
            if unit.id not in self.have_acted and (want := self._want_of(unit)) is not None:
                wants.append(want)
        return sorted(wants, key=self._claim)

    def _claim(self, want: Want) -> tuple[int, bool, bool, int, str]:
        """Those that advanced lately wait for the others. Ids run along the line."""
        unit = want.unit
        went_lately = self.situation.ai.bonds.target_of(unit) is not None
        is_late = went_lately and want.intent.to is To.ADVANCE
        is_late = is_late or (
            want.way.order == "aim" and bool(self.notes.holds("farthest", unit.id))
        )
        return want.intent.urgency, want.way.order != "charge", is_late, len(unit.id), unit.id

    def _want_of(self, unit: Unit) -> Want | None:
        """Leaves in `waiting` what would be said of it, were the turn to end now."""
        self.waiting[unit.id] = NO_ORDER
        is_denied = False
        for intent in intents_of(self.situation, unit, self._is_menaced):
            if intent.ends:
                held_back = self._ban_on(unit) if intent.to is To.HOLD else None
                self.waiting[unit.id] = NO_ORDER if is_denied else held_back or intent.reason
                break
            for way in self._ways(unit, intent):
                if self._is_possible(unit, intent, way):
                    if suited := self.orders.suited(unit, intent.falls_back):
                        return Want(unit, intent, way, suited)
                    is_denied = is_denied or way.phase is not Phase.STANDING
        return None

    def _is_menaced(self, unit: Unit) -> bool:
        return self.notes.holds("menaced", unit.id) is True

    def _ban_on(self, unit: Unit) -> Reason | None:
        if self.notes.holds("outnumbered", unit.id):
            return Reason("charge.group_ban")
        position, targets = self.situation.position, self.situation.targets(unit)
        is_barred = all(is_banned_all_round(position, unit, enemy) for enemy in targets)
        return (
            Reason("charge.armor_ban") if targets and is_barred and not is_shooter(unit) else None
        )

    def _ways(self, unit: Unit, intent: Intent) -> list[Way]:
        to, way = intent.to, WAYS[intent.to]
        if to is To.CIRCUMVENT and not is_shooter(unit):
            return [FLANKING, way]
        if to is To.CHARGE and self._breaks_bans:
            return [way, AGAINST_A_BAN]
        if to is To.ADVANCE and not self.notes.are_near and self.situation.logic.keeps_formation:
            return [MARCHING]
        if to is To.ANSWER_FIRE and not (intent.may_advance and self._may_charge_a_bow(unit)):
            return [LEAVING_RANGE]
        return [way]

    def _may_charge_a_bow(self, unit: Unit) -> bool:
        position = self.situation.position
        bows = [enemy for enemy in position.player if is_free_shooter(enemy)]
        return is_shooter(unit) or any(not is_banned_all_round(position, unit, e) for e in bows)

    def _is_possible(self, unit: Unit, intent: Intent, way: Way) -> bool:
        notes, situation = self.notes, self.situation
        if notes.holds("cannot", way.order, unit.id) or notes.holds(way.question, unit.id) is False:
            return False
        if intent.to in (To.GUARD, To.RETREAT) and notes.holds("general_in_danger") is False:
            return False
        if way.order in ("charge", "aim") and notes.holds("can_attack", unit.id) is False:
            return False
        if way.order == "charge":
            return notes.are_near and any(may_charge(situation, notes, unit, way.question))
        if way.order == "aim":
            return (notes.are_near or has_bow_on_foot(unit)) and self._has_free_enemies
        if intent.to is To.GO:
            return situation.turn.allowance(unit) > 0.0
        if intent.to is To.ADVANCE:
            return situation.turn.allowance(unit) > 0.0 and self._has_somewhere_to_go(unit)
        if intent.to is To.ANSWER_FIRE:
            reach = situation.turn.allowance(unit) + (
                0.0 if unit.missile is None else unit.missile.long
            )
            return any(
                e.missile is not None and e.missile.long > reach and self.may_attack(e)
                for e in situation.logic.fire.shooters
            )
        if intent.to is To.TAKE_COVER and situation.stance_of(unit).advances:
            return False  # its advance is to a place behind the line
        return notes.are_near or intent.to not in (To.TAKE_COVER, To.FACE, To.GUARD)

    def _has_somewhere_to_go(self, unit: Unit) -> bool:
        """move.keep_line: with no target of its own, it goes with the others."""
        return len(self.situation.position.ai) > 1 or len(self.situation.targets(unit)) > 0
