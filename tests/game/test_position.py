"""A copy of a position can be played on, and the first is none the wiser."""

from onus_solo import engine
from onus_solo.game.boards import board_of, position_of
from tests.solo.battles import battle, request_of
from tests.support.half_turn import play_half_turn


def played_on(position, request):
    play_half_turn(position, request)
    return board_of(position)


def test_a_copy_plays_as_the_engine_does_and_leaves_the_first_alone():
    for seed in range(40):
        request = request_of(battle(seed), resolve=True)
        position = position_of(request.board, request.rules)
        before, copy = board_of(position), position.copy()
        assert played_on(copy, request) == engine.play_turn(request).board
        assert board_of(position) == before
        assert board_of(copy.copy()) == board_of(copy) == played_on(position, request)
