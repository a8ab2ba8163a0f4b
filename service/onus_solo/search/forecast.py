"""How the battle will stand after the AI's dice, a reply, and its next turn.

Every fight is averaged over its dice. So two boards differ by their orders alone, and not by luck.
"""

from typing import Final

from msgspec import UNSET

from onus_solo.booklet.decisions import Shot
from onus_solo.game.morale import nerve_for_a_card
from onus_solo.game.nearby import by_distance
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.model.decisions import Effect
from onus_solo.search.harm import Exchange
from onus_solo.search.prospects import Prospect
from onus_solo.search.threats import LONG_SHOT, SHORT_SHOT, Pair, Threat, reach_of
from onus_solo.search.weights import WEIGHTS
from onus_solo.search.worth import Worth

ENEMIES_WATCHED: Final = 12
TESTS_A_BOUT: Final = 12
UNLIKELY: Final = 0.02


class Watched(Prospect):
    """With the enemies that it might attack, wherever the AI's units go this turn."""

    def __init__(self, unit: Unit) -> None:
        super().__init__(unit)
        self.pairs: list[Pair] = []
        self.threats: list[Threat] = []
        self.is_near_the_enemy = False
        self.starts_steady = self.starts_broken = 0.0


class Bout:
    """A melee that is on with some `chance`, as it goes when either side attacks."""

    def __init__(self, pair: Pair, exchange: Exchange, chance: float, is_charge: bool) -> None:
        self.one, self.other = pair.attacker, pair.target
        self.exchange = exchange
        self.chance = chance
        self.is_charge = is_charge

    def fight(self, ai_attacks: bool) -> None:
        one, other, exchange = self.one, self.other, self.exchange
        is_first = one.unit.is_ai == ai_attacks
        if is_first and not (self.is_charge and exchange.awaits_the_charge):
            other.take(exchange.blow, self.chance * one.stands())
            one.take(exchange.back, self.chance * other.stands())
        else:
            one.take(exchange.back, self.chance * other.stands())
            other.take(exchange.blow, self.chance * one.stands())
        self.is_charge = False


class Forecast:
    """For one turn. `caution` is the share of the player's reply that the AI heeds."""

    def __init__(self, position: Position, caution: float) -> None:
        self.position = position
        self.by_id = {unit.id: Watched(unit) for unit in position.by_id.values()}
        self._all = list(self.by_id.values())
        self._ai = [each for each in self._all if each.unit.is_ai]
        self._player = [each for each in self._all if not each.unit.is_ai]
        self._worth = Worth(position, caution)
        self._caution = caution
        self._pairs: dict[tuple[str, str], Pair] = {}
        self._moving: Unit | None = None
        self._looks = 0
        self._bouts: list[Bout] = []
        for each in self._all:
            self._watch(position, each)

    def look_at(self, position: Position, effects: list[Effect], moving: Unit | None) -> None:
        """A copy of the first position. Until the next look, only one unit may move on it."""
        self.position, self._moving = position, moving
        self._looks += 1
        for each in self._all:
            each.unit = unit = position.by_id[each.unit.id]
            each.worth = self._worth.of(unit)
            each.at_last_gasp = WEIGHTS.general_wounded if unit.has_general else WEIGHTS.wounded
            each.starts_steady = float(unit.is_unbroken)
            each.starts_broken = float(not (unit.is_unbroken or unit.is_fleeing))
        for effect in effects:
            if effect.unit is not UNSET and effect.morale is not UNSET:
                self._test_morale(self.by_id[effect.unit], effect.kind, effect.morale)

    def score(self, shots: list[Shot]) -> float:
        """The AI's lead, once its units have moved and it has these shots to make."""
        lead = WEIGHTS.own_turn * self.after_own_turn(shots)
        lead += self.after_next_turn(False)
        lead += WEIGHTS.next_turn * self.after_next_turn(True)
        self._fight(False)
        self._fight(True)
        lead += WEIGHTS.long_run * self._lead()
        return lead / (1.0 + WEIGHTS.own_turn + WEIGHTS.next_turn + WEIGHTS.long_run)

    def after_own_turn(self, shots: list[Shot]) -> float:
        position = self.position
        self._bouts = []
        for each in self._all:
            each.start(each.starts_steady, each.starts_broken)
            self._find_threats(each)
        for shot in shots:
            pair = self.pair(shot.unit.id, shot.target.id)
            if not pair.target.unit.is_engaged:
                exchange = pair.exchange(position, LONG_SHOT if shot.is_long else SHORT_SHOT)
                pair.target.take(exchange.blow, 1.0)
        for unit in position.ai:
            for contact in unit.contacts:
                pair, is_charge = self.pair(unit.id, contact.enemy.id), unit.charged != ""
                self._bouts.append(Bout(pair, pair.melee(position, contact), 1.0, is_charge))
        marked = len(position.objectives) * len(self._all)
        position.nearby.count_tests(TESTS_A_BOUT * len(self._bouts) + marked)
        self._fight(True)
        return self._lead()

    def after_next_turn(self, is_ais: bool) -> float:
        """Each free unit of that side makes its best attack, or failing that its next best."""
        for each in self._all:
            each.free, each.charged = 1.0, 0.0
        for bout in self._bouts:
            bout.one.free *= 1.0 - bout.chance * bout.other.stands()
            bout.other.free *= 1.0 - bout.chance * bout.one.stands()
        army, able = self._ai if is_ais else self._player, 0.0
        for each in army:
            if each.threats:
                able += each.free * each.stands()
        zeal = WEIGHTS.follow_up if is_ais else WEIGHTS.reply * self._caution
        zeal *= WEIGHTS.orders / max(able, WEIGHTS.orders)
        self._fight(is_ais)
        for each in army:
            chance = zeal * each.free * each.stands()
            if each.threats and chance > UNLIKELY:
                self._attack(each, chance)
        return self._lead()

    def pair(self, attacker: str, target: str) -> Pair:
        pair = self._pairs.get((attacker, target))
        if pair is None:
            pair = self._pairs[attacker, target] = Pair(self.by_id[attacker], self.by_id[target])
        return pair

    def _watch(self, position: Position, each: Watched) -> None:
        unit, bonus = each.unit, position.numbers.rules.forced_march_bonus
        reach = reach_of(position, unit) + WEIGHTS.margin + bonus + 2.0 * unit.box.radius
        near = [
            enemy
            for enemy in position.enemies_of(unit)
            if unit.box.distance_to(enemy.box) < reach + (unit if unit.is_ai else enemy).move
        ]
        for enemy in by_distance(unit.box, near)[:ENEMIES_WATCHED]:
            each.pairs.append(self.pair(unit.id, enemy.id))
            each.is_near_the_enemy = self.by_id[enemy.id].is_near_the_enemy = True

    def _test_morale(self, each: Watched, kind: str, bonus: int) -> None:
        nerve = nerve_for_a_card(f"combat.{kind}", self.position.numbers, each.unit, bonus)
        passes = nerve.ways_to_pass() / 36.0
        if kind == "rally":
            each.starts_steady += (1.0 - each.starts_steady) * passes
            each.starts_broken *= 1.0 - passes
        else:
            each.starts_steady *= passes
            each.starts_broken *= passes

    def _find_threats(self, each: Watched) -> None:
        position, moving = self.position, self._moving
        each.threats = []
        position.nearby.count_tests(1 + len(each.pairs) // 4)
        if each.unit.is_engaged or each.unit.is_fleeing:
            return
        for pair in each.pairs:
            pair.measure(position)
            is_stale, pair.looked_along = pair.looked_along != self._looks, self._looks
            for threat in (pair.charge, pair.shot):
                if threat.in_reach > UNLIKELY:
                    if is_stale:
                        threat.look_along(position, moving)
                    threat.chance = threat.past_the_rest
                    if moving is not None:
                        threat.chance *= threat.past(moving)
                    if threat.chance > UNLIKELY:
                        each.threats.append(threat)

    def _attack(self, attacker: Watched, chance: float) -> None:
        best: Threat | None = None
        second: Threat | None = None
        most = next_most = 0.0
        for threat in attacker.threats:
            gain = _is_open(threat) * _gain(threat)
            if gain > most:
                second = best
                best, most, next_most = threat, gain, most
            elif gain > next_most:
                second, next_most = threat, gain
        if best is not None:
            share = chance * _is_open(best) * most / (most + WEIGHTS.strays * next_most)
            self._strike(best, share)
            if second is not None:
                self._strike(second, (chance - share) * _is_open(second))

    def _strike(self, threat: Threat, chance: float) -> None:
        exchange = threat.exchange
        attacker, target = threat.pair.attacker, threat.pair.target
        if threat.is_charge:
            # The bout counts the chance that its attacker stands, so that must not be in twice.
            bout = Bout(threat.pair, exchange, min(chance / attacker.stands(), 1.0), True)
            bout.fight(attacker.unit.is_ai)
            self._bouts.append(bout)
            target.charged += (1.0 - target.charged) * chance
        else:
            target.take(exchange.blow, chance)

    def _fight(self, ai_attacks: bool) -> None:
        for bout in self._bouts:
            bout.fight(ai_attacks)

    def _lead(self) -> float:
        lead = 0.0
        for each in self._all:
            lead += each.value if each.unit.is_ai else -each.value
        for objective in self.position.objectives:
            no_ai = no_player = 1.0
            for each in self._all:
                if objective.is_touched_by(each.unit.box):
                    if each.unit.is_ai:
                        no_ai *= 1.0 - each.alive * each.steady
                    else:
                        no_player *= 1.0 - each.alive * each.steady
            lead += self._worth.of_objective(objective) * (no_player - no_ai)
        return lead


def _is_open(threat: Threat) -> float:
    """Nobody shoots into a melee, and only a steady unit charges."""
    attacker, target = threat.pair.attacker, threat.pair.target
    if not threat.is_charge:
        return threat.chance * target.free * (1.0 - target.charged)
    is_steady = attacker.steady / (attacker.steady + attacker.broken)
    return threat.chance * is_steady * (1.0 - WEIGHTS.crowding * target.charged)


def _gain(threat: Threat) -> float:
    attacker, target, exchange = threat.pair.attacker, threat.pair.target, threat.exchange
    gain = target.loss_from(exchange.blow)
    if threat.is_charge:
        gain -= WEIGHTS.wary_of_blows * target.stands() * attacker.loss_from(exchange.back)
    return gain
