"""What the rules decide: ids and values, and never a sentence."""

from onus_solo.game.moves import Move, SightLine
from onus_solo.game.places import Destination
from onus_solo.game.units import Unit
from onus_solo.model.cards import Card, OrderCard
from onus_solo.model.decisions import Effect


class Why:
    """One reason for a decision: the name of its sentence, and the facts that go into it.

    A fact is a unit, a card, a count, a length in UD (a float), a `Why`, or a list of them.
    """

    def __init__(self, name: str, **facts: object) -> None:
        self.name = name
        self.facts = facts


class PlayedCard:
    """An order card on the table. `also` has the further rules that brought it there."""

    def __init__(self, card: Card, order: OrderCard, rule: str, also: list[str]) -> None:
        self.card = card
        self.order = order
        self.rule = rule
        self.also = also
        self.displaced = ""
        self.capacity = 0
        self.applies_to: list[Unit] = []
        self.units: list[Unit] = []
        self.effects: list[Effect] = []
        self.source: Unit | None = None
        self.is_backwards_only: bool = order.only == "falling_back"
        self.was_refused = False  # the player ruled out an order that it gave
        self.fate = "play"  # or, if it would do nothing: keep, discard or under
        self.why: list[Why] = []


class StanceRoll:
    """One that was chosen, and not rolled, has no `rolls`."""

    def __init__(self, name: str, rolls: list[int], modifiers: list[tuple[str, int]]) -> None:
        self.name = name
        self.rolls = rolls
        self.modifiers = modifiers
        self.total: int = sum(rolls[-1:]) + sum([value for _, value in modifiers])
        self.rule = f"stance.{name}"
        self.displaced = ""
        self.is_a_start = False  # the units' orders may depart from it
        self.refused: list[str] = []  # the stance that each earlier roll gave
        self.why: list[Why] = []
        self.why_modified: dict[str, Why] = {}


class Reason:
    """The rule behind a decision, the rule that it displaced, and the enemy that it concerns."""

    def __init__(self, rule: str, displaced: str = "", enemy: Unit | None = None) -> None:
        self.rule = rule
        self.displaced = displaced
        self.enemy = enemy


class Course:
    """The way that a unit is on, to one `side` of its target."""

    def __init__(self, side: int, goes_round: bool, left: float) -> None:
        self.side = side
        self.goes_round = goes_round
        self.left = left  # after this move


class Activation:
    """One unit's order."""

    def __init__(
        self, unit: Unit, action: str, move: Move, target: Unit | None, reason: Reason
    ) -> None:
        self.unit = unit
        self.action = action
        self.move = move
        self.target = target
        self.reason = reason
        self.order = ""
        self.side = 0  # of a charge's target
        self.envelops = False
        self.line: SightLine | None = None  # of a shot
        self.refused: Reason | None = None  # why an advance is not a charge
        self.course: Course | None = None  # of an advance on a target
        self.left_to_friends: Unit | None = None  # a better target, which has enough already
        self.place: Destination | None = None  # that it makes for
        self.is_progress = False  # even if it ends no nearer the enemy
        self.why: list[Why] = []


class Shot:
    def __init__(self, unit: Unit, line: SightLine, is_long: bool, rule: str) -> None:
        self.unit = unit
        self.line = line
        self.target = line.target
        self.is_long = is_long
        self.rule = rule
        self.why: list[Why] = []


class EventPick:
    """The events drawn for a combat. `played` is empty when none can be used."""

    def __init__(self, drawn: list[str], played: str, rule: str = "event.pick") -> None:
        self.rule = rule
        self.drawn = drawn
        self.played = played
        self.why: list[Why] = []


class Melee:
    def __init__(self, unit: Unit, enemy: Unit, margin: int) -> None:
        self.unit = unit
        self.enemy = enemy
        self.margin = margin
        self.event: EventPick | None = None
        self.why: list[Why] = []


class Turn:
    """Each stage of a turn adds to it, so after a question it has all that was decided so far."""

    def __init__(self) -> None:
        self.cards: list[PlayedCard] = []
        self.march_bonus = 0.0
        # Which of the cards chosen are taken back. Known beforehand if it is planned again.
        self.idle: list[int] | None = None
        self.stance: StanceRoll | None = None
        self.rider: Unit | None = None  # for whose sake a roll of Circumvent stands
        self.activations: list[Activation] = []
        self.waiting: list[tuple[Unit, Reason]] = []
        self.why_waiting: dict[str, list[Why]] = {}
        self.shots: list[Shot] = []
        self.melees: list[Melee] = []

    def allowance(self, unit: Unit) -> float:
        """A full move this turn."""
        return unit.move + self.march_bonus
