"""A stored game on the wire: what is posted to it, what it answers, and its export."""

from typing import Annotated, Any, Literal, get_args

from msgspec import UNSET, Meta, Struct, UnsetType, field

from onus_solo.model.answers import (
    Answer,
    BriefingAnswer,
    EventAnswer,
    FightAnswer,
    MeleeAnswer,
    MoveAnswer,
    OddsAnswer,
    OptionsAnswer,
    TurnAnswer,
)
from onus_solo.model.base import (
    MAX_GAME_META,
    MAX_UNITS_A_SIDE,
    Id,
    Language,
    Name,
    Side,
    Strict,
    clients_own,
    doc,
    keyword,
)
from onus_solo.model.board import Board, Unit
from onus_solo.model.decisions import Notice, Outcome
from onus_solo.model.derived import patch_of, twin_of
from onus_solo.model.guide import StepReply
from onus_solo.model.progress import Guidance, Progress, SetUp
from onus_solo.model.requests import Combat, Include, Move, SetupRequest, State, Table
from onus_solo.model.rules import Rules
from onus_solo.model.standing import EngagedPair, Score

MAX_STEPS = 5000
# An import starts no higher, so that it has room to be played on and exported again.
MAX_FIRST_REVISION = 10**12
MAX_REVISION = 2 * MAX_FIRST_REVISION

StepKind = Literal[
    "turn",
    "briefing",
    "event",
    "unit",
    "board",
    "rules",
    "details",
    "add_unit",
    "remove_unit",
    "move",
    "fight",
    "guide",
]
Revision = Annotated[int, doc("Every write raises it by one. In quotes, it is the `ETag`.")]
Moment = Annotated[
    str,
    Meta(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}Z\Z", max_length=20),
    doc("In UTC, like `2030-01-31T18:00:00Z`."),
]
GameName = Annotated[Name, doc("What the player calls this game.")] | UnsetType
GameMeta = Annotated[dict[str, Any], clients_own(MAX_GAME_META)] | UnsetType
ToPlay = (
    Annotated[Side, doc("Whose turn it is, once a client has said. The AI's turn passes it on.")]
    | UnsetType
)
Ask = (
    Annotated[
        list[Literal["rolls", "cards"]],
        Meta(max_length=2, description="The `table.ask` of the guide's routes."),
    ]
    | UnsetType
)
FromStart = (
    Annotated[bool, doc("From where the unit stood as this side's turn began, in a guided game.")]
    | UnsetType
)


class GameDetails(Strict, kw_only=True):
    """What a client may keep with a game. No rule reads it."""

    name: GameName = UNSET
    meta: GameMeta = UNSET
    to_play: ToPlay = UNSET
    ask: Ask = UNSET


class NewSession(Strict, kw_only=True):
    """A battle to keep. The `board` and `state` of `/v1/setup` will do."""

    board: Board
    state: State = field(default_factory=State)
    rules: Rules = field(default_factory=Rules)
    name: GameName = UNSET
    meta: GameMeta = UNSET
    to_play: ToPlay = UNSET
    ask: Ask = UNSET


class SessionSetupRequest(SetupRequest, kw_only=True):
    """A set-up, and the name of the game that it starts."""

    name: GameName = UNSET


class SessionGuideRequest(Strict, kw_only=True):
    """`{}` starts the AI's turn. A `reply` goes on with whatever is being asked."""

    reply: StepReply | UnsetType = UNSET
    tick: (
        Annotated[Literal["on", "off"], doc("Only ticks or unticks the reply's options.")]
        | UnsetType
    ) = UNSET


class CombatAction(Strict, kw_only=True):
    """What to do with a combat of the guide's list. One that is not on it is added."""

    combat: Combat
    do: Annotated[
        Literal["add", "event", "roll", "mark", "reopen", "remove"],
        doc("`event` draws the AI's. `mark` is for one rolled by hand, `remove` for your shots."),
    ]


class Wounds(Strict, kw_only=True):
    """A change to a unit's wounds."""

    add: Annotated[int, Meta(ge=-100, le=100, description="Below zero, it takes wounds off.")]


class EmptyRequest(Strict):
    """There is nothing to say: send `{}`, or no body."""


class SessionMeleeRequest(Strict, kw_only=True):
    """A request, less what the session keeps. `{}` will do."""

    board: (
        Annotated[Board, doc("In place of the stored board. A write then needs `If-Match`.")]
        | UnsetType
    ) = UNSET
    table: Table = field(default_factory=Table)
    events: (
        Annotated[
            Literal["now", "later"],
            doc("`later` leaves events to `/event`. Default: `now`, or as in what is replaced."),
        ]
        | UnsetType
    ) = UNSET
    include: Annotated[
        list[Include], Meta(max_length=8, description="Extras. The trace leaves out the cards.")
    ] = []
    lang: Annotated[Language, doc("Default: `Accept-Language`, else English.")] | UnsetType = UNSET
    resolve: (
        Annotated[bool, doc("For `/turn`: roll its morale tests and fights, and run who flees.")]
        | UnsetType
    ) = UNSET


class SessionOptionsRequest(SessionMeleeRequest, kw_only=True):
    """A session's request, and the unit to ask about."""

    unit: Annotated[Id, doc("A unit of either side.")]
    from_start: FromStart = UNSET


class SessionOddsRequest(SessionMeleeRequest, kw_only=True):
    """A session's request, and the combat to give the odds of."""

    combat: Combat


class SessionRequest(SessionMeleeRequest, kw_only=True):
    """A request for a step that the session keeps. `{}` will do."""

    replace: Annotated[
        bool,
        doc(
            "Take the last step back and make it again, with `table` added to its own."
            " Its `board`, `events`, `lang`, `resolve` and `combat` hold unless they are given."
        ),
    ] = False


class SessionEventRequest(SessionRequest, kw_only=True):
    """A session's request, and a `combat` to pick an event for or to roll. `replace` needs none."""

    combat: Combat | UnsetType = UNSET


class SessionMoveRequest(SessionRequest, kw_only=True):
    """A session's request, and the move to make. With `replace`, it stands for the last one."""

    move: Move
    from_start: FromStart = UNSET


RulesPatch = patch_of(Rules)
UnitPatch = patch_of(Unit)
GameDetailsPatch = patch_of(GameDetails)


class SessionAnswer(Answer, kw_only=True):
    """What any of a session's decisions carries."""

    revision: Revision


@twin_of(TurnAnswer)
class SessionTurn(SessionAnswer):
    """The answer of `/v1/turn`, less `state`. The board afterwards is now the stored one."""


@twin_of(BriefingAnswer)
class SessionBriefing(SessionAnswer):
    """The answer of `/v1/briefing`, less `state`. The cards' effects are on the stored board."""


@twin_of(EventAnswer)
class SessionEvent(SessionAnswer):
    """The answer of `/v1/event`, less `state`."""


@twin_of(MeleeAnswer)
class SessionMelees(SessionAnswer):
    """The answer of `/v1/melee`, less `seed`. It changes nothing, so `revision` stays."""


@twin_of(OptionsAnswer)
class SessionOptions(SessionAnswer):
    """The answer of `/v1/options`. It changes nothing, so `revision` stays."""


@twin_of(MoveAnswer)
class SessionMove(SessionAnswer):
    """The answer of `/v1/move`. A legal move's `board` is now the stored one."""


@twin_of(OddsAnswer)
class SessionOdds(SessionAnswer):
    """The answer of `/v1/odds`. It changes nothing, so `revision` stays."""


@twin_of(FightAnswer)
class SessionFight(SessionAnswer):
    """The answer of `/v1/fight`, less `state`. Its `board` is now the stored one."""


@twin_of(FightAnswer, "board")
class KeptFight(SessionAnswer):
    """A fight's answer as the history has it, with no `board`."""


class Asked(Struct, kw_only=True):
    """What `replace` needs of a step's request."""

    table: Annotated[Table, doc("The request's, with all that `replace` has added.")]
    events: Annotated[str, keyword("The request's.", "now", "later")]
    lang: Annotated[str, keyword("Of the answer's sentences.", *get_args(Language))]
    board_before: (
        Annotated[Board, doc("What a turn or briefing started from, or what an act was sent with.")]
        | UnsetType
    ) = UNSET
    combat: Combat | UnsetType = UNSET
    resolve: Annotated[bool, doc("The request's.")] | UnsetType = UNSET


class Translation(Struct, kw_only=True):
    """A decision's answer in another language."""

    turn: SessionTurn | UnsetType = UNSET
    briefing: SessionBriefing | UnsetType = UNSET
    event: SessionEvent | UnsetType = UNSET


class Decision(Asked, kw_only=True):
    """What was asked, and one of `turn`, `briefing` and `event`, without `board` or `picture`."""

    turn: SessionTurn | UnsetType = UNSET
    briefing: SessionBriefing | UnsetType = UNSET
    event: SessionEvent | UnsetType = UNSET
    translations: (
        Annotated[dict[str, Translation], doc("In an export, of the guide's decisions.")]
        | UnsetType
    ) = UNSET


class Act(Asked, kw_only=True):
    """A `move` and its `verdict`, or a `combat` and its `fight`, without `board` or `picture`."""

    move: Move | UnsetType = UNSET
    verdict: SessionMove | UnsetType = UNSET
    fight: KeptFight | UnsetType = UNSET


Decisions = Annotated[
    list[Decision], doc("The last turn or briefing, then each event picked since.")
]


class SessionView(Struct, kw_only=True):
    """All that it takes to draw a game. Never the seed, the hand or the deck."""

    id: Annotated[str, doc("A secret: whoever has it can play, export or delete the game.")]
    revision: Revision
    turn: Annotated[int, doc("The AI's own turn, about to be played.")]
    board: Board
    rules: Rules
    decisions: Decisions
    outcome: Outcome | UnsetType = UNSET
    can_undo: Annotated[bool, doc("Whether there is a step to take back.")]
    can_redo: Annotated[bool, doc("Whether there is an undone step to bring back.")]
    can_replace: Annotated[bool, doc("Whether the last of `decisions` is also the last step.")]
    expires_at: Annotated[Moment, doc("When the game is deleted, unless it is used before.")]
    warnings: Annotated[list[Notice], doc("About the request that this answers.")] = []
    name: GameName = UNSET
    meta: GameMeta = UNSET
    to_play: ToPlay = UNSET
    # With defaults, since the views that 1.0.0 kept for retries have none of the three.
    engaged: Annotated[list[EngagedPair], doc("Every melee on the board.")] = []
    destroyed: Annotated[list[str], doc("The units that have no life left, or are `gone`.")] = []
    score: Score = field(default_factory=lambda: Score(ai=0, player=0))
    ask: Ask = UNSET
    guide: Guidance | UnsetType = UNSET
    turn_under_way: (
        Annotated[int, doc("The turn that is being played, as a scenario counts them.")] | UnsetType
    ) = UNSET


class HistoryEntry(Struct, kw_only=True):
    """One step of a game."""

    revision: Annotated[int, doc("The revision that it made.")]
    at: Moment
    kind: Annotated[str, keyword("What was played or corrected.", "start", *get_args(StepKind))]
    undone: Annotated[bool, doc("Whether it is taken back, and waits for a redo.")] = False
    units: Annotated[
        list[Unit], doc("Those that a correction or an act changed, as it left them.")
    ] = []
    decision: Decision | UnsetType = UNSET
    removed: Annotated[Id, doc("The unit that it took out of the game.")] | UnsetType = UNSET
    details: GameDetails | UnsetType = UNSET
    act: Act | UnsetType = UNSET


class History(Struct, kw_only=True):
    """A game's steps. Undo and redo move along them, and are not steps themselves."""

    revision: Revision
    steps: Annotated[list[HistoryEntry], doc("Oldest first.")]


class Battle(NewSession, kw_only=True):
    """A game at one moment, secrets and all."""

    decisions: Decisions = []
    corrected: Annotated[
        bool, doc("Whether a correction or an act came after the last decision.")
    ] = False
    progress: Progress | UnsetType = UNSET
    set_up: Annotated[dict[str, SetUp], doc("By language.")] | UnsetType = UNSET

    @property
    def details(self) -> GameDetails:
        return GameDetails(name=self.name, meta=self.meta, to_play=self.to_play, ask=self.ask)


class Change(Strict, kw_only=True):
    """How a battle differs on the other side of a step. What is left out is the same."""

    board: Board | UnsetType = UNSET
    units: Annotated[
        list[Unit], Meta(max_length=2 * MAX_UNITS_A_SIDE, description="In place of their ids.")
    ] = []
    state: State | UnsetType = UNSET
    rules: Rules | UnsetType = UNSET
    shared: Annotated[int, Meta(ge=0, description="How many decisions both sides have.")]
    decisions: Annotated[list[Decision], doc("Those after the shared ones.")] = []
    corrected: Annotated[bool, doc("As on the other side.")]
    details: GameDetails | UnsetType = UNSET
    progress: Progress | UnsetType = UNSET


class Step(Strict, kw_only=True):
    """One write that undo can take back."""

    revision: Annotated[int, Meta(ge=1, description="The revision that it made.")]
    at: Moment
    kind: Annotated[StepKind, doc("What was played or corrected.")]
    change: Change
    act: Act | UnsetType = UNSET


Steps = Annotated[list[Step], Meta(max_length=MAX_STEPS)]


class Export(Battle, kw_only=True):
    """A whole game. It holds the seed, the AI's hand and the order of the deck."""

    format: Annotated[Literal[1], doc("Every later release opens this format.")]
    revision: Annotated[
        int, Meta(ge=1, le=MAX_REVISION, description="An import carries on from it.")
    ]
    started_at: Moment
    done: Annotated[Steps, doc("Oldest first; each `change` leads back.")] = []
    undone: Annotated[Steps, doc("Next to redo first; each `change` leads on.")] = []
