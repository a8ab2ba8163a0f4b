"""A session through the client that openapi-python-client generates."""

import json
import sys

from onus_client import Client
from onus_client.api.decisions import play_turn
from onus_client.api.sessions import (
    correct_unit,
    create_session,
    delete_session,
    get_session,
    play_session_turn,
    undo_step,
)
from onus_client.models import (
    Board,
    DecisionRequest,
    InputNeededProblem,
    NewSession,
    Problem,
    SessionRequest,
    SessionTurn,
    SessionView,
    State,
    Table,
    TableAskItem,
    TurnAnswer,
    UnitPatch,
)


def play(onus: Client, board: Board) -> list[str]:
    game = create_session.sync(client=onus, body=NewSession(board, State(seed="trebia")))
    assert isinstance(game, SessionView), game

    turn = play_session_turn.sync(game.id, client=onus, body=SessionRequest())
    assert isinstance(turn, SessionTurn), turn
    log = [activation.text for activation in turn.activations]

    wounded = correct_unit.sync(game.id, "p2", client=onus, body=UnitPatch(wounds=4))
    assert isinstance(wounded, SessionView), wounded
    log += [f"wounds: {unit.wounds}" for unit in wounded.board.units if unit.id == "p2"]

    own_dice = SessionRequest(table=Table(ask=[TableAskItem.ROLLS]))
    asked = play_session_turn.sync(game.id, client=onus, body=own_dice)
    assert isinstance(asked, InputNeededProblem), asked
    log.append(f"needs: {asked.need.name}")

    undone = undo_step.sync(game.id, client=onus)
    assert isinstance(undone, SessionView), undone
    log.append(f"can redo: {json.dumps(undone.can_redo)}")

    # An answer has open types of its own, which go back in by way of a dict.
    request = DecisionRequest(Board.from_dict(undone.board.to_dict()))
    stateless = play_turn.sync(client=onus, body=request)
    assert isinstance(stateless, TurnAnswer), stateless
    request.state = State.from_dict(stateless.state.to_dict())
    following = play_turn.sync(client=onus, body=request)
    assert isinstance(following, TurnAnswer), following
    log.append(f"stateless turn: {following.turn}")

    delete_session.sync(game.id, client=onus)
    gone = get_session.sync(game.id, client=onus)
    assert isinstance(gone, Problem), gone
    return [*log, f"after deleting: {gone.status}"]


if __name__ == "__main__":
    print(json.dumps(play(Client(sys.argv[1]), Board.from_dict(json.loads(sys.argv[2])))))
