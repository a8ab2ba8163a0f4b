"""A whole turn with no positions: who acts, on whom by preference, and whom never to charge."""

from onus_solo.field.units import Unit
from onus_solo.geometry.box import FRONT, REAR, RIGHT
from onus_solo.solo import facts, logic
from onus_solo.solo.decisions import Entry, Melee, Reason
from onus_solo.solo.dice import Option, in_order
from onus_solo.solo.effects import apply_effects
from onus_solo.solo.game import Game
from onus_solo.solo.melee import order_melees
from onus_solo.solo.movement import wish
from onus_solo.solo.movement.activation import FORBIDDEN, NO_ORDER
from onus_solo.solo.movement.bans import excess_armor
from onus_solo.solo.movement.circumvent import may_ride
from onus_solo.solo.movement.falling_back import must_disengage
from onus_solo.solo.movement.slots import Slots
from onus_solo.solo.orders import choose_orders
from onus_solo.solo.shooting import Priorities
from onus_solo.solo.stance import roll_stance
from onus_solo.solo.stances import Stance, stance_of


class Briefing:
    def __init__(
        self, entries: list[Entry], waiting: list[tuple[Unit, Reason]], melees: list[Melee]
    ) -> None:
        self.entries = entries
        self.waiting = waiting
        self.melees = melees


def brief(game: Game) -> Briefing:
    choose_orders(game)
    roll = roll_stance(game)
    apply_effects(game)
    staff = Staff(game, stance_of(game, roll))
    slots = Slots(game.orders)
    options: list[Option[Entry]] = []
    waiting: list[tuple[Unit, Reason]] = []
    for unit in game.field.ai:
        entry = staff.entry(unit, slots.claim(unit, False) > 0)
        if isinstance(entry, Reason):
            waiting.append((unit, entry))
        elif not slots.claim(unit, _falls_back(entry)):
            waiting.append((unit, NO_ORDER))
        elif game.table.forbids(unit.id, ""):
            waiting.append((unit, FORBIDDEN))
        else:
            options.append(Option(entry, unit.id, (entry.urgency,)))
    entries = game.dice.ranked(options, "activation")
    _deal_cards(slots, entries)
    melees = _melees_left(game, entries)
    logic.note_briefing(game, any(entry.action == "shoot" for entry in entries))
    return Briefing(entries, waiting, melees)


def _falls_back(entry: Entry) -> bool:
    return entry.action in ("withdraw", "disengage")


def _deal_cards(slots: Slots, entries: list[Entry]) -> None:
    """Each entry's card, were every condition to hold; and the other card, where it suits too."""
    claims = [slots.claim(entry.unit, _falls_back(entry)) for entry in entries]
    booked = [slots.book(claim) for claim in claims]
    for entry, claim, is_booked in zip(entries, claims, booked, strict=True):
        cards = slots.cards_in(claim)
        if is_booked:
            slots.release(claim)
            card = slots.offers(claim)[0]
            slots.spend(card)
            cards = [card, *[other for other in cards if other is not card]]
        entry.orders = [card.order.id for card in cards]
        entry.is_sure_of_an_order = is_booked


def _melees_left(game: Game, entries: list[Entry]) -> list[Melee]:
    leaving = [e.unit for e in entries if e.action == "disengage" and e.is_sure_of_an_order]
    return [melee for melee in order_melees(game) if melee.unit not in leaving]


class Staff:
    """Writes each unit's entry, by the same precedence as the turn's wishes."""

    def __init__(self, game: Game, stance: Stance) -> None:
        self.game = game
        self.field = game.field
        self.stance = stance
        self.priorities = Priorities(game, stance)
        self.is_stalemate = logic.is_stalemate(game)
        self.may_be_under_fire = len(logic.enemy_shooters(game)) > 0
        self.is_last_stand = logic.is_last_stand(game)

    def entry(self, unit: Unit, may_attack: bool) -> Entry | Reason:
        """Or the reason why the unit has none."""
        if unit.is_fleeing:
            return Reason("move.fleeing")
        away = "disengage" if unit.is_engaged else "withdraw"
        if unit.has_general and self.stance.name == "going_backwards":
            return Entry(unit, "retreat", away, self.stance.reason, wish.RETREAT)
        if logic.saves_general(self.game, unit) and facts.may_be_in_danger(self.game):
            reason = Reason("logic.save_general", self.stance.reason.rule)
            if unit.is_engaged:
                return Entry(unit, "retreat", away, reason, wish.RETREAT)
            return self._if_menaced(unit, reason, wish.RETREAT)
        if unit.is_engaged:
            return self._in_melee(unit)
        if unit.is_worn and unit.is_unbroken and not self.is_last_stand:
            return self._if_menaced(unit, Reason("move.withdraw"), wish.WITHDRAW)
        if not may_attack and any(card.is_backwards_only for card in self.game.orders):
            reason = Reason("move.organized_withdrawal")
            return Entry(unit, "menaced", away, reason, wish.WITHDRAW)
        return self._under_the_stance(unit)

    def _in_melee(self, unit: Unit) -> Entry | Reason:
        if not must_disengage(self.field, unit):
            return Reason("move.engaged")
        if self.is_last_stand:
            return Reason("logic.last_stand", "move.disengage")
        return Entry(unit, "disengage", "disengage", Reason("move.disengage"), wish.DISENGAGE)

    def _if_menaced(self, unit: Unit, reason: Reason, urgency: int) -> Entry:
        entry = Entry(unit, "menaced", "withdraw", reason, urgency)
        unmenaced = self._under_the_stance(unit)
        if isinstance(unmenaced, Entry) and unmenaced.targets:
            entry.unmenaced = unmenaced
            entry.targets, entry.flank_only = unmenaced.targets, unmenaced.flank_only
            entry.forbidden = unmenaced.forbidden
        return entry

    def _under_the_stance(self, unit: Unit) -> Entry | Reason:
        stance = self.stance
        if unit.is_shooter or (unit.missile is not None and not unit.is_unbroken):
            return self._shoot(unit)
        if not unit.is_unbroken:
            return Reason("move.broken")
        if stance.name == "circumvent" and may_ride(unit):
            entry = self._charge(unit, "circumvent", self.field.player, wish.ENVELOP)
            entry.otherwise = "ride"
        else:
            entry = self._charge(unit, stance.name, stance.targets(unit), wish.ATTACK)
            if stance.name == "circumvent":
                entry.kind = "maintain_position"
            entry.otherwise = self._second_choice(entry)
        # Whom these two go for hangs on the ruler, not only on the list.
        may_find_one = stance.name in ("attack_close", "aim_general")
        if entry.targets or (may_find_one and len(entry.forbidden) < len(self.field.player)):
            return entry
        if unit.missile is not None:
            return self._shoot(unit)
        if stance.keeps_place:
            reason = Reason("charge.armor_ban") if stance.targets(unit) else stance.reason
            if not self.may_be_under_fire:
                return reason
            return Entry(
                unit,
                "answer_fire",
                "advance",
                Reason("logic.answer_fire", reason.rule),
                wish.ADVANCE,
            )
        entry.urgency = wish.ADVANCE
        if stance.advances:
            entry.kind, entry.action, entry.reason = (
                "keep_place",
                "advance",
                Reason("move.keep_line"),
            )
        else:
            entry.kind, entry.action = "screen", "screen"
        entry.otherwise = "stay"
        return entry

    def _second_choice(self, entry: Entry) -> str:
        if self.stance.advances:
            return "advance" if entry.targets else "keep_place"
        if self.stance.keeps_place:
            return "answer_fire" if self.may_be_under_fire else "hold"
        return "screen"

    def _charge(self, unit: Unit, kind: str, enemies: list[Unit], urgency: int) -> Entry:
        field = self.field
        entry = Entry(unit, kind, "charge", self.stance.reason, urgency)
        if kind == "attack_close" and self.stance.names_targets:
            entry.kind = "attack_close_to_general"
        if self.is_stalemate:
            entry.kind = "stalemate"
        else:
            entry.forbidden = [e for e in field.player if self._is_banned_all_round(unit, e)]
        forbidden = {enemy.id for enemy in entry.forbidden}
        options = [
            Option(enemy, enemy.id, self.stance.rank(unit, enemy, FRONT))
            for enemy in self._not_forbidden(unit, enemies)
            if enemy.id not in forbidden
        ]
        entry.targets = [option.item for option in in_order(options)]
        if not self.is_stalemate:
            entry.flank_only = [e for e in entry.targets if excess_armor(field, unit, e, FRONT) > 0]
        return entry

    def _shoot(self, unit: Unit) -> Entry:
        stance = self.stance
        kind = "shoot_standing" if stance.keeps_place else "shoot"
        if unit.is_shooter:
            entry = Entry(unit, kind, "shoot", Reason("move.shooters"), wish.SHOOT)
        else:
            entry = Entry(unit, kind, "shoot", Reason("move.javelins"), wish.ATTACK)
        own = stance.shoots_first(unit) if stance.name == "aim_general" else []
        options = [
            Option(
                enemy,
                enemy.id,
                (int(enemy not in own), *self.priorities.frailty(unit, enemy, False)),
            )
            for enemy in self._not_forbidden(unit, self.field.player)
            if not enemy.is_engaged
        ]
        entry.targets = self.game.dice.ranked(options, "shoot", unit.id)
        if unit.is_unbroken:
            entry.otherwise = self._without_a_shot(unit)
        return entry

    def _without_a_shot(self, unit: Unit) -> str:
        stance = self.stance
        if stance.name == "circumvent" and may_ride(unit):
            return "ride"
        if not stance.advances:
            return "answer_fire" if self.may_be_under_fire else "stay"
        if not unit.is_shooter:
            return "keep_place"
        return "last_stand" if logic.shooters_must_charge(self.game) else "into_range"

    def _is_banned_all_round(self, unit: Unit, enemy: Unit) -> bool:
        field = self.field
        return (
            min(excess_armor(field, unit, enemy, RIGHT), excess_armor(field, unit, enemy, REAR)) > 0
        )

    def _not_forbidden(self, unit: Unit, enemies: list[Unit]) -> list[Unit]:
        return [enemy for enemy in enemies if not self.game.table.forbids(unit.id, enemy.id)]
