"""A large game is worked on in a helper process, and plays as it would in the worker itself."""

import asyncio
from functools import partial
from operator import methodcaller

import msgspec
import pytest

from onus_solo import engine
from onus_solo.api.work import workload
from onus_solo.model.sessions import (
    CombatAction,
    NewSession,
    SessionEventRequest,
    SessionGuideRequest,
    SessionMeleeRequest,
    SessionRequest,
    Wounds,
)
from onus_solo.sessions import acts, decisions
from onus_solo.sessions.corrections import add_wounds
from onus_solo.sessions.keeper import Keeper, Terms
from onus_solo.sessions.service import Sessions
from onus_solo.sessions.sqlite import SqliteStore
from onus_solo.sessions.views import Viewer
from tests.sessions.support import CLASH

GUIDED, TERMS = Viewer("en", is_guided=True), Terms()


async def _play(sessions):
    new = msgspec.convert({"board": CLASH, "state": {"seed": "trebia"}}, NewSession)
    game = (await sessions.create(new, GUIDED)).id
    guide = partial(sessions.guide, game, TERMS, lang="en")
    play = partial(sessions.play, game, TERMS, strict=False)
    view, _ = await guide(methodcaller("go_on", SessionGuideRequest()))
    first, second, *_ = (row.combat for row in view.guide.combats)
    wound = partial(add_wounds, unit_id="p1", wounds=Wounds(add=1))
    answers = [
        await guide(methodcaller("combat", CombatAction(combat=first, do="roll"))),
        await play(acts.FIGHT, SessionEventRequest(combat=second)),
        await play(acts.FIGHT, SessionEventRequest(replace=True)),
        await sessions.correct(game, TERMS, "unit", wound, GUIDED),
        await sessions.undo(game, TERMS, GUIDED),
        await sessions.consult(game, TERMS, decisions.MELEES, SessionMeleeRequest(), strict=False),
        await play(decisions.TURN, SessionRequest(resolve=True)),
        await sessions.view(game, GUIDED),
    ]
    return msgspec.json.encode(answers).replace(game.encode(), b"")


async def played(folder):
    store, workplace = SqliteStore(folder), workload.Workload()
    try:
        keeper = Keeper(store, keep_days=1, max_games=9)
        return await _play(Sessions(keeper, workplace, max_steps=99))
    finally:
        await workplace.close()
        await store.close()


def test_every_kind_of_request_is_worked_out_in_a_helper(tmp_path, monkeypatch):
    in_the_worker = asyncio.run(played(tmp_path))
    for name in ("combat_rows", "melees_for", "standing_of"):
        monkeypatch.delattr(engine, name)  # a helper has its own
    with pytest.raises(AttributeError):
        asyncio.run(played(tmp_path))
    monkeypatch.setattr(workload, "MOST_UNITS_INLINE", 5)
    assert asyncio.run(played(tmp_path)) == in_the_worker
