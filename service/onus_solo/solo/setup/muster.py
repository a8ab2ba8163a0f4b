"""The whole set-up, in the booklet's order. What the board already fixes is kept."""

from collections.abc import Iterator

from msgspec import UNSET
from msgspec.structs import asdict, replace

from onus_solo.errors import ImpossibleRequest
from onus_solo.field.units import Unit, position
from onus_solo.model import board as wire
from onus_solo.model.base import MAX_UNITS_A_SIDE
from onus_solo.model.problems import Fault
from onus_solo.model.requests import PoolCard, SetupRequest
from onus_solo.solo.game import Game
from onus_solo.solo.setup.army import Draw, draw_army
from onus_solo.solo.setup.deployment import Ground, ranks_of, roll_line
from onus_solo.solo.setup.general import place_general
from onus_solo.solo.table import FACES, Caveat


class Muster:
    """Each roll is 0, and `draw` None, where the scenario has settled that step."""

    def __init__(self) -> None:
        self.draw: Draw | None = None
        self.drawn: list[Unit] = []  # in the order of `draw`
        self.line_roll = 0
        self.spacing = 0.0
        self.ranks: list[list[Unit]] = []
        self.general = ""
        self.general_rolls: list[int] = []
        self.first_roll = 0
        self.first_player = ""
        self.units: list[wire.Unit] = []


def set_up(game: Game, request: SetupRequest, pool: list[PoolCard]) -> Muster:
    muster, field = Muster(), game.field
    has_map = all(unit.card.at is not UNSET for unit in field.player)
    if field.ai and pool:
        pointer = "#/pool" if request.roster is UNSET else "#/roster"
        game.table.caveats.append(Caveat("unused_pool", pointer, {}))
    if not field.ai:
        _draw(game, muster, request, pool)
    _deploy(game, muster, request, has_map)
    _name_recruits(muster, request)
    if field.general is None:
        field.general, muster.general_rolls = place_general(game, muster.ranks)
        field.general.has_general = True
    muster.general = field.general.id
    if not game.table.asks_for_cards:  # setup.hand
        game.deck.top_up()
    _choose_first_player(game, muster, request)
    muster.units = _cards(muster, request, has_map)
    return muster


def _draw(game: Game, muster: Muster, request: SetupRequest, pool: list[PoolCard]) -> None:
    room = MAX_UNITS_A_SIDE - len([unit for unit in request.board.units if unit.side == "ai"])
    muster.draw = draw_army(game, [unit.card for unit in game.field.player], pool, room)
    for card in muster.draw.from_piles + muster.draw.top_up:
        printed = asdict(card)
        del printed["copies"]
        recruit = wire.Unit(id=str(len(muster.drawn)), side="ai", **printed)
        muster.drawn.append(Unit(recruit, 1.0, game.rules))
    if not muster.drawn:
        detail = "The pool has no card that the AI may field."
        if muster.draw.mercenaries_left_out:
            detail += " Its mercenaries are left out, because the player fields some."
        raise ImpossibleRequest([Fault(pointer="#/pool", detail=detail)])


def _deploy(game: Game, muster: Muster, request: SetupRequest, has_map: bool) -> None:
    field = game.field
    army = field.ai + muster.drawn
    loose = [unit for unit in army if unit.card.at is UNSET]
    if loose:
        player_line = len(ranks_of(field.player)[0]) if has_map else len(field.player)
        ground = Ground(
            game,
            2.0 * max([unit.box.half_width for unit in loose]),
            2.0 * max([unit.box.half_depth for unit in loose]),
            [unit.box for unit in army + field.player if unit.card.at is not UNSET],
        )
        muster.line_roll = roll_line(game)
        length = ground.line_length(
            muster.line_roll, request.player_line or player_line, len(loose)
        )
        ranks = ground.places(len(loose), length)
        if ranks is None:
            detail = f"The table has no room for the AI's {len(loose)} cards. Give a larger one."
            raise ImpossibleRequest([Fault(pointer="#/board", detail=detail)])
        muster.spacing = ground.spacing
        shuffled = game.dice.stream("place").shuffled(loose)
        for unit, box in zip(shuffled, [box for rank in ranks for box in rank], strict=True):
            unit.box = unit.box.placed(box.x, box.y, box.facing)
    elif request.player_line:
        game.table.caveats.append(Caveat("unused_player_line", "#/player_line", {}))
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


def _choose_first_player(game: Game, muster: Muster, request: SetupRequest) -> None:
    """setup.first_player"""
    if request.first_player is not UNSET:
        muster.first_player = request.first_player
        return
    muster.first_roll = game.table.roll("first_player", game.dice.stream("first_player"))
    faces = [str(face) for face in FACES]
    game.trace.add("die", "setup.first_player", faces, str(muster.first_roll))
    muster.first_player = "player" if muster.first_roll <= 3 else "ai"


def _cards(muster: Muster, request: SetupRequest, has_map: bool) -> list[wire.Unit]:
    per_ud = request.board.per_ud
    cards: dict[str, wire.Unit] = {card.id: card for card in request.board.units}
    for rank in muster.ranks:
        for unit in rank:
            at = position(unit.box, per_ud) if has_map and unit.card.at is UNSET else unit.card.at
            cards[unit.id] = replace(unit.card, id=unit.id, at=at, general=unit.has_general)
    return list(cards.values())
