"""The whole set-up, in the booklet's order. What the board already fixes is kept."""

from collections.abc import Iterator

from msgspec import UNSET
from msgspec.structs import asdict, replace

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.overrides import FACES, Caveat
from onus_solo.booklet.setup.army import Draw, draw_army
from onus_solo.booklet.setup.deployment import Deployment, frontage, ranks_of, roll_line
from onus_solo.booklet.setup.general import place_general
from onus_solo.errors import ImpossibleRequest
from onus_solo.game.boards import place_of, unit_of
from onus_solo.game.units import Unit
from onus_solo.game.victory import left_to
from onus_solo.messages import say, speaking
from onus_solo.model import board as wire
from onus_solo.model.base import MAX_UNITS_A_SIDE, Side
from onus_solo.model.problems import Fault
from onus_solo.model.requests import PoolCard, SetupRequest


class Muster:
    """Each roll is 0, and `draw` None, where the scenario has settled that step."""

    def __init__(self) -> None:
        self.draw: Draw | None = None
        self.drawn: list[Unit] = []  # in the order of `draw`
        self.line_roll = 0
        self.player_line = 0
        self.spacing = 0.0
        self.is_broken_up = False
        self.ranks: list[list[Unit]] = []
        self.general = ""
        self.general_rolls: list[int] = []
        self.first_roll = 0
        self.first_player: Side = "ai"
        self.units: list[wire.Unit] = []


def set_up(ai: AiPlayer, request: SetupRequest, pool: list[PoolCard]) -> Muster:
    muster, position = Muster(), ai.position
    has_map = all(unit.card.at is not UNSET for unit in position.player)
    if position.ai and pool:
        pointer = "#/pool" if request.roster is UNSET else "#/roster"
        ai.overrides.caveats.append(Caveat("unused_pool", pointer, {}))
    if not position.ai:
        _draw(ai, muster, request, pool)
    _deploy(ai, muster, request, has_map)
    _name_recruits(muster, request)
    general = next((unit for unit in left_to(position, True) if unit.has_general), None)
    if general is None:
        general, muster.general_rolls = place_general(ai, muster.ranks)
        position.ai_general, general.has_general = general, True
    muster.general = general.id
    if not ai.overrides.asks_for_cards:  # setup.hand
        ai.deck.top_up()
    _choose_first_player(ai, muster, request)
    muster.units = _cards(muster, request, has_map)
    return muster


def _draw(ai: AiPlayer, muster: Muster, request: SetupRequest, pool: list[PoolCard]) -> None:
    room = MAX_UNITS_A_SIDE - len([unit for unit in request.board.units if unit.side == "ai"])
    theirs = [unit.card for unit in left_to(ai.position, False)]
    own = [unit.card for unit in left_to(ai.position, True)]
    muster.draw = draw_army(ai, theirs, own, pool, room)
    for card in muster.draw.from_piles + muster.draw.top_up:
        printed = asdict(card)
        del printed["copies"]
        recruit = wire.Unit(id=str(len(muster.drawn)), side="ai", **printed)
        muster.drawn.append(unit_of(recruit, 1.0, ai.rules))
    if not muster.drawn:
        with speaking(request.lang):
            detail = say("muster.no_card")
            if muster.draw.mercenaries_left_out:
                detail += say("muster.no_mercenaries")
            raise ImpossibleRequest([Fault(pointer="#/pool", detail=detail)])


def _deploy(ai: AiPlayer, muster: Muster, request: SetupRequest, has_map: bool) -> None:
    position = ai.position
    army = position.ai + muster.drawn
    loose = [unit for unit in army if unit.card.at is UNSET]
    if loose:
        counted = frontage(position.player) if has_map else len(position.player)
        muster.player_line = request.player_line or counted
        kinds = {unit.kind for unit in loose}
        closed = [each for each in position.terrain.features if kinds & set(each.closed_to)]
        deployment = Deployment(
            ai,
            2.0 * max([unit.box.half_width for unit in loose]),
            2.0 * max([unit.box.half_depth for unit in loose]),
            [unit.box for unit in army + position.player if unit.card.at is not UNSET],
            closed if has_map else [],
        )
        muster.line_roll = roll_line(ai)
        length = deployment.line_length(muster.line_roll, muster.player_line, len(loose))
        ranks = deployment.places(len(loose), length)
        if ranks is None:
            with speaking(request.lang):
                detail = say("muster.no_room", count=len(loose))
                raise ImpossibleRequest([Fault(pointer="#/board", detail=detail)])
        muster.spacing, muster.is_broken_up = deployment.spacing, deployment.is_broken_up
        shuffled = ai.dice.stream("place").shuffled(loose)
        for unit, box in zip(shuffled, [box for rank in ranks for box in rank], strict=True):
            unit.box = unit.box.placed(box.x, box.y, box.facing)
    elif request.player_line:
        ai.overrides.caveats.append(Caveat("unused_player_line", "#/player_line", {}))
    muster.ranks = ranks_of(army)


def _name_recruits(muster: Muster, request: SetupRequest) -> None:
    """Ids run along the line, so that they are easy to find on the table."""
    if muster.drawn:
        names = _free_ids({unit.id for unit in request.board.units})
        for rank in muster.ranks:
            for unit in rank:
                unit.id = next(names)


def _free_ids(taken: set[str]) -> Iterator[str]:
    for number in range(1, len(taken) + MAX_UNITS_A_SIDE + 1):
        if f"a{number}" not in taken:
            yield f"a{number}"


def _choose_first_player(ai: AiPlayer, muster: Muster, request: SetupRequest) -> None:
    """setup.first_player"""
    given = request.first_player or request.board.first_player
    if given is not UNSET:
        muster.first_player = given
        return
    muster.first_roll = ai.overrides.roll("first_player", ai.dice.stream("first_player"))
    faces = [str(face) for face in FACES]
    ai.trace.add("die", "setup.first_player", faces, str(muster.first_roll))
    muster.first_player = "player" if muster.first_roll <= 3 else "ai"


def _cards(muster: Muster, request: SetupRequest, has_map: bool) -> list[wire.Unit]:
    per_ud = request.board.per_ud
    cards: dict[str, wire.Unit] = {card.id: card for card in request.board.units}
    for rank in muster.ranks:
        for unit in rank:
            at = place_of(unit.box, per_ud) if has_map and unit.card.at is UNSET else unit.card.at
            cards[unit.id] = replace(unit.card, id=unit.id, at=at, general=unit.has_general)
    return list(cards.values())
