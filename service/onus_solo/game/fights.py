"""A combat, rolled and marked on the position."""

from onus_solo.game.combat import Combat
from onus_solo.game.morale import MoraleTest, Roll, shake
from onus_solo.game.position import Position
from onus_solo.game.strikes import Strike
from onus_solo.game.units import Unit


class Blow:
    """A strike, and what its dice gave."""

    def __init__(self, strike: Strike, roll: Roll) -> None:
        unit, own = strike.striker.unit, strike.striker.gains
        self.strike = strike
        self.hit_rolls = roll("hit", unit, strike.dice)
        self.rerolls = roll("ones", unit, self.hit_rolls.count(1) if own.rerolls_ones else 0)
        hits = _reaching(self.hit_rolls + self.rerolls, strike.hit_on)
        self.wound_rolls = roll("wound", unit, hits)
        wounding = _reaching(self.wound_rolls, strike.wound_on)
        self.ignored = min(wounding, strike.target.gains.ignores_wounds)
        self.wounds = wounding - self.ignored
        self.destroys = self.wounds >= strike.target.unit.life_left
        self.fells_officer = own.fells_officer and self.wounds > 0 and not self.destroys
        self.test: MoraleTest | None = None


class Fight:
    """`pursuer` has destroyed its enemy, and may now move up to `follow_up`."""

    def __init__(self, combat: Combat) -> None:
        self.combat = combat
        self.blows: list[Blow] = []
        self.pursuer: Unit | None = None
        self.follow_up = 0.0


def fight(position: Position, combat: Combat, roll: Roll) -> Fight:
    result = Fight(combat)
    for strike in combat.strikes:
        unit = strike.striker.unit
        if combat.at_once or (unit.life_left > 0 and not unit.is_fleeing):
            result.blows.append(_struck(strike, roll))
    if combat.attacker.charged == combat.defender.id:
        combat.attacker.charged = ""
    for blow in result.blows:
        if blow.destroys:
            position.remove(blow.strike.target.unit)
    for blow in result.blows:
        unit, share = blow.strike.striker.unit, blow.strike.striker.gains.follow_up
        is_free = unit.life_left > 0 and not (unit.is_engaged or unit.is_fleeing)
        if blow.destroys and is_free and share * unit.move > 0.0 and not blow.strike.is_shot:
            result.pursuer, result.follow_up = unit, share * unit.move
    return result


def _struck(strike: Strike, roll: Roll) -> Blow:
    blow, target = Blow(strike, roll), strike.target.unit
    target.wounds = min(target.wounds + blow.wounds, target.life)
    target.no_officer = target.no_officer or blow.fells_officer
    if blow.wounds and not (blow.destroys or target.is_fleeing):
        blow.test = shake(strike, roll)
    return blow


def _reaching(faces: list[int], needed: int) -> int:
    return len([face for face in faces if face >= needed])
