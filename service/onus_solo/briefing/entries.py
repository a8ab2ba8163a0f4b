"""A unit's intents as an entry: the first that a card can serve, and what comes otherwise."""

from onus_solo.booklet.bans import excess_armor, is_banned_all_round
from onus_solo.booklet.decisions import Reason, Why
from onus_solo.booklet.dice import Option, in_order
from onus_solo.booklet.intents import Intent, To, Urgency, intents_of, under_the_stance
from onus_solo.booklet.orders_left import NO_ORDER, OrdersLeft
from onus_solo.booklet.situation import Situation
from onus_solo.booklet.terms import is_shooter
from onus_solo.game.places import Destination
from onus_solo.game.units import Unit
from onus_solo.geometry.box import FRONT


class Entry:
    """One line of a briefing. `kind` names its wording; `otherwise`, that of each later choice."""

    def __init__(self, unit: Unit, kind: str, action: str, intent: Intent) -> None:
        self.unit = unit
        self.kind = kind
        self.action = action
        self.reason = intent.reason
        self.urgency: Urgency = intent.urgency
        self.falls_back = intent.falls_back
        self.otherwise: list[str] = []
        self.unmenaced: Entry | None = None  # what a worn unit does if nothing menaces it
        self.orders: list[str] = []
        self.is_sure_of_an_order = False
        self.stands_fast = False
        self.place: Destination | None = None  # that it makes for, first or otherwise
        self.targets: list[Unit] = []
        self.ranks: dict[str, tuple[int, ...]] = {}  # of a charge's targets, by id
        self.flank_only: list[Unit] = []
        self.forbidden: list[Unit] = []
        self.why: list[Why] = []

    def tiers(self) -> list[list[Unit]]:
        """Its targets, best first, with those together between which the ruler decides."""
        tiers: list[list[Unit]] = []
        for enemy in self.targets:
            if tiers and self.ranks and self.ranks[enemy.id] == self.ranks[tiers[-1][0].id]:
                tiers[-1].append(enemy)
            else:
                tiers.append([enemy])
        return tiers


class EntryWriter:
    def __init__(self, situation: Situation, orders: OrdersLeft, unit: Unit) -> None:
        self.situation = situation
        self.stance = situation.stance_of(unit)
        self.orders = orders
        self.unit = unit
        self.forbidden: list[Unit] = []

    def entry(self) -> Entry | Reason:
        """Or the reason why the unit has none."""
        # A worn unit that is not kept safe does the same whether it is menaced or not.
        intents = intents_of(self.situation, self.unit, self.situation.logic.keeps_safe)
        return self._entry(list(intents))

    def _entry(self, intents: list[Intent]) -> Entry | Reason:
        wanted = [intent for intent in intents[:-1] if self._has_a_target(intent)]
        served = [intent for intent in wanted if self.orders.suited(self.unit, intent.falls_back)]
        reason = intents[-1].reason
        if self.forbidden and self.stance.targets(self.unit):
            reason = Reason("charge.armor_ban")
        if not served:
            return NO_ORDER if any(intent.to is not To.FACE for intent in wanted) else reason
        first = served[0]
        entry = self._doing(first, reason)
        entry.place, entry.stands_fast = self.stance.place, self.stance.stands_fast
        if first.to is To.CIRCUMVENT and not is_shooter(self.unit):
            entry.otherwise = self._clauses(served)  # with no charge to make, it rides
        elif entry.kind == "menaced" and first.reason.rule != "move.organized_withdrawal":
            self._add_the_unmenaced(entry)
        else:
            entry.otherwise = self._clauses(served[1:])
        return entry

    def _has_a_target(self, intent: Intent) -> bool:
        """False for a charge that no ruler could allow, and for a shot that is forbidden."""
        if intent.to is To.SHOOT:
            return not self.situation.ai.overrides.forbids_shooting(self.unit.id)
        if (intent.to is not To.CHARGE and intent.to is not To.CIRCUMVENT) or is_shooter(self.unit):
            return True
        position = self.situation.position
        enemies = position.player
        if not self.situation.logic.may_break_bans:
            self.forbidden = [e for e in enemies if is_banned_all_round(position, self.unit, e)]
        if self.stance.ruler_finds_targets and len(self.forbidden) < len(enemies):
            return True
        return len(self._permitted(intent)) > 0

    def _doing(self, intent: Intent, held_back: Reason) -> Entry:
        unit, to = self.unit, intent.to
        if intent.falls_back:
            return self._falling_back(intent)
        if to is To.SHOOT:
            return self._shooting(intent)
        if to is To.CHARGE or to is To.CIRCUMVENT:
            return self._charging(intent)
        if to is To.ANSWER_FIRE:
            entry = Entry(unit, "answer_fire", "advance", intent)
            if not intent.may_advance:
                entry.kind, entry.action = "leave_range", "withdraw"
            entry.reason = Reason(intent.reason.rule, held_back.rule)
            return entry
        if to is To.FACE:
            entry = Entry(unit, "face", "face", intent)
        elif to is To.GO:
            entry = Entry(unit, "go", "advance", intent)
        elif to is To.GUARD:
            entry = Entry(unit, "screen", "screen", intent)
        elif unit.is_unbroken:
            entry = Entry(unit, "keep_place", "advance", intent)
            entry.reason = Reason("move.keep_line")
        else:
            entry = Entry(unit, "come_forward", "advance", intent)
        entry.forbidden = self.forbidden
        return entry

    def _falling_back(self, intent: Intent) -> Entry:
        unit = self.unit
        action = "disengage" if unit.is_engaged else "withdraw"
        if intent.to is To.DISENGAGE:
            return Entry(unit, "disengage", action, intent)
        is_sure = intent.to is To.RETREAT and (
            unit.is_engaged or self.situation.stance.general_retreats
        )
        return Entry(unit, "retreat" if is_sure else "menaced", action, intent)

    def _add_the_unmenaced(self, entry: Entry) -> None:
        unmenaced = self._entry(under_the_stance(self.situation, self.unit))
        if isinstance(unmenaced, Reason) or unmenaced.falls_back:
            entry.otherwise = ["stay"]
            return
        entry.unmenaced = unmenaced
        if unmenaced.targets:
            entry.targets, entry.flank_only = unmenaced.targets, unmenaced.flank_only
            entry.forbidden = unmenaced.forbidden

    def _charging(self, intent: Intent) -> Entry:
        unit, position = self.unit, self.situation.position
        kind = "circumvent" if intent.to is To.CIRCUMVENT else self.stance.charges_as
        entry = Entry(unit, kind, "charge", intent)
        options = [
            Option(enemy, enemy.id, self.stance.rank(unit, enemy, FRONT))
            for enemy in self._permitted(intent)
        ]
        entry.targets = [option.item for option in in_order(options)]
        entry.ranks = {option.name: option.key for option in options}
        entry.forbidden = self.forbidden
        if self.situation.logic.may_break_bans:
            entry.kind = "stalemate"
        else:
            entry.flank_only = [
                enemy for enemy in entry.targets if excess_armor(position, unit, enemy, FRONT) > 0
            ]
        return entry

    def _shooting(self, intent: Intent) -> Entry:
        unit, priorities = self.unit, self.situation.priorities
        entry = Entry(unit, "shoot" if intent.may_advance else "shoot_standing", "shoot", intent)
        own = {enemy.id for tier in self.situation.stance.shoots_first(unit) for enemy in tier}
        options = [
            Option(e, e.id, (int(e.id not in own), *priorities.frailty(unit, e, False)))
            for e in self.situation.position.player
            if not e.is_engaged and not self.situation.ai.overrides.forbids_shot(unit.id, e.id)
        ]
        # The same die settles a tie for every shooter, so that the player has few lists to read.
        entry.targets = self.situation.ai.dice.ranked(options, "shoot")
        return entry

    def _clauses(self, intents: list[Intent]) -> list[str]:
        """Up to the first that leaves the unit something to do in any case."""
        clauses: list[str] = []
        for intent in intents:
            to = intent.to
            if to is To.ADVANCE:
                return self._ending_in_an_advance(clauses)
            if to is To.ANSWER_FIRE:
                return [*clauses, "answer_fire" if intent.may_advance else "leave_range"]
            if to is To.FACE:
                return [*clauses, "hold"]
            clause = self._clause(intent)
            if clause and clause not in clauses:
                clauses.append(clause)
        return [*clauses, "stay"]

    def _clause(self, intent: Intent) -> str:
        to = intent.to
        if to is To.SHOOT:
            return "shoot" if is_shooter(self.unit) else "javelins"
        if to is To.CIRCUMVENT:
            return "ride"
        if to is To.CHARGE:
            return "charge"
        if to is To.GO:
            return "go"
        if to is To.TAKE_COVER:
            return "take_cover"
        if to is To.GUARD:
            return "screen"
        return "fall_back" if intent.reason.rule == "move.organized_withdrawal" else ""

    def _ending_in_an_advance(self, clauses: list[str]) -> list[str]:
        unit = self.unit
        if not unit.is_unbroken:
            return [*clauses, "come_forward"]
        if is_shooter(unit):  # these two phrases take in the charge and the cover
            return ["last_stand" if "charge" in clauses else "into_range"]
        has_target = len(self._permitted_of(self.situation.targets(unit))) > 0
        return [*clauses, "advance" if has_target else "keep_place"]

    def _permitted(self, intent: Intent) -> list[Unit]:
        situation = self.situation
        rides = intent.to is To.CIRCUMVENT
        if rides:
            enemies = situation.position.player
            return self._permitted_of(situation.ai.bonds.without_those_left(self.unit, enemies))
        return self._permitted_of(situation.targets(self.unit))

    def _permitted_of(self, enemies: list[Unit]) -> list[Unit]:
        forbidden = {enemy.id for enemy in self.forbidden}
        return [enemy for enemy in self._not_ruled_out(enemies) if enemy.id not in forbidden]

    def _not_ruled_out(self, enemies: list[Unit]) -> list[Unit]:
        overrides = self.situation.ai.overrides
        return [enemy for enemy in enemies if not overrides.forbids(self.unit.id, enemy.id)]
