"""What is said beside a board, so that a client needs no geometry to read it."""

from msgspec import UNSET, UnsetType

from onus_solo.booklet.overrides import Caveat
from onus_solo.game import victory
from onus_solo.game.arrivals import bring_on, players_turn
from onus_solo.game.barriers import stands_in
from onus_solo.game.boards import position_of
from onus_solo.game.objectives import holder
from onus_solo.game.position import Position
from onus_solo.game.units import edge_name
from onus_solo.model.answers import Answer
from onus_solo.model.base import Language
from onus_solo.model.board import Board, Unit
from onus_solo.model.decisions import Arrival, Outcome
from onus_solo.model.rules import Rules
from onus_solo.model.standing import EngagedPair, Held, Score
from onus_solo.wording import combat as combat_words
from onus_solo.wording import scenario as scenario_words
from onus_solo.wording import table as table_words
from onus_solo.wording.voice import Voice


def outcome_of(board: Board, rules: Rules, lang: Language = "en", turn: int = 0) -> Outcome | None:
    """How the battle has ended, if it has. A limit on turns needs the `turn` that is under way."""
    return worded_outcome(_in_turn(board, rules, turn), Voice(lang, board)) or None


def standing_of(board: Board, rules: Rules, lang: Language = "en", turn: int = 0) -> Answer:
    """Only `outcome`, `engaged`, `destroyed`, `score` and `warnings`, of a checked board."""
    position, voice = _in_turn(board, rules, turn), Voice(lang, board)
    warnings = [table_words.warning(voice, each) for each in terrain_caveats(position, voice)]
    answer = Answer(outcome=worded_outcome(position, voice), warnings=warnings)
    add_standing(answer, position)
    return answer


def bring_on_the_players(board: Board, rules: Rules, ais_turn: int) -> tuple[Board, list[str]]:
    """As the player's turn begins, before that one of the AI's. It gives the ids that came on."""
    turn = players_turn(board, ais_turn)
    if victory.is_past_the_limit(rules, turn):
        return board, []
    board, arrived = bring_on(board, rules, 0, turn)
    return board, [card.id for card in arrived]


def ais_arrivals(board: Board, rules: Rules, turn: int) -> list[Unit]:
    """Those that its turn will bring on."""
    return bring_on(board, rules, turn, 0)[1]


def worded_arrivals(board: Board, cards: list[Unit], lang: Language) -> list[Arrival]:
    return scenario_words.arrivals(Voice(lang, board), cards, board.per_ud)


def terrain_caveats(position: Position, voice: Voice) -> list[Caveat]:
    if not position.terrain.has_closed_ground:
        return []
    return _on_closed_ground(position, voice) + _drowned_fords(position, voice)


def _on_closed_ground(position: Position, voice: Voice) -> list[Caveat]:
    caveats: list[Caveat] = []
    for at, card in enumerate(position.board.units):
        if card.on_table and (feature := stands_in(position, position.by_id[card.id])):
            values = {"unit": voice.name(card.id), "feature": voice.feature(feature)}
            caveats.append(Caveat("closed_ground", f"#/board/units/{at}/at", values))
    return caveats


def _drowned_fords(position: Position, voice: Voice) -> list[Caveat]:
    """Laying a ford on a river is the first thing that anybody tries, and opens nothing."""
    waters = [each for each in position.terrain.features if each.sent.kind == "water"]
    caveats: list[Caveat] = []
    for ford in [each for each in waters if each.is_ford]:
        x, y = ford.region.x, ford.region.y
        deep = [each for each in waters if not each.is_ford and each.region.contains(x, y)]
        if deep and ford.region.contains(x, y):
            pointer = f"#/board/terrain/{(position.board.terrain or []).index(ford.sent)}"
            caveats.append(Caveat("drowned_ford", pointer, {"feature": voice.feature(deep[0])}))
    return caveats


def _in_turn(board: Board, rules: Rules, turn: int) -> Position:
    position = position_of(board, rules)
    position.turn = turn
    return position


def worded_outcome(position: Position, voice: Voice) -> Outcome | UnsetType:
    ended = victory.outcome(position)
    return UNSET if ended is None else combat_words.outcome(voice, position, *ended)


def add_standing(answer: Answer, position: Position) -> None:
    answer.engaged = [
        EngagedPair(
            unit=unit.id,
            enemy=contact.enemy.id,
            side=edge_name(contact.side),
            own_side=edge_name(contact.own_side),
        )
        for unit in position.ai
        for contact in sorted(unit.contacts, key=lambda contact: contact.enemy.id)
    ]
    answer.destroyed = sorted(unit.id for unit in position.lost)
    answer.score = Score(ai=victory.score(position, True), player=victory.score(position, False))
    if position.objectives:
        holders = {each.id: holder(position, each) for each in position.objectives}
        answer.score.held = [
            Held(objective=name, by=side) for name, side in holders.items() if side
        ]
