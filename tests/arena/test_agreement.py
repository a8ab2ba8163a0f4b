"""The game and the referee share no geometry, and must still give the same verdicts."""

from collections import Counter
from math import ceil

import pytest
from msgspec import UNSET
from msgspec.structs import replace

from onus_solo import engine
from onus_solo.arena import ruler
from onus_solo.arena.layout import DOUBT, Layout
from onus_solo.arena.referee.moves import Motion, face_squared, move_fouls
from onus_solo.arena.referee.strength import Clash
from onus_solo.model.requests import Combat, EventRequest, Move, OptionsRequest
from tests.arena.borderline import BOW, LIMITS, MOVER, case
from tests.arena.borderline_terrain import ON_TERRAIN, terrain_case

MOVES = 18_000
MOVES_ON_TERRAIN = 4_000
BOARDS_FOR_OPTIONS = 3_000
BOARDS_WITH_TERRAIN = 1_000
ROUNDING = 0.005 + DOUBT  # of a `distance_ud`
STEP = 0.05  # between the spots at which the referee looks for a charge

FOULS_OF_RULE = {
    "base.flight": {"fleeing"},
    "base.distance": {"distance"},
    "base.arc": {"arc", "facing"},
    "base.leaving_melee": {"leaving_melee"},
    "base.obstacle": {"path", "end_spot"},
    "base.table_edge": {"table_edge"},
    "base.contact": {"contact"},
    "base.charge": {"broken_charge", "engaged_charge"},
    "base.squaring_up": {"not_squared", "wrong_side", "too_little_edge"},
    "terrain.slow": {
        "slow_ground",
        "leaving_melee",
        "arc",
        "facing",
    },
    "terrain.closed": {"closed_ground"},
}


class Referee:
    """The verdicts on one unit's moves. A `doubt` below zero refuses the borderline ones."""

    def __init__(self, request, move, doubt):
        self.layout = Layout(request.board, request.rules, doubt)
        self.piece, self.target = self.layout.pieces[move.unit], self.layout.pieces.get(move.charge)
        self.bonus = request.rules.forced_march_bonus * move.forced_march
        self.to = move.to

    def fouls_at(self, spot, movement=None):
        """With no `movement`, as a reduced move if it is short enough, which asks the least."""
        if movement is None:
            reduced = (self.piece.unit.move + self.bonus) * self.layout.rules.reduced_move
            cost = self.layout.ground.cost(self.piece.rect.centre, spot.centre)
            movement = "reduced" if cost <= reduced + self.layout.slack else "full"
        motion = Motion(self.piece, spot, movement, self.target, self.bonus)
        return (foul.kind for foul in move_fouls(self.layout, motion))

    def fouls(self):
        """For a charge with no spot: none if some flush spot will do, else those of the nearest."""
        if self.to is not UNSET:
            return set(self.fouls_at(self.layout.spot(self.piece, self.to)))
        card = self.piece.rect
        face = ruler.faces_met(card, self.target.rect)[0]
        least = min(self.layout.rules.section, card.width, 2 * face.half)
        furthest = face.half + card.width / 2 - least

        def spot(along):
            return card.at(*face.point(along, card.depth / 2), face.facing_it)

        nearest = spot(min(max(face.locate(card.x, card.y)[0], -furthest), furthest))
        fouls = set(self.fouls_at(nearest))
        if fouls and fouls.isdisjoint(("distance", "fleeing", *FOULS_OF_RULE["base.charge"])):
            steps = max(ceil(furthest / STEP), 1)
            spots = (spot(furthest * step / steps) for step in range(-steps, steps + 1))
            if not all(any(self.fouls_at(each)) for each in spots):
                return set()
        return fouls

    def objects_to(self, told):
        """What is wrong with the move that an answer or an option tells of."""
        spot = self.layout.spot(self.piece, told.to)
        fouls = set(self.fouls_at(spot, told.movement))
        if abs(ruler.centres_apart(self.piece.rect, spot) - told.distance_ud) > ROUNDING:
            fouls.add("distance_ud")
        face = self.target and face_squared(self.layout, spot, self.target.rect)
        return fouls | ({"side"} if face and face.edge != told.side else set())


def compare(request):
    """The game's answer; whether the referee is in doubt; and their quarrel, if they have one."""
    answer = engine.check_move(request)
    lenient, strict = (Referee(request, request.move, doubt) for doubt in (DOUBT, -DOUBT))
    possible = strict.fouls()
    if answer.legal:
        objections = lenient.objects_to(answer)
        is_in_doubt = bool(possible) and any(strict.objects_to(answer))
        return answer, is_in_doubt, f"allowed, despite {objections}" if objections else ""
    certain = lenient.fouls()
    is_named = not FOULS_OF_RULE[answer.rule].isdisjoint(possible | certain)
    return answer, not certain, "" if is_named else f"{answer.rule}, against {possible or 'none'}"


@pytest.fixture(scope="module")
def verdicts():
    cases = [*map(case, range(MOVES)), *map(terrain_case, range(-MOVES_ON_TERRAIN, 0))]
    return [
        (each.seed, each.kind, each.limit, answer.legal, answer.rule, is_in_doubt, quarrel)
        for each in cases
        for answer, is_in_doubt, quarrel in [compare(each.request)]
    ]


def test_the_game_and_the_referee_agree_on_every_move(verdicts):
    # On terrain, the game's own search for a charge may step over a narrow opening.
    searches = {seed for seed, kind, at, *_ in verdicts if kind == "found" and at in ON_TERRAIN}
    quarrels = {seed: quarrel for seed, *_, quarrel in verdicts if quarrel}
    missed = {seed for seed in searches if quarrels.get(seed, "").endswith("against none")}
    assert {seed: quarrel for seed, quarrel in quarrels.items() if seed not in missed} == {}
    assert len(missed) < 0.01 * len(searches)


def test_few_moves_are_so_near_a_limit_that_either_verdict_passes(verdicts):
    assert sum(is_in_doubt for *_, is_in_doubt, _ in verdicts) < 0.02 * len(verdicts)


def test_each_refusal_and_both_verdicts_at_each_limit_come_up_often(verdicts):
    rules = Counter(rule for _, _, _, _, rule, _, _ in verdicts)
    assert {rule: rules[rule] for rule in FOULS_OF_RULE if rules[rule] < 200} == {}
    seen = Counter((kind, limit, is_legal) for _, kind, limit, is_legal, *_ in verdicts)
    wanted = [(k, limit, v) for k in LIMITS for limit in LIMITS[k] for v in (True, False)]
    wanted += [(k, t, v) for k in ("move", "charge") for t in ON_TERRAIN for v in (True, False)]
    assert {each: seen[each] for each in wanted if seen[each] < 40} == {}


@pytest.fixture(scope="module")
def menus():
    """A board, and the options of its mover."""
    requests = [case(MOVES + seed).request for seed in range(BOARDS_FOR_OPTIONS)]
    requests += [terrain_case(MOVES + seed).request for seed in range(BOARDS_WITH_TERRAIN)]
    asked = (OptionsRequest(board=r.board, rules=r.rules, unit=MOVER) for r in requests)
    return list(zip(requests, map(engine.list_options, asked), strict=True))


def test_each_charge_and_move_on_offer_is_legal(menus):
    offered = Counter()
    for request, menu in menus:
        charges = [(each, each.target) for each in menu.charges]
        for option, target in charges + [(each, UNSET) for each in menu.moves]:
            move = Move(unit=MOVER, to=option.to, charge=target)
            answer = engine.check_move(replace(request, move=move))
            assert Referee(request, move, DOUBT).objects_to(option) == set(), request
            assert (answer.legal, answer.movement) == (True, option.movement), request
            offered[bool(target)] += 1
    assert min(offered[True], offered[False]) > 500


def test_each_shot_on_offer_is_legal(menus):
    shots = [(request, shot) for request, menu in menus for shot in menu.shots]
    for request, shot in shots:
        layout = Layout(request.board, request.rules)
        shooter, target = layout.pieces[MOVER], layout.pieces[shot.target]
        assert (layout.shot_fault(shooter, target), shooter.is_fleeing) == (None, False), request
        past_short = ruler.gap(shooter.rect, target.rect) - shooter.unit.ranged.short - layout.slack
        assert shot.range == ("long" if past_short > 0 else "short") or -2 * DOUBT < past_short < 0
    assert len(shots) > 500


def test_a_screen_stops_the_same_shots_for_both(menus):
    screened = 0
    for request, menu in menus[-BOARDS_WITH_TERRAIN:]:
        layout = Layout(request.board, request.rules)
        for enemy in layout.enemies(layout.pieces[MOVER]):
            if layout.shot_fault(layout.pieces[MOVER], enemy) == "shot_screened":
                assert enemy.id not in [shot.target for shot in menu.shots], request
                screened += 1
    assert screened >= 20


def test_the_odds_count_the_cover_and_high_ground_that_the_referee_does(menus):
    helped = Counter()
    for request, menu in menus[-BOARDS_WITH_TERRAIN:]:
        layout = Layout(request.board, request.rules)
        unit, shot_at = layout.pieces[MOVER], [shot.target for shot in menu.shots]
        for enemy in layout.enemies(unit) if unit.side == "ai" else ():
            kind = "melee" if enemy in layout.engaged_with(unit, -DOUBT) else "shooting"
            if kind == "shooting" and enemy.id not in shot_at:
                continue
            combat = Combat(unit=unit.id, enemy=enemy.id, role="attacker", kind=kind)
            asked = EventRequest(board=request.board, rules=request.rules, combat=combat)
            clash = Clash(layout, unit, enemy, kind)
            for strike in engine.give_odds(asked).strikes:
                striker = layout.pieces[strike.unit]
                if kind == "melee":
                    due = clash.blows(striker, clash.edges_met(striker))
                else:
                    due = clash.shots(BOW, False) | clash.shots(BOW, True)
                assert (strike.dice, strike.hit_on, strike.wound_on) in due, request
                helped.update(modifier.rule for modifier in strike.modifiers)
    assert min(helped["terrain.cover"], helped["terrain.high_ground"]) >= 10, helped


def test_the_options_miss_next_to_nothing_that_the_referee_allows(menus):
    charges, shots = Counter(), Counter()
    for request, menu in menus:
        layout = Layout(request.board, request.rules, -DOUBT)
        piece = layout.pieces[MOVER]
        for enemy in layout.enemies(piece):
            if not Referee(request, Move(unit=MOVER, charge=enemy.id), -DOUBT).fouls():
                charges[any(each.target == enemy.id for each in menu.charges)] += 1
            if not piece.is_fleeing and not layout.shot_fault(piece, enemy):
                shots[any(each.target == enemy.id for each in menu.shots)] += 1
    assert charges[True] >= 0.998 * charges.total() > 1000, charges
    # The game allows a shot no tolerance at the edge of its arc, and the referee does.
    assert shots[True] >= 0.975 * shots.total() > 500, shots
