"""Orders that are legal, but that no wargamer would give. Each list names the turns at fault."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Final

from msgspec import UNSET

from onus_solo.arena import ruler
from onus_solo.arena.errands import is_at_its_post, places_for
from onus_solo.arena.layout import DOUBT, Layout, Piece
from onus_solo.arena.reach import Reach
from onus_solo.arena.referee.cards import applies_to
from onus_solo.arena.ruler import Rect
from onus_solo.arena.ways import Ways
from onus_solo.catalog.cards import catalog_for
from onus_solo.model.answers import TurnAnswer
from onus_solo.model.decisions import Activation, Order
from onus_solo.model.requests import Request

ATTACKING: Final = ("attack_close", "attack", "aim_general")
ERRANDS: Final = ("scenario.hold", "scenario.go", "scenario.objective")
STUCK_TURNS: Final = 3
NEARER_UD: Final = 0.25
PLAINLY_NEARER_UD: Final = 1.0
QUEUE_UD: Final = 6.0
TINY_UD: Final = 0.6
TINY_SHARE: Final = 0.4
ABOUT_TURN: Final = 135.0
MANOEUVRES: Final = ("advance", "flank", "screen", "withdraw")


@dataclass(slots=True)
class Follies:
    units: int = 0
    orders: int = 0
    moves: int = 0
    foot_in_ranks: int = 0
    stuck: dict[str, str] = field(default_factory=dict)
    to_and_fro: dict[str, str] = field(default_factory=dict)
    returns: list[str] = field(default_factory=list)
    wasted_orders: list[str] = field(default_factory=list)
    wasted_cards: list[str] = field(default_factory=list)
    no_rider: list[str] = field(default_factory=list)
    overlong: list[str] = field(default_factory=list)
    ranks_standing: list[str] = field(default_factory=list)
    protractor: list[str] = field(default_factory=list)


class SeenTurn:
    """One of the AI's turns: the table before its orders, and after them but before the dice."""

    def __init__(self, request: Request, answer: TurnAnswer, ways: Ways | None = None) -> None:
        self.answer = answer
        self.ways = ways or Ways(request.board, request.rules)
        self.cards = catalog_for(request.rules).orders
        self.before, self.after = (Layout(request.board, request.rules) for _ in range(2))
        for arrival in answer.arrivals or ():
            for layout in (self.before, self.after):
                if arrival.unit in layout.to_come and arrival.to is not UNSET:
                    layout.bring_on(arrival.unit, arrival.to)
        self.before.ground = self.after.ground = self.ways.ground  # one for the whole battle
        self.orders = {order.unit: order for order in answer.activations}
        for order in answer.activations:
            if piece := self.after.pieces.get(order.unit):
                self.after.put(piece, self.after.spot(piece, order.to))
        self.rules = {idler.unit: idler.rule for idler in answer.waiting}
        self.rules |= {order.unit: order.rule for order in answer.activations}
        self.stance = "" if answer.stance is UNSET else answer.stance.name
        marches = any(self.cards[card.order].effect == "forced_march" for card in answer.orders)
        self.bonus = request.rules.forced_march_bonus if marches else 0.0

    def at(self, name: str) -> str:
        return f"turn {self.answer.turn}: {name}"

    def spent(self, order: Activation) -> float:
        """Of the unit's move: the distance, and what slow ground adds to it."""
        start = self.before.pieces[order.unit].rect
        return self.before.ground.cost(start.centre, self.end(order.unit).centre)

    def is_at_its_post(self, piece: Piece) -> bool:
        return is_at_its_post(self.after, piece, self.answer.turn, self.rules.get(piece.id, ""))

    def is_nearer(self, name: str) -> bool:
        """To the enemy, as the crow flies or round closed ground."""
        began, piece = self.before.pieces[name], self.after.pieces[name]
        if self.after.distance_to_enemy(piece) < self.before.distance_to_enemy(began):
            return True
        if not self.after.ground.closed_to(piece.unit.kind):
            return False
        field = self.ways.field(piece.unit.kind, [e.rect.centre for e in self.after.enemies(piece)])
        return field.length_from(piece.rect.centre) < field.length_from(began.rect.centre)

    def is_in_a_moving_queue(self, piece: Piece) -> bool:
        """It waits its turn at a gap, or steps aside there, while a friend close by gets nearer."""
        return self.rules.get(piece.id) == "terrain.gap" and any(
            ruler.centres_apart(self.before.pieces[name].rect, piece.rect) < QUEUE_UD
            and self.is_nearer(name)
            for name in self.orders.keys() - {piece.id}
        )

    def end(self, unit: str) -> Rect:
        return self.after.pieces[unit].rect

    def allowed(self, order: Activation, bonus: float) -> float:
        share = 1.0 if order.movement == "full" else self.before.rules.reduced_move
        return (self.before.pieces[order.unit].unit.move + bonus) * share + DOUBT

    def could_order(self, piece: Piece) -> bool:
        return piece.id in self.orders or any(
            len(card.units) < card.capacity and applies_to(self.cards[card.order], piece)
            for card in self.answer.orders
        )

    def targets(self, piece: Piece) -> list[Piece]:
        """Those that its standing order gives it, or else the stance."""
        enemies = [enemy for enemy in self.after.enemies(piece) if not enemy.is_fleeing]
        order = self.orders.get(piece.id)
        if self.rules.get(piece.id) == "scenario.attack":
            return enemies
        if self.stance == "aim_general":
            return [e for e in enemies if e.unit.general or (order and order.target == e.id)]
        if self.stance == "attack_close":
            return [
                e for e in enemies if e.attack <= piece.attack or (order and order.target == e.id)
            ]
        if not piece.unit.general:
            return enemies
        return [e for e in enemies if e.attack < piece.attack or e.unit.wounds > piece.unit.wounds]


class FollyWatch:
    def __init__(self, follies: Follies) -> None:
        self.found = follies
        self._turns: list[SeenTurn] = []
        self._fruitless: dict[str, list[SeenTurn]] = {}

    def watch(self, turn: SeenTurn) -> None:
        found = self.found
        found.units = max(found.units, len(turn.before.side("ai")))
        self._turns.append(turn)
        for order in turn.answer.activations:
            self._order(turn, order)
        found.wasted_cards += [turn.at(c.order) for c in turn.answer.orders if _is_idle(turn, c)]
        if turn.stance == "circumvent" and not _has_rider(turn):
            found.no_rider.append(turn.at("nobody rides"))
        if turn.stance in ATTACKING:
            self._ranks(turn)
        for piece in turn.after.side("ai"):
            self._progress(turn, piece)

    def _order(self, turn: SeenTurn, order: Activation) -> None:
        found, distance, at = self.found, turn.spent(order), turn.at(order.unit)
        piece = turn.before.pieces[order.unit]
        is_moved = distance > 0 or piece.rect.facing != order.to.facing
        found.orders += 1
        found.moves += is_moved and order.action != "charge"
        if "°" in order.text:
            found.protractor.append(at)
        if distance > turn.allowed(order, turn.bonus):
            found.overlong.append(at)
        is_tiny = distance < min(TINY_UD, TINY_SHARE * piece.unit.move) - DOUBT
        if (is_tiny and order.action in MANOEUVRES) or (order.action == "face" and not is_moved):
            found.wasted_orders.append(at)
        if order.action == "charge" and len(self._turns) > 1 and _has_left(self._turns[-2], order):
            found.returns.append(at)
        if _goes_to_and_fro(self._turns[-3:], order.unit):
            found.to_and_fro.setdefault(order.unit, at)

    def _ranks(self, turn: SeenTurn) -> None:
        before = turn.before
        foot = [p for p in before.side("ai") if p.unit.kind == "infantry" and p.is_steady]
        foot = [piece for piece in foot if not piece.is_worn]
        rows = sorted(piece.rect.y for piece in foot)
        ranks = 1 + sum(b - a >= before.rules.card_depth for a, b in pairwise(rows))
        if ranks < 3 or not all(turn.could_order(piece) for piece in foot):
            return
        if any(before.distance_to_enemy(piece) <= 2 * piece.unit.move for piece in foot):
            return
        for piece in foot:
            order, rule = turn.orders.get(piece.id), turn.rules.get(piece.id, "")
            if (order is not None and order.action == "shoot") or rule in ERRANDS:
                continue
            self.found.foot_in_ranks += 1
            if not (order and turn.spent(order) >= 1 - DOUBT and turn.is_nearer(piece.id)):
                self.found.ranks_standing.append(turn.at(piece.id))

    def _progress(self, turn: SeenTurn, piece: Piece) -> None:
        order, run = turn.orders.get(piece.id), self._fruitless.setdefault(piece.id, [])
        is_free = piece.is_steady and not piece.is_worn and not turn.after.engaged_with(piece)
        is_busy = order is not None and order.action in ("shoot", "withdraw", "disengage")
        if not is_free or is_busy or turn.is_at_its_post(piece) or turn.is_in_a_moving_queue(piece):
            run.clear()
        elif turn.stance in ATTACKING and turn.could_order(piece) and turn.targets(piece):
            run.append(turn)
            is_due = len(run) >= STUCK_TURNS and piece.id not in self.found.stuck
            if is_due and _is_stuck(run[-STUCK_TURNS:], piece):
                self.found.stuck[piece.id] = turn.at(piece.id)


def _is_idle(turn: SeenTurn, card: Order) -> bool:
    effect = turn.cards[card.order].effect
    if effect == "forced_march":
        return all(turn.spent(o) <= turn.allowed(o, 0.0) - DOUBT for o in turn.orders.values())
    return not (card.unplayed or (card.units if effect == "activate" else card.effects))


def _has_rider(turn: SeenTurn) -> bool:
    round_a_flank = {charge.unit for charge in turn.answer.charges if charge.side != "front"}
    return any(
        turn.before.pieces[order.unit].unit.kind != "infantry"
        and (order.action == "flank" or order.unit in round_a_flank)
        for order in turn.answer.activations
    )


def _has_left(last: SeenTurn, charge: Activation) -> bool:
    order = last.orders.get(charge.unit)
    if order is None or order.action != "disengage":
        return False
    held_by = last.before.engaged_with(last.before.pieces[charge.unit])
    return any(enemy.id == charge.target for enemy in held_by)


def _goes_to_and_fro(turns: list[SeenTurn], unit: str) -> bool:
    """Three moves running, none of them an attack, and each back the way that the last came."""
    headings = []
    for turn in turns:
        if (order := turn.orders.get(unit)) and order.action in MANOEUVRES:
            start, end = turn.before.pieces[unit].rect, turn.end(unit)
            headings.append(ruler.bearing(end.x - start.x, end.y - start.y))
    reversals = [abs(ruler.turn_between(*pair)) > ABOUT_TURN for pair in pairwise(headings)]
    return len(reversals) == 2 and all(reversals)


def _is_stuck(turns: list[SeenTurn], piece: Piece) -> bool:
    """It had a way in each of these turns, and ends no nearer any target or place than it began."""
    last, began = turns[-1], turns[0].before.pieces[piece.id]
    was, is_now = (last.after.distance_to_enemy(each) for each in (began, piece))
    if is_now <= was - PLAINLY_NEARER_UD:
        return False
    # The stance may have given it other targets in the earlier turns.
    named = {enemy.id for turn in turns for enemy in turn.targets(turn.after.pieces[piece.id])}
    is_sent = any(turn.rules.get(piece.id) in ERRANDS for turn in turns)
    targets = [enemy for enemy in last.after.enemies(piece) if enemy.id in named]
    reach = Reach(last.after, piece, targets, places_for(last.after, piece) if is_sent else None)
    now = reach.lengths_from(piece.rect)
    if now.keys().isdisjoint(enemy.id for enemy in last.targets(piece)):
        return False
    then = now if began.rect.centre == piece.rect.centre else reach.lengths_from(began.rect)
    if any(name not in then or length <= then[name] - NEARER_UD for name, length in now.items()):
        return False
    earlier = [(turn, turn.after.pieces[piece.id]) for turn in turns[:-1]]
    return all(Reach(t.after, it, t.targets(it)).lengths_from(it.rect) for t, it in earlier)
