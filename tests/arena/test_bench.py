"""The benchmark times nothing here, but its boards and its client must keep working."""

import sys

import msgspec
import pytest

from onus_solo import engine
from onus_solo.arena.referee import check_turn
from onus_solo.reading.body import MAX_BODY
from onus_solo.reading.checks import check_request
from tests.bench import boards
from tests.bench.client import Connection, flood, message
from tests.support.server import ROOT, running_server


def test_mid_battle_boards_order_every_unit_and_nearly_all_act():
    acting = 0
    for seed in range(10):
        request = boards.request(boards.mid_battle(seed))
        answer = engine.play_turn(request)
        assert (answer.orders[0].order, check_turn(request, answer)) == ("full_mobilization", [])
        acting += len(answer.activations)
    assert acting >= 100


@pytest.mark.parametrize("army", boards.ARMIES)
def test_the_worst_boards_are_within_the_limits(army):
    for layout in boards.LAYOUTS:
        body = boards.worst(layout, army)
        check_request(boards.request(body), need_positions=True)
        assert len(body["board"]["units"]) == 300
        assert len(boards.encode(body)) <= MAX_BODY


def test_the_boards_with_terrain_are_within_the_limits():
    for ground in boards.GROUNDS:
        body = boards.worst_terrain(ground, "mixed", "blocks", "foot")
        check_request(boards.request(body), need_positions=True)
        assert len(boards.encode(body)) <= MAX_BODY
    request = boards.request(boards.with_terrain(boards.mid_battle(0)))
    assert (len(request.board.terrain), engine.play_turn(request).warnings) == (8, [])


def test_the_client_reads_whole_answers_and_never_times_a_refusal():
    body = boards.encode(boards.mid_battle(0, 120))
    command = [sys.executable, "-m", "tests.bench.server"]
    with running_server(command=command, cwd=ROOT) as server, Connection(server.port) as connection:
        assert connection.ask(message("/v1/echo-bytes", body)) == body
        echoed = msgspec.json.decode(connection.ask(message("/v1/echo", body)))
        assert boards.request(echoed) == boards.request(boards.mid_battle(0, 120))
        assert flood(server.port, [message("/health/live")] * 9, 4) > 0
        with pytest.raises(RuntimeError, match="422"):
            connection.time(message("/v1/turn", b"{}"))
