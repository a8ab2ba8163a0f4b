"""The next step of a guided turn: the question that is open, or the order that is due."""

from onus_solo.booklet.bans import is_banned_all_round
from onus_solo.booklet.decisions import Reason, Why
from onus_solo.booklet.fire import SEVERAL
from onus_solo.booklet.intents import WITHDRAWING, To
from onus_solo.booklet.reasons import why_of_rule, why_too_armored
from onus_solo.booklet.terms import is_line_troops, is_low_on_life, is_shooter, is_worn
from onus_solo.game.morale import nerve_for_a_card
from onus_solo.game.sight import shooting_stride
from onus_solo.game.units import EDGES, Unit
from onus_solo.geometry.box import FRONT
from onus_solo.guide.prompts import (
    ANOTHER,
    CANNOT,
    DONE,
    NO,
    NONE,
    YES,
    Aside,
    Choice,
    Prompt,
    plain,
    which,
)
from onus_solo.guide.targets import charge_targets, free_enemies, named_shots, shots_at, sides_open
from onus_solo.guide.wants import Phase, Want, Wants

ATTACKS = ("charge", "aim")
MOST_NAMED = 3


class Steps:
    def __init__(self, wants: Wants) -> None:
        self.wants = wants
        self.notes = wants.notes
        self.situation = situation = wants.situation
        self.position = situation.position
        self.turn = situation.turn
        self.stance = situation.stance

    def next(self) -> Prompt | None:
        """None when the orders are complete."""
        if self.notes.is_measured:
            return self._rally()
        return self._first_question() or self._for_an_order() or self._after_the_moves()

    def due(self) -> list[Want]:
        """The served wants that come next, and are carried out in one way."""
        wants = self.wants
        # A question goes first, since its answer may add units to an order of the same phase.
        first = min(
            wants.served,
            key=lambda w: (wants.phase_of(w), w.way.phase != Phase.MOVING or not wants.is_open(w)),
        )
        if first.way.phase <= Phase.CHARGING:
            return [first]
        phase = wants.phase_of(first)
        return [w for w in wants.served if w.way == first.way and wants.phase_of(w) == phase]

    def _first_question(self) -> Prompt | None:
        """Those whose answers change what the units want."""
        if not self.wants.orders.any_left():
            return None
        unsure = [unit for unit in self.position.ai if self._may_be_menaced(unit)]
        if unsure:
            return self._bows() or which("menaced", WITHDRAWING, unsure)
        if self.stance.name == "attack_close" and (prompt := self._danger()):
            return prompt
        return self._menaces() or self._heavy_fire() or self._spare_shooter()

    def _bows(self) -> Prompt | None:
        """While the armies are apart, a no to this spares every question about being shot at."""
        if self.notes.are_near or self.notes.holds("bows") is not None:
            return None
        return Prompt("bows", Reason("table.fact"), plain(YES, NO))

    def _spare_shooter(self) -> Prompt | None:
        """With more shots than orders, the shooters nearest the enemy get them."""
        notes, served = self.notes, self.wants.served
        able = [
            want
            for want in self.wants.all
            if want.way.order == "aim"
            and is_shooter(want.unit)
            and notes.holds("can_shoot", want.unit.id)
            and not notes.holds("farthest", want.unit.id)
        ]
        if len({want in served for want in able}) < 2:
            return None
        return Prompt("farthest", able[0].reason, [Choice(w.unit.id, w.unit) for w in able])

    def _heavy_fire(self) -> Prompt | None:
        """logic.go_in: asked only where line troops would otherwise wait for an order, or run."""
        logic, wants = self.situation.logic, self.wants
        bows = [reach for _, reach in logic.fire.bows]
        is_possible = logic.is_on and len(bows) >= SEVERAL and not self.notes.began_in_melee
        if not is_possible or self.notes.holds("heavy_fire") is not None:
            return None
        troops = [want for want in wants.all if is_line_troops(want.unit)]
        has_shots = any(self.notes.holds("can_shoot", want.unit.id) for want in wants.served)
        if any(w.intent.to is To.WITHDRAW or (has_shots and w not in wants.served) for w in troops):
            return Prompt("heavy_fire", Reason("logic.go_in"), plain(YES, NO), reach=max(bows))
        return None

    def _may_be_menaced(self, unit: Unit) -> bool:
        if not is_worn(unit) or not unit.is_unbroken or unit.is_engaged:
            return False
        if unit.id in self.wants.have_acted or self.notes.holds("menaced", unit.id) is not None:
            return False
        return bool(self.wants.orders.suited(unit, True) and self._attackers())

    def _attackers(self) -> list[Unit]:
        """The enemies that could attack anybody next turn, for all that is known."""
        free = [enemy for enemy in free_enemies(self.situation) if enemy.is_unbroken]
        return [enemy for enemy in free if self.wants.may_attack(enemy)]

    def _danger(self) -> Prompt | None:
        general = self.position.ai_general
        if general is None or self.notes.holds("general_in_danger") is not None:
            return None
        prompt = Prompt("general_in_danger", self.stance.reason, plain(YES, NO), [general])
        prompt.variant = "weak" if is_low_on_life(general) else ""
        return prompt

    def _menaces(self) -> Prompt | None:
        is_open = self.stance.ruler_names == "menaces" and self.notes.heard("menaces") is None
        if not is_open or self.position.ai_general is None:
            return None
        prompt = which("menaces", self.stance.reason, self.position.player)
        prompt.units = [self.position.ai_general]
        return prompt

    def _for_an_order(self) -> Prompt | None:
        if not self.wants.served:
            return None
        due = self.due()
        first = due[0]
        if first.intent.to in (To.GUARD, To.RETREAT) and (prompt := self._danger()):
            return prompt
        if first.way.order in ATTACKS and (prompt := self._who_can_attack(first)):
            return prompt
        if first.way.order == "charge":
            prompt = self._charge(first)
        elif any(self.wants.is_open(want) for want in due):
            prompt = self._question(first)
        else:
            prompt = self._order(due)
        prompt.why = why_of_rule(self.turn, first.unit, first.reason) + prompt.why
        return prompt

    def _who_can_attack(self, first: Want) -> Prompt | None:
        """One look along the line, which spares a question for each unit that is out of reach."""
        unsure = [
            want
            for want in self.wants.all
            if want.way.order in ATTACKS and self.notes.holds("can_attack", want.unit.id) is None
        ]
        if first not in unsure or (len(unsure) == 1 and first.way.order == "charge"):
            return None
        choices = [Choice(want.unit.id, want.unit, self._reach(want)) for want in unsure]
        prompt = Prompt("can_attack", self.stance.reason, choices, many=True)
        kinds = {want.way.order for want in unsure}
        prompt.variant = kinds.pop() if len(kinds) == 1 else ""
        return prompt

    def _reach(self, want: Want) -> Aside | None:
        unit, length = want.unit, self._length(want)
        if want.way.order == "aim" or unit.missile is None or is_shooter(unit):
            return self._measure(want) if want.way.order == "aim" else Aside("charge", length)
        may_move = not self.situation.stance_of(unit).keeps_place
        stride = shooting_stride(self.position, unit, length) * may_move
        return Aside("charge.or_throw", length, stride + unit.missile.long)

    def _question(self, first: Want) -> Prompt:
        """Put once for all the units that it may come to concern."""
        name = first.way.question
        if name == "under_fire" and (prompt := self._bows()):
            return prompt
        asked = [w for w in self.wants.all if w.way.question == name and self.wants.is_open(w)]
        choices = [Choice(want.unit.id, want.unit, self._measure(want)) for want in asked]
        return Prompt(name, first.reason, choices, many=True)

    def _measure(self, want: Want) -> Aside | None:
        missile, length = want.unit.missile, self._length(want)
        if want.way.order == "aim" and missile is not None:
            moving = "range.behind" if self._keeps_behind(want) else "range.moving"
            return Aside(moving if length else "range", length, missile.long)
        return Aside("length", length) if want.way.order == "guard" else None

    def _keeps_behind(self, want: Want) -> bool:
        return want.way.order == "aim" and self.situation.avoids_exposure(want.unit)

    def _length(self, want: Want) -> float:
        """How far its order lets it go."""
        allowance, order = self.turn.allowance(want.unit), want.way.order
        if order == "aim":
            stride = shooting_stride(self.position, want.unit, allowance)
            # A worn unit would have to measure every enemy's reach before each step forward.
            is_wary = self.situation.logic.keeps_safe(want.unit)
            return stride if want.intent.may_advance and not is_wary else 0.0
        goes_back = want.intent.falls_back or order in ("cover", "leave_range")
        return allowance * self.position.numbers.reduced if goes_back else allowance

    def _order(self, due: list[Want]) -> Prompt:
        first, units = due[0], [want.unit for want in due]
        name, lengths = first.way.order, [self._length(want) for want in due]
        if self.notes.holds("some_cannot", name):
            return which("cannot", first.reason, units)
        prompt = Prompt(name, first.reason, plain(DONE, CANNOT), units, is_order=True)
        if name == "march":  # move.keep_line, move.with_the_foot
            prompt.length = min(lengths)
        elif name != "face":
            prompt.length = max(lengths)
            is_mixed = min(lengths) < prompt.length
            prompt.variant = "each" if is_mixed else ""
            if is_mixed:
                prompt.asides = {
                    u.id: Aside("length", n) for u, n in zip(units, lengths, strict=True)
                }
        for want, length in zip(due, lengths, strict=True):
            if length and self._keeps_behind(want):
                prompt.asides[want.unit.id] = Aside("behind", length)
        if name in ("advance", "go"):
            prompt.asides = {
                w.unit.id: self._heading(w, n) for w, n in zip(due, lengths, strict=True)
            }
            prompt.variant = ""
        return prompt

    def _heading(self, want: Want, length: float) -> Aside:
        unit, position = want.unit, self.position
        if want.way.order == "go":
            return Aside("place", length, place=self.situation.stance_of(unit).place)
        if is_shooter(unit) and self.situation.needs_screen(unit):
            return Aside("behind", length)
        targets = self.situation.targets(unit)
        if not self.situation.logic.may_break_bans:
            targets = [enemy for enemy in targets if not is_banned_all_round(position, unit, enemy)]
        others = [enemy for enemy in position.player if enemy not in targets]
        if not targets:
            return Aside("level", length)
        if not others:
            return Aside("nearest", length)
        if len(targets) <= max(len(others), MOST_NAMED):
            return Aside("towards", length, enemies=tuple(targets))
        return Aside("nearest.but", length, enemies=tuple(others))

    def _charge(self, want: Want) -> Prompt:
        unit, kind, notes = want.unit, want.way.question, self.notes
        choices = charge_targets(self.situation, notes, unit, kind)
        picked = notes.heard(kind, unit.id) or []
        target = next((choice.unit for choice in choices if choice.id in picked), None)
        if target is None:
            return self._pick_a_target(want, choices)
        has_company = any(e.is_unbroken and e is not target for e in self.position.player)
        if kind != "any" and has_company and not notes.holds("group", unit.id, target.id):
            prompt = Prompt("group", Reason("charge.group_ban"), plain(YES, NO), [unit], target)
            prompt.reach, prompt.variant = (
                self.situation.ai.rules.group_distance,
                self.situation.ai.rules.group,
            )
            return prompt
        if notes.holds("touches_another", unit.id):
            others = [enemy for enemy in self.position.player if enemy is not target]
            prompt = which("touches", Reason("base.charge"), others)
            prompt.units, prompt.target = [unit], target
            return prompt
        return self._order_a_charge(want, target)

    def _pick_a_target(self, want: Want, choices: list[Choice]) -> Prompt:
        unit, kind, position = want.unit, want.way.question, self.position
        prompt = Prompt(kind, want.reason, [*choices, Choice(NONE)], [unit])
        prompt.length = self._length(want)
        armored = (
            []
            if kind == "any"
            else [e for e in position.player if "front" not in sides_open(self.situation, unit, e)]
        )
        prompt.why = [why_too_armored(position, unit, enemy, FRONT) for enemy in armored]
        ranking = "ranked" if choices[0].rank else "nearest"
        charges_as = self.situation.stance_of(unit).charges_as
        if kind == "target" and charges_as in ("maintain_position", "attack_close_to_general"):
            ranking = charges_as
        prompt.variant = ranking
        if armored:  # charge.armor_ban holds for any enemy that it touches
            prompt.asides = {unit.id: Aside("clear_of", enemies=tuple(armored))}
        return prompt

    def _order_a_charge(self, want: Want, target: Unit) -> Prompt:
        kind, reason = want.way.question, want.reason
        sides = sides_open(self.situation, want.unit, target)
        if kind == "any":
            ban = "charge.group_ban" if "front" in sides else "charge.armor_ban"
            sides, reason = list(EDGES), Reason(self.situation.logic.attack_rule, ban)
        options = [f":{side}" for side in sides if kind != "flank" or side != "front"]
        options += [ANOTHER] if len(self.position.player) > 1 else []
        prompt = Prompt("charge", reason, plain(*options, CANNOT), [want.unit], target)
        prompt.is_order, prompt.length = True, self._length(want)
        prompt.why = [Why("guide.picked", target=target)]
        return prompt

    def _after_the_moves(self) -> Prompt | None:
        return self._rally() or self._flight() or self._shot()

    def _rally(self) -> Prompt | None:
        to_rally, numbers = self.notes.to_rally, self.position.numbers
        choices = [
            Choice(unit.id, unit, Aside("at_most", count=nerve.at_most))
            for unit in self.position.ai
            if unit.id in to_rally and not unit.is_unbroken
            for nerve in [nerve_for_a_card("combat.rally", numbers, unit, to_rally[unit.id])]
        ]
        return (
            Prompt("rally", Reason("combat.rally"), choices, is_order=True, many=True)
            if choices
            else None
        )

    def _flight(self) -> Prompt | None:
        ordered = self.wants.have_acted
        choices = [
            Choice(unit.id, unit, Aside("length", unit.move))
            for unit in self.position.ai
            if unit.is_fleeing and not (unit.id in ordered or self.notes.holds("ran", unit.id))
        ]
        return (
            Prompt("flee", Reason("move.fleeing"), choices, is_order=True, many=True)
            if choices
            else None
        )

    def _shot(self) -> Prompt | None:
        situation, notes, by_id = self.situation, self.notes, self.position.by_id
        for shot in notes.shots:
            if shot.unit in by_id and shot.target in by_id and by_id[shot.unit].missile is not None:
                situation.claims.shoot(by_id[shot.unit], by_id[shot.target], shot.is_long)
        free = free_enemies(situation)
        for given in notes.given:
            unit = by_id.get(given.unit)
            if given.name != "aim" or unit is None or notes.holds("shot", unit.id) is not None:
                continue
            if free and unit.missile is not None and not (unit.is_engaged or unit.is_fleeing):
                return self._closest() or self._pick_a_shot(
                    unit, unit.missile.short, unit.missile.long
                )
        return None

    def _closest(self) -> Prompt | None:
        general = self.position.ai_general
        if self.stance.ruler_names != "closest" or self.notes.heard("closest") or general is None:
            return None
        choices = [Choice(enemy.id, enemy) for enemy in self.position.player]
        return Prompt("closest", self.stance.reason, choices, [general])

    def _pick_a_shot(self, unit: Unit, short: float, long: float) -> Prompt:
        named = (
            []
            if self.notes.holds("named_shot", unit.id) is False
            else named_shots(self.situation, unit)
        )
        choices = named or shots_at(self.situation, unit, free_enemies(self.situation))
        name, reason = (
            ("named_shot", self.stance.reason) if named else ("shot", Reason("shoot.short_menace"))
        )
        prompt = Prompt(name, reason, [*choices, Choice(NONE)], [unit], is_order=True)
        prompt.length, prompt.reach = short, long
        prompt.variant = "" if self.stance.prize is None else "general"
        prompt.why = [Why(f"guide.{name}")]
        return prompt
