"""The parts of an answer: each decision, with its rule and its sentence."""

from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from onus_solo.model.base import doc, keyword
from onus_solo.model.board import Place

RuleId = Annotated[str, doc("The ruling behind this; `GET /v1/rules` explains each id.")]
Text = Annotated[str, doc("A sentence for the player. Its wording may change.")]
Displaced = (
    Annotated[str, doc("With a `logic.*` or `level.*` rule: the one it overrode.")] | UnsetType
)
Why = Annotated[str, doc("With `include`: this decision's own reasons, as sentences.")] | UnsetType
OwnUnit = Annotated[str, doc("The id of the AI's unit.")]
Target = Annotated[str, doc("The id of the player's unit.")]
OrderId = Annotated[str, doc("An order card's id; `GET /v1/cards` lists the built-in ones.")]
Faces = Annotated[list[int], doc("Every face rolled, rerolls included.")]
Movement = Annotated[str, keyword("The kind of move.", "full", "reduced", "none")]
Distance = Annotated[float, doc("How far the card's centre travels, in UD.")]
SideMet = Annotated[str, keyword("The target's side that is met.", "front", "flank", "rear")]
RangeName = Annotated[str, keyword("The range.", "short", "long")]
DiceToHit = Annotated[int, doc("How many dice are rolled to hit.")]
HitOn = Annotated[int, doc("The least face that hits: 2 to 6.")]
WoundOn = Annotated[int, doc("The least face that wounds: 2 to 6.")]
Action = Annotated[
    str,
    keyword(
        "What the unit does.",
        *("charge", "advance", "flank", "shoot", "withdraw", "disengage", "screen", "face"),
    ),
]
StanceName = Annotated[
    str,
    keyword(
        "The stance.",
        *("going_backwards", "maintain_position", "attack_close"),
        *("circumvent", "attack", "aim_general"),
    ),
]


class Notice(Struct, kw_only=True):
    """Something that was repaired, could not be used, or deserves a look."""

    code: Annotated[str, doc("A stable name for this kind of warning.")]
    text: Text
    pointer: Annotated[str, doc("Where in the request.")] | UnsetType = UNSET


class Effect(Struct, kw_only=True):
    """What an order card does besides activating units. Values are results, not differences."""

    kind: Annotated[
        str,
        keyword(
            "What happens.",
            *("heal", "recover_officer", "regroup", "rally", "move_general"),
            *("forced_march", "stampede", "scouts"),
        ),
    ]
    unit: Annotated[str, doc("The unit affected.")] | UnsetType = UNSET
    wounds: Annotated[int, doc("Its wounds afterwards.")] | UnsetType = UNSET
    status: Annotated[str, keyword("Its status afterwards.", "steady")] | UnsetType = UNSET
    facing: Annotated[float, doc("Its facing afterwards.")] | UnsetType = UNSET
    no_officer: Annotated[bool, doc("Its No Officer marker afterwards.")] | UnsetType = UNSET
    general: Annotated[bool, doc("Whether the General is now with it.")] | UnsetType = UNSET
    morale: Annotated[int, doc("The modifier to its morale test.")] | UnsetType = UNSET
    applied: Annotated[bool, doc("False where the player must roll or act.")]


class Order(Struct, kw_only=True):
    """An order card that the AI plays."""

    order: OrderId
    name: Annotated[str, doc("The card's name, in the answer's language.")]
    icon: Annotated[str, keyword("Its icon.", "feet", "heart", "flag", "card")]
    capacity: Annotated[int, doc("How many units it may activate.")]
    units: Annotated[list[str], doc("The units that it activates; empty in a preview.")]
    effects: Annotated[list[Effect], doc("What else it does, before units move.")]
    rule: RuleId
    also: Annotated[list[str], doc("The ids of further rules that led to this card.")]
    text: Text
    unplayed: (
        Annotated[bool, doc("True if it would order nobody, and so is not played after all.")]
        | UnsetType
    ) = UNSET
    why: Why = UNSET
    displaced: Displaced = UNSET


class CardFate(Struct, kw_only=True):
    """What to do with a card of the real deck."""

    order: OrderId
    fate: Annotated[str, keyword("`under` is under the deck.", "play", "keep", "discard", "under")]
    text: Text


class Modifier(Struct, kw_only=True):
    """A modifier to the stance roll."""

    rule: RuleId
    value: Annotated[int, doc("Added to the die.")]
    text: Text
    why: Why = UNSET


class Stance(Struct, kw_only=True):
    """How the AI's units behave this turn."""

    name: StanceName
    rolls: Annotated[list[int], doc("Every face rolled, rerolls included. None if it was chosen.")]
    modifiers: Annotated[list[Modifier], doc("Those that hold.")]
    total: Annotated[int, doc("The last face plus the modifiers; 0 with no face.")]
    rule: RuleId
    displaced: Displaced = UNSET
    text: Text
    why: Why = UNSET


class StanceOdds(Struct, kw_only=True):
    """The exact chance of one stance on this board, rerolls included."""

    name: StanceName
    faces: Annotated[list[int], doc("The natural faces that give it.")]
    out_of: Annotated[int, doc("How many faces are not rerolled.")]
    probability: Annotated[float, doc("The count of `faces` over `out_of`.")]


class Arrival(Struct, kw_only=True):
    """A unit that comes on to the table. In the board afterwards it has no `arrives`."""

    unit: Annotated[str, doc("The id of a unit of either side.")]
    to: Place | UnsetType = UNSET
    rule: RuleId
    text: Text


Arrivals = Annotated[list[Arrival], doc("The units that come on, before all else.")] | UnsetType


class Activation(Struct, kw_only=True):
    """One unit's order. It is legal on the board that the earlier ones leave."""

    unit: OwnUnit
    order: OrderId
    action: Action
    target: Annotated[str, doc("The enemy that it acts on, where there is one.")] | UnsetType = (
        UNSET
    )
    movement: Movement
    to: Place
    distance_ud: Distance
    rule: RuleId
    displaced: Displaced = UNSET
    text: Text
    why: Why = UNSET


class Charge(Struct, kw_only=True):
    """A contact that one of the activations makes."""

    unit: OwnUnit
    target: Target
    side: SideMet
    rule: RuleId
    displaced: Displaced = UNSET
    text: Text
    why: Why = UNSET


class Point(Struct, kw_only=True):
    """A place on the table, in the board's `length_unit`."""

    x: Annotated[float, doc("To the player's right.")]
    y: Annotated[float, doc("Away from the player.")]


class Shot(Struct, kw_only=True):
    """A shot, fired after all moves."""

    unit: OwnUnit
    target: Target
    range: RangeName
    aim: Annotated[Point, doc("A point of the target in clear sight of the shooter's front edge.")]
    rule: RuleId
    text: Text
    then: (
        Annotated[str, doc("`text` as it follows its activation's, to show the two as one step.")]
        | UnsetType
    ) = UNSET
    dice: DiceToHit | UnsetType = UNSET
    hit_on: HitOn | UnsetType = UNSET
    wound_on: WoundOn | UnsetType = UNSET
    why: Why = UNSET


class EventPick(Struct, kw_only=True):
    """The two cards that the AI draws for a combat, and the event that it plays."""

    drawn: Annotated[
        list[str], doc("Event ids. A card known only as usable or not is `card_1` or `card_2`.")
    ]
    played: Annotated[str, doc("Absent when neither can be used.")] | UnsetType = UNSET
    rule: RuleId
    text: Text
    why: Why = UNSET


class StrikeBack(Struct, kw_only=True):
    """The dice of the player's unit in a melee, unless it is destroyed or routed first."""

    dice: DiceToHit
    hit_on: HitOn
    wound_on: WoundOn
    when: (
        Annotated[str, keyword("Beside the AI's strike. Left out: after it.", "before", "at_once")]
        | UnsetType
    ) = UNSET


class Melee(Struct, kw_only=True):
    """A melee, in the order to fight them. Its dice take in the traits and the AI's `event`."""

    unit: OwnUnit
    target: Target
    margin: Annotated[int, doc("The unit's Attack less the target's Armor.")]
    event: EventPick | UnsetType = UNSET
    rule: RuleId
    text: Text
    side: SideMet | UnsetType = UNSET
    dice: DiceToHit | UnsetType = UNSET
    hit_on: HitOn | UnsetType = UNSET
    wound_on: WoundOn | UnsetType = UNSET
    back: StrikeBack | UnsetType = UNSET
    why: Why = UNSET


class Waiting(Struct, kw_only=True):
    """An AI unit that is not activated, and why."""

    unit: OwnUnit
    rule: RuleId
    displaced: Displaced = UNSET
    text: Text
    reason: (
        Annotated[str, doc("`text` without the unit, to list together those that share it.")]
        | UnsetType
    ) = UNSET
    why: Why = UNSET


class BriefingEntry(Struct, kw_only=True):
    """What one unit does, if the ruler agrees."""

    unit: OwnUnit
    order: OrderId
    or_order: Annotated[str, doc("The other card, if it may serve too.")] | UnsetType = UNSET
    action: Action
    targets: Annotated[list[str], doc("Enemy ids, best first.")]
    flank_only: Annotated[list[str], doc("Targets too well armored to charge in front.")]
    forbidden: Annotated[list[str], doc("Enemies that it never charges this turn.")]
    condition: Annotated[str, doc("When the entry is carried out, as a sentence.")]
    instruction: Annotated[str, doc("What it then does, as a sentence that names no unit.")]
    otherwise: Annotated[str, doc("What it does if not, with an order left over at the end.")]
    rule: RuleId
    displaced: Displaced = UNSET
    text: Text
    why: Why = UNSET


class Outcome(Struct, kw_only=True):
    """The end of the battle."""

    winner: Annotated[str, keyword("Who won.", "ai", "player", "draw")]
    reason: Annotated[str, keyword("How.", "annihilation", "general", "half_points", "score")]
    rule: RuleId
    text: Text


class TraceEntry(Struct, kw_only=True):
    """One step of the AI's reasoning. For reading; its details may change."""

    kind: Annotated[
        str,
        keyword(
            "What it records. `card` entries show the AI's hand and deck.",
            *("die", "tie", "refusal", "fact", "card"),
        ),
    ]
    unit: Annotated[str, doc("The unit concerned.")] | UnsetType = UNSET
    options: Annotated[list[str], doc("What was tied, refused, drawn or found.")]
    chosen: Annotated[str, doc("What the die gave.")] | UnsetType = UNSET
    rule: RuleId
    text: Text


class Line(Struct, kw_only=True):
    """The AI's battle line."""

    roll: Annotated[int, doc("Absent when the board already places the AI.")] | UnsetType = UNSET
    length: Annotated[int, doc("Cards in the front rank.")]
    ranks: Annotated[
        list[list[str]], doc("Unit ids: front rank first, each from the player's left to right.")
    ]
    rule: RuleId
    text: Text
    player_line: (
        Annotated[int, doc("The player's line, as counted. The request's field corrects it.")]
        | UnsetType
    ) = UNSET
    why: Why = UNSET


class GeneralPlace(Struct, kw_only=True):
    """The unit that the AI's General joins."""

    rolls: Faces
    unit: OwnUnit
    rule: RuleId
    text: Text
    why: Why = UNSET


class SetupStep(Struct, kw_only=True):
    """One step of setting up, in the order to carry them out."""

    units: Annotated[list[str], doc("The units concerned.")]
    rule: RuleId
    text: Text
    why: Why = UNSET
