"""What `master` expects of each of its orders, for a client that asks `why`."""

from typing import Final

from onus_solo.booklet.decisions import Activation, Reason, Shot, Why
from onus_solo.booklet.reasons import why_of_rule
from onus_solo.game.menace import is_menace
from onus_solo.game.nearby import by_distance
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.planner.planning import Planning
from onus_solo.search.drafts import Draft
from onus_solo.search.harm import Harm
from onus_solo.search.proposals import does_the_same
from onus_solo.search.threats import LONG_SHOT, SHORT_SHOT

MOST_NAMED: Final = 4
WORTH_SAYING: Final = 20  # per cent


def explain(planning: Planning, draft: Draft, usual: dict[str, Activation]) -> None:
    """Once every unit has moved."""
    turn, reasons = planning.situation.turn, Reasons(planning, draft, usual)
    for given in turn.activations:
        given.why = reasons.of_order(given)
    for shot in turn.shots:
        shot.why = shot.why or reasons.of_shot(shot)
    turn.why_waiting = {unit.id: reasons.of_wait(unit, reason) for unit, reason in turn.waiting}


class Reasons:
    def __init__(self, planning: Planning, draft: Draft, usual: dict[str, Activation]) -> None:
        self._turn = planning.situation.turn
        self._usual = usual
        self._before = draft.trial.start.copy()
        self._after = planning.position.copy()  # so that this looking counts against no limit
        self._forecast = draft.search.forecast
        self._forecast.look_at(self._after, draft.trial.effects, None)
        self._forecast.after_own_turn(self._turn.shots)

    def of_order(self, given: Activation) -> list[Why]:
        unit, target, reason = self._after.by_id[given.unit.id], given.target, given.reason
        why = self._of_rule(self._before.by_id[unit.id], reason, given)
        contact = None if target is None else unit.contact_with(self._after.by_id[target.id])
        if contact is not None:
            exchange = self._forecast.pair(unit.id, contact.enemy.id).melee(self._after, contact)
            why.append(
                Why("level.melee", dealt=_wounds(exchange.blow), taken=_wounds(exchange.back))
            )
            return why + self._fate_of(contact.enemy)
        was = _menacing(self._before, unit.id) if given.move.distance > 0.0 else []
        now = [self._after.by_id[enemy.id] for enemy in was]
        free = [enemy for enemy in now if not enemy.is_engaged]
        if escaped := [enemy for enemy in free if not is_menace(self._after, enemy, unit)]:
            why.append(Why("level.escapes", enemies=escaped))
        return why + self._of_its_place(unit, given.action != "shoot")

    def of_shot(self, shot: Shot) -> list[Why]:
        pair = self._forecast.pair(shot.unit.id, shot.target.id)
        exchange = pair.exchange(self._after, LONG_SHOT if shot.is_long else SHORT_SHOT)
        return [Why("level.shot", dealt=_wounds(exchange.blow)), *self._fate_of(shot.target)]

    def of_wait(self, unit: Unit, reason: Reason) -> list[Why]:
        why = self._of_rule(unit, reason, None)
        is_a_choice = reason.rule == "level.hold" and not unit.is_engaged
        return why + (self._of_its_place(self._after.by_id[unit.id], True) if is_a_choice else [])

    def _of_rule(self, unit: Unit, reason: Reason, given: Activation | None) -> list[Why]:
        if not reason.rule.startswith("level."):
            return why_of_rule(self._turn, unit, reason)
        usual = self._usual.get(unit.id)
        if reason.enemy is not None:  # it charges one whom a ban protects
            return [Why(f"level.{reason.displaced}")]
        if usual is None:
            return [Why("level.instead.wait" if reason.displaced else "level.hold")]
        action = usual.action if usual.action in ("charge", "shoot", "disengage") else "move"
        if given is not None and action != "move" and does_the_same(usual, given):
            action = "aside"
        return [Why(f"level.instead.{action}", target=usual.target)]

    def _of_its_place(self, unit: Unit, with_its_targets: bool) -> list[Why]:
        position, menaces = self._after, _menacing(self._after, unit.id)
        why = [Why("menaces", enemies=menaces) if menaces else Why("level.safe")]
        nearest = by_distance(unit.box, position.player)[:MOST_NAMED] if with_its_targets else []
        targets = [enemy for enemy in nearest if is_menace(position, unit, enemy)]
        return why + ([Why("level.threatens", enemies=targets)] if targets else [])

    def _fate_of(self, enemy: Unit) -> list[Why]:
        chance = 10 * int(10.0 * (1.0 - self._forecast.by_id[enemy.id].stands()) + 0.5)
        why = [Why("level.general")] if enemy.has_general else []
        if chance >= WORTH_SAYING and not enemy.is_fleeing:
            why.append(Why("level.falls", target=enemy, percent=min(chance, 90)))
        return why


def _menacing(position: Position, name: str) -> list[Unit]:
    unit = position.by_id[name]
    nearest = by_distance(unit.box, position.player)[: 3 * MOST_NAMED]
    return [e for e in nearest if not e.is_engaged and is_menace(position, e, unit)][:MOST_NAMED]


def _wounds(harm: Harm) -> Why:
    count = int(harm.wounds + 0.5)
    return Why(f"level.wounds.{min(count, 2)}", count=count)
