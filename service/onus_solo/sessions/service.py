"""What can be done with a stored game: read it, call a reducer, and keep the result."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from onus_solo.errors import ImpossibleRequest, InputNeeded
from onus_solo.model.base import Language
from onus_solo.model.problems import Fault
from onus_solo.model.requests import Request
from onus_solo.model.sessions import (
    Act,
    Battle,
    Export,
    History,
    NewSession,
    SessionAnswer,
    SessionMeleeRequest,
    SessionRequest,
    SessionView,
    StepKind,
)
from onus_solo.reading.keywords import respelled
from onus_solo.sessions import acts, decisions, errors, transfer, views
from onus_solo.sessions.corrections import Corrected
from onus_solo.sessions.game import Update, advance, redo, undo
from onus_solo.sessions.keeper import Keeper, Opened, Terms, Written

# Runs one of the engine's functions on a request, wherever the caller sees fit.
Runner = Callable[[Callable[..., Any], Request], Awaitable[Any]]


class Sessions:
    def __init__(self, keeper: Keeper, *, max_steps: int) -> None:
        self._keeper = keeper
        self._max_steps = max_steps

    async def create(self, new: NewSession, lang: Language) -> SessionView:
        return _view(await self._keeper.add(transfer.new_game(new, _moment()), []), lang)

    async def restore(self, export: Export, lang: Language) -> SessionView:
        game, steps = await asyncio.to_thread(transfer.imported, export)
        return _view(await self._keeper.add(game, steps), lang)

    async def view(self, game_id: str, lang: Language) -> SessionView:
        return _view(await self._keeper.open(game_id), lang)

    async def history(self, game_id: str) -> History:
        return await self._keeper.whole(game_id, views.history_of)

    async def export(self, game_id: str) -> Export:
        return await self._keeper.whole(game_id, transfer.exported)

    async def delete(self, game_id: str, terms: Terms) -> None:
        await self._keeper.delete(game_id, terms)

    async def consult(
        self,
        game_id: str,
        terms: Terms,
        query: decisions.Query,
        asked: SessionMeleeRequest,
        run: Runner,
        *,
        strict: bool,
    ) -> SessionAnswer:
        game = (await self._keeper.open(game_id)).game
        terms.check(game.revision)
        asked, repairs = (asked, []) if strict else respelled(asked, game.battle.rules)
        request = decisions.with_its_event(game.battle, decisions.request_for(game.battle, asked))
        with _discreetly():
            answer = await run(query.decide, request)
        shown = decisions.without_secrets(answer, query.answer, game.revision)
        return replace(shown, warnings=repairs + shown.warnings)

    async def play(
        self,
        game_id: str,
        terms: Terms,
        play: decisions.Play,
        asked: SessionRequest,
        run: Runner,
        *,
        strict: bool,
    ) -> Written[SessionAnswer]:
        async def edit(opened: Opened) -> tuple[Update | None, SessionAnswer]:
            game = opened.game
            wanted, repairs = (asked, []) if strict else respelled(asked, game.battle.rules)
            if asked.replace:
                if not game.done:
                    raise errors.NothingToReplace
                last = await self._keeper.step(opened, game.done - 1)
                wanted = decisions.asked_again(game, play, last, wanted)
                game = replace(undo(game, last).game, revision=game.revision)
            request = decisions.request_for(game.battle, wanted)
            if play is acts.FIGHT:
                request = decisions.with_its_event(game.battle, request)
            with _discreetly():
                answer = await run(play.decide, replace(request, include=[*asked.include, "board"]))
            shown = decisions.without_secrets(answer, play.answer, game.revision + 1)
            shown.warnings += decisions.out_of_turn(game.battle, play, request)
            act: Act | UnsetType = UNSET
            if play in (acts.MOVE, acts.FIGHT):
                battle, act = acts.settled(game.battle, answer), acts.act_of(wanted, request, shown)
                gives_board = battle is not None
            else:
                battle = decisions.settled(game.battle, play, request, answer, shown)
                gives_board = play is decisions.TURN and bool(request.resolve)
            if not gives_board and "board" not in asked.include:
                shown = decisions.without_board(shown)
            shown = replace(shown, warnings=repairs + shown.warnings)
            if battle is None:
                return None, replace(shown, revision=game.revision)
            return advance(game, battle, play.kind, _moment(), self._max_steps, act), shown

        return await self._keeper.write(
            game_id, terms, edit, play.answer, replaces_board=asked.board is not UNSET
        )

    async def correct(
        self,
        game_id: str,
        terms: Terms,
        kind: StepKind,
        correction: Callable[[Battle], Corrected],
        lang: Language,
    ) -> Written[SessionView]:
        async def edit(opened: Opened) -> tuple[Update, SessionView]:
            battle, warnings = correction(opened.game.battle)
            update = advance(opened.game, battle, kind, _moment(), self._max_steps)
            return update, replace(_view_after(opened, update, lang), warnings=warnings)

        return await self._write_view(game_id, terms, edit, lang, replaces_board=kind == "board")

    async def undo(self, game_id: str, terms: Terms, lang: Language) -> Written[SessionView]:
        async def edit(opened: Opened) -> tuple[Update, SessionView]:
            if not opened.game.done:
                raise errors.NothingToUndo
            update = undo(opened.game, await self._keeper.step(opened, opened.game.done - 1))
            return update, _view_after(opened, update, lang)

        return await self._write_view(game_id, terms, edit, lang)

    async def redo(self, game_id: str, terms: Terms, lang: Language) -> Written[SessionView]:
        async def edit(opened: Opened) -> tuple[Update, SessionView]:
            if not opened.game.undone:
                raise errors.NothingToRedo
            update = redo(opened.game, await self._keeper.step(opened, opened.game.done))
            return update, _view_after(opened, update, lang)

        return await self._write_view(game_id, terms, edit, lang)

    async def _write_view(
        self,
        game_id: str,
        terms: Terms,
        edit: Callable[[Opened], Awaitable[tuple[Update, SessionView]]],
        lang: Language,
        *,
        replaces_board: bool = False,
    ) -> Written[SessionView]:
        view, replayed = await self._keeper.write(
            game_id, terms, edit, SessionView, replaces_board=replaces_board
        )
        # A view that 1.0.0 kept for a retry has nothing beside its board.
        return Written(views.with_standing(view, lang) if replayed else view, replayed)


def _view(opened: Opened, lang: Language) -> SessionView:
    return views.view_of(opened.id, opened.game, _moment(opened.expires_at), lang)


def _view_after(opened: Opened, update: Update, lang: Language) -> SessionView:
    return _view(opened._replace(game=update.game), lang)


def _moment(seconds: int | None = None) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


@contextmanager
def _discreetly() -> Iterator[None]:
    """The engine's refusals are written for a client that holds the state. This one does not."""
    try:
        yield
    except InputNeeded as question:
        raise InputNeeded(question.need, "", question.so_far) from None
    except ImpossibleRequest as error:
        faults = [fault for fault in error.faults if not fault.pointer.startswith("#/state")]
        detail = "The game's stored `state` can't be played. Export it, mend that, and import it."
        raise ImpossibleRequest(faults or [Fault(pointer="#", detail=detail)]) from None
