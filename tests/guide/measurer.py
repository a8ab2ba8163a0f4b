"""A player with a ruler, who answers a guided turn's steps on a table that the service can't see.

Each reply is what the step's own words ask for. The arena's referee, which shares no code with the
rules, judges every order that is carried out.
"""

from collections import Counter
from dataclasses import dataclass, field

from msgspec import UNSET
from msgspec.structs import asdict, replace

from onus_solo import InputNeeded, engine
from onus_solo.arena.layout import Layout
from onus_solo.arena.referee import cards
from onus_solo.arena.referee.moves import Motion, ban_fouls, move_fouls
from onus_solo.arena.referee.turn import LIFTED_BY
from onus_solo.booklet.bans import groups
from onus_solo.booklet.decisions import StanceRoll
from onus_solo.booklet.fire import Fire
from onus_solo.booklet.stances import AimGeneral
from onus_solo.booklet.terms import is_in_danger
from onus_solo.catalog.cards import catalog_for
from onus_solo.engine.job import Job
from onus_solo.game import legality, menace
from onus_solo.game.boards import board_of, place_of, position_of
from onus_solo.game.charges import Charges
from onus_solo.game.effects import apply_effect
from onus_solo.game.flight import flee
from onus_solo.game.moves import NO_LINES, Mover, turned
from onus_solo.game.nearby import by_distance
from onus_solo.game.options import move_towards
from onus_solo.game.sight import FiringMoves, can_shoot, is_long_range
from onus_solo.game.units import edge_name
from onus_solo.geometry.box import FRONT
from onus_solo.geometry.gaps import gap, is_within
from onus_solo.guide.opening import near_distance
from onus_solo.model.board import Engagement
from onus_solo.model.guide import GuideRequest, StepReply
from onus_solo.model.requests import Fact
from onus_solo.planner.charging import is_safe
from onus_solo.planner.shooters import is_exposed_to

BACKWARDS = ("retreat", "disengage", "withdraw", "cover", "leave_range")
VEERS = (0, 30, -30, 60, -60, 90, -90)


def without_a_map(board, rules):
    position = position_of(board, rules)

    def told(card):
        unit = position.by_id.get(card.id)
        contacts = unit.contacts if unit else []
        engaged = [Engagement(unit=c.enemy.id, side=edge_name(c.side)) for c in contacts]
        return replace(card, at=UNSET, engaged_with=engaged)

    return replace(board, units=[told(card) for card in board.units])


@dataclass
class Played:
    taps: int = 1  # the one that starts the turn
    is_near: bool = True
    is_under_fire: bool = False
    steps: list = field(default_factory=list)
    fouls: list = field(default_factory=list)
    answer: object = None

    @property
    def is_in_contact(self):
        """The armies are near, or one has the other under fire."""
        return self.is_near or self.is_under_fire or bool(self.attacks)

    @property
    def attacks(self):
        so_far = self.answer.so_far
        charges = [("charge", g.unit, g.target) for g in so_far.given if g.action == "charge"]
        return charges + [("shot", shot.unit, shot.target) for shot in so_far.shots]


class Measurer:
    def __init__(self, request):
        self.request = request
        self.position = position_of(request.board, request.rules)
        self.played = Played()
        self.bonus = 0.0
        self.spots = {}
        self.admitted = set()
        self.standing = set()
        self.behind = set()

    def play(self):
        board = without_a_map(self.request.board, self.request.rules)
        asked = GuideRequest(**asdict(self.request) | {"board": board, "resolve": UNSET})
        answer = self._open(asked)
        while answer.step:
            step = answer.step
            self.played.steps.append(step)
            chosen = self.reply(step)
            # "None", "All" and a lone unit take one tap. Else each is ticked, and then sent.
            is_ticked = step.many and 0 < len(chosen) < len(step.options)
            self.played.taps += 1 + len(chosen) * is_ticked
            reply = StepReply(step=step.id, choose=chosen)
            asked = replace(
                asked, board=answer.board, state=answer.state, notes=answer.notes, reply=reply
            )
            answer = engine.guide_turn(asked)
        self.played.answer = answer
        self._check_the_cards(answer.so_far.given)
        return self.played

    def _open(self, asked):
        facts = []
        while True:
            try:
                answer = engine.guide_turn(replace(asked, table=replace(asked.table, facts=facts)))
                break
            except InputNeeded as question:
                need = question.need
                value = self.fact(need.name, need.options)
                facts.append(Fact(name=need.name, value=value))
                is_ticked = need.reply == "units" and 0 < len(value) < len(need.options)
                self.played.taps += 1 + (len(value) if is_ticked else 0)
        self.orders, self.stance = answer.orders, answer.stance.name
        for card in answer.board.units:  # the service has rolled the cards' morale tests
            if unit := self.position.by_id.get(card.id):
                unit.is_unbroken, unit.is_fleeing = (
                    card.status == "steady",
                    card.status == "fleeing",
                )
        self.before = Layout(self.request.board, self.request.rules)
        for effect in (effect for order in answer.orders for effect in order.effects):
            self.bonus += self.request.rules.forced_march_bonus * (effect.kind == "forced_march")
            apply_effect(self.position, effect)
        return answer

    def fact(self, name, options):
        position, job = self.position, Job(self.request, self.request.state.turn, None)
        facts, units = job.ai.facts, [job.position.by_id.get(each) for each in options]
        if name == "armies_near":
            nearest = min(position.distance_to_enemy(unit) for unit in position.ai)
            self.played.is_near = nearest <= near_distance(position)
            return self.played.is_near
        if name == "can_circumvent":
            riders = [
                u for u in job.position.ai if u.is_mounted and u.is_unbroken and not u.is_engaged
            ]
            return job.rider_test()(riders) is not None
        if name in ("general_in_danger", "cavalry_advantage"):
            return getattr(facts, name)()
        found = {
            "menaced_units": facts.worn_and_menaced,
            "stampede_units": facts.stampede_units,
            "units_near_general": lambda: facts.near_general(job.position.ai_general, units),
        }[name]()
        return [unit.id for unit in found if unit in units]

    def reply(self, step):
        by_id = self.position.by_id
        units = [by_id[each.unit] for each in step.units]
        if step.name in ("can_attack", "can_shoot"):
            self.standing |= {each.id for each in step.options if self._may_not_move(each.note)}
            self.behind |= {each.id for each in step.options if "behind" in each.note}
        if step.many:
            holds = getattr(self, f"is_{step.name}")
            return [each.id for each in step.options if holds(by_id[each.id], *units)]
        if step.name in ("target", "flank", "any"):
            return [self.pick_a_target(step, *units)]
        if step.name in ("shot", "named_shot"):
            return [self.pick_a_shot(step, *units)]
        if step.kind == "question" or step.name == "charge":
            return [getattr(self, step.name)(step, *units)]
        self.stuck = [unit for unit in units if not self.move(step, unit, units, dry=True)]
        if self.stuck and (step.name in BACKWARDS or len(self.stuck) == len(units)):
            return [":cannot"]
        for unit in sorted(units, key=self.position.distance_to_enemy):
            self.move(step, unit, units)
        return [":done"]

    def _may_not_move(self, note):
        if "throw" in note:
            return self.stance in ("maintain_position", "circumvent")
        return "range" in note and "moving" not in note

    def mover(self, unit):
        return Mover(self.position, unit, unit.move + self.bonus, NO_LINES)

    # Which of these…?

    def is_menaced(self, unit):
        return menace.is_menaced(self.position, unit)

    def is_menaces(self, enemy, general):
        return menace.is_menace(self.position, enemy, general)

    def is_can_attack(self, unit):
        note = next(each.note for each in self.played.steps[-1].options if each.id == unit.id)
        charges = "charge" in note and any(
            self._charges(unit, e).take() for e in self.position.player
        )
        return charges or (("range" in note or "throw" in note) and self.is_can_shoot(unit))

    def is_can_shoot(self, unit):
        return self._aim(unit) is not None

    def is_can_guard(self, unit):
        general = self.position.ai_general
        return is_within(unit.box, general.box, unit.move) and not general.is_engaged

    def is_under_fire(self, unit):
        reach = unit.move + (unit.missile.long if unit.missile else 0)
        return not unit.is_engaged and any(
            enemy.missile
            and not enemy.is_engaged
            and gap(unit.box, enemy.box) > reach
            and can_shoot(self.position, enemy, unit, unit.box)
            for enemy in self.position.player
        )

    def is_exposed(self, unit, box=None):
        box = box or unit.box
        return is_exposed_to(self.position, unit, box, menace.chargers_at(self.position, unit, box))

    def is_outflanked(self, unit):
        nearest = by_distance(unit.box, menace.menaces(self.position, unit))[:1]
        return any(unit.side_facing(enemy) != FRONT for enemy in nearest)

    def is_cannot(self, unit):
        return unit in self.stuck

    def is_touches(self, enemy, unit):
        return enemy in self.position.enemies_touching(unit, self.spots[unit.id][0].end)

    def is_flee(self, unit):
        flee(self.position, unit)
        return unit.is_gone

    # One of these

    def general_in_danger(self, step, general):
        return ":yes" if is_in_danger(self.position, general) else ":no"

    def heavy_fire(self, step):
        fire = Fire(position_of(self.request.board, self.request.rules))
        return ":yes" if fire.is_joined else ":no"

    def bows(self, step):
        position = self.position
        self.played.is_under_fire = any(menace.is_menaced(position, unit) for unit in position.ai)
        return ":yes" if self.played.is_under_fire else ":no"

    def farthest(self, step):
        units = [self.position.by_id[option.unit] for option in step.options]
        return max(units, key=self.position.distance_to_enemy).id

    def closest(self, step, general):
        return min(self.position.player, key=lambda enemy: gap(general.box, enemy.box)).id

    def group(self, step, unit):
        target = self.position.by_id[step.target]
        for move in self.spots[unit.id]:
            theirs, ours = groups(self.position, unit, target, unit.box, move.end)
            if theirs <= ours:
                self.spots[unit.id] = [move]
                return ":yes"
        return ":no"

    def _charges(self, unit, enemy):
        return Charges(self.mover(unit), enemy, enemy.box)

    def _is_in_the_way(self, unit, enemy):
        roll = StanceRoll("aim_general", [6], [])
        return enemy in AimGeneral(self.position, roll, self.position.player_general).targets(unit)

    def pick_a_target(self, step, unit):
        position, found = self.position, []
        barred = step.units[0].note or ""
        for option in step.options[:-1]:
            enemy, note = position.by_id[option.unit], option.note or ""
            charges = self._charges(unit, enemy)
            side = edge_name(charges.side)
            if ("flank" in note or "rear" in note) and side not in note:
                continue
            if "in the way" in note and not self._is_in_the_way(unit, enemy):
                continue
            spots = [
                move
                for move in iter(charges.take, None)
                if not any(
                    other is not enemy and other.card.name in barred
                    for other in position.enemies_touching(unit, move.end)
                )
                and (step.name != "flank" or self._is_safe(unit, enemy, move, side))
            ]
            if not spots:
                continue
            measured_from = position.ai_general if "General?" in step.text else unit
            is_late = "flank or rear comes first" in step.text and side == "front"
            found.append(
                ((option.rank or 0, is_late, gap(measured_from.box, enemy.box)), option.id, spots)
            )
        if not found:
            return ":none"
        _, target, self.spots[unit.id] = min(found, key=lambda each: each[:2])
        return target

    def _is_safe(self, unit, enemy, move, side):
        return side != "front" and is_safe(self.position, unit, move.end, enemy)

    def charge(self, step, unit):
        target, move = self.position.by_id[step.target], self.spots[unit.id][0]
        if len(self.position.enemies_touching(unit, move.end)) > 1 and unit.id not in self.admitted:
            self.admitted.add(unit.id)
            return ":another"
        side = edge_name(target.side_facing(unit))
        self._carry_out(step, unit, move, target)
        return f":{side}"

    def pick_a_shot(self, step, unit):
        position, options = self.position, step.options[:-1]
        if "General comes first" in step.text:
            options = sorted(options, key=lambda option: bool(option.note))
        for option in options:
            enemy = position.by_id[option.unit]
            is_long = is_long_range(position, unit, unit.box, enemy.box)
            if (option.range == "long") != is_long or enemy.is_engaged:
                continue
            # Having moved, a shooter faces as suits it best.
            turn = self._turn_to_shoot(unit, enemy)
            if turn and (not option.note or self._is_in_the_way(unit, enemy)):
                break
        else:
            return ":none"
        legality.make_move(position, unit, turn, None)
        layout = self._layout()
        if fault := layout.shot_fault(layout.pieces[unit.id], layout.pieces[enemy.id]):
            self.played.fouls.append(f"{unit.id} shoots {enemy.id}: {fault}")
        return option.id

    # Moves

    def _turn_to_shoot(self, unit, enemy):
        return FiringMoves(self.mover(unit).on_the_spot(), enemy, enemy.box).take()

    def _aim(self, unit):
        free = by_distance(unit.box, [e for e in self.position.player if not e.is_engaged])
        for enemy in free:
            if turn := self._turn_to_shoot(unit, enemy):
                return turn
        if unit.id in self.standing:
            return None
        moves = []
        for enemy in free[:4]:
            search = FiringMoves(self.mover(unit), enemy, enemy.box)
            safe = (move for move in iter(search.take, None) if self._may_end(unit, move))
            if move := next(safe, None):
                shorter = search.shortened(move)
                moves.append(shorter if self._may_end(unit, shorter) else move)
        return min(moves, key=lambda move: move.distance, default=None)

    def _may_end(self, unit, move):
        return unit.id not in self.behind or not self.is_exposed(unit, move.end)

    def move(self, step, unit, together, dry=False):
        mover, box = self.mover(unit), unit.box
        enemy = by_distance(box, self.position.player)[0]
        if step.name == "aim":
            move = self._aim(unit)
        elif step.name == "face":
            move = mover.to(turned(box, box.bearing_to(enemy.box)), False)
        elif step.name in BACKWARDS:
            away = enemy.box.bearing_to(box)
            tries = (mover.march(away + veer, mover.reduced, box.facing) for veer in VEERS)
            move = next(filter(None, tries), None)
        else:
            pace = min(u.move for u in together) if step.name == "march" else unit.move
            move = move_towards(self.position, unit, enemy, pace + self.bonus)
        if move and not dry:
            self._carry_out(step, unit, move, None)
        return move

    def _layout(self):
        return Layout(board_of(self.position), self.request.rules)

    def _carry_out(self, step, unit, move, target):
        layout = self._layout()
        piece, enemy = layout.pieces[unit.id], target and layout.pieces[target.id]
        to = layout.spot(piece, place_of(move.end, self.request.board.per_ud))
        motion = Motion(piece, to, move.kind, enemy, self.bonus)
        bans = ban_fouls(layout, motion, enemy) if enemy else []
        self.played.fouls += move_fouls(layout, motion)
        self.played.fouls += [foul for foul in bans if step.rule not in LIFTED_BY[foul.kind]]
        legality.make_move(self.position, unit, move, target)

    def _check_the_cards(self, given):
        known, layout = catalog_for(self.request.rules).orders, self.before
        room = Counter()
        for order in self.orders:
            room[order.order] += cards.capacity(
                layout, known[order.order], self.request.board.ai_leadership
            )
        room.subtract(each.order for each in given)
        self.played.fouls += [
            f"{order} gives too many orders" for order, left in room.items() if left < 0
        ]
        twice = Counter(each.unit for each in given)
        self.played.fouls += [
            f"{each.unit} can't take {each.order}"
            for each in given
            if twice[each.unit] > 1
            or not cards.applies_to(known[each.order], layout.pieces[each.unit])
        ]
