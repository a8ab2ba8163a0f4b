"""What can be done with a stored game: read it, call a reducer, and keep the result."""

import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol, TypeVar

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from onus_solo.model.base import Language
from onus_solo.model.sessions import (
    Act,
    Battle,
    NewSession,
    SessionAnswer,
    SessionMeleeRequest,
    SessionRequest,
    SessionSetupRequest,
    SessionView,
    StepKind,
)
from onus_solo.reading.body import Reader
from onus_solo.reading.export import check_start
from onus_solo.reading.keywords import respelled
from onus_solo.sessions import acts, deciding, decisions, errors, progress, transfer, views, whole
from onus_solo.sessions.codec import unpack
from onus_solo.sessions.corrections import Corrected
from onus_solo.sessions.decisions import Runner
from onus_solo.sessions.game import Game, Update, advance, redo, undo
from onus_solo.sessions.guiding import Guiding
from onus_solo.sessions.keeper import Keeper, Opened, Terms, Written
from onus_solo.sessions.views import Viewer

T = TypeVar("T")


class Aside(Protocol):
    """Does the work on that many bytes where it holds nobody up. It may be pickled."""

    def __call__(self, size: int, work: Callable[[], T], /) -> Awaitable[T]: ...


class Sessions:
    def __init__(self, keeper: Keeper, *, max_steps: int) -> None:
        self._keeper = keeper
        self._max_steps = max_steps

    async def create(self, new: NewSession, viewer: Viewer) -> SessionView:
        return _view(await self._keeper.add(transfer.new_game(new, _moment()), []), viewer)

    async def set_up(
        self, request: SessionSetupRequest, viewer: Viewer, run: Runner
    ) -> SessionView:
        battle = await deciding.set_up(request, viewer.lang, run)
        game = Game(revision=1, started_at=_moment(), battle=battle)
        return _view(await self._keeper.add(game, []), viewer)

    async def restore(
        self, data: bytes, reader: Reader, viewer: Viewer, aside: Aside
    ) -> SessionView:
        check_start(data)
        head, steps, repairs = await aside(len(data), partial(whole.read_import, data, reader))
        view = _view(await self._keeper.add(unpack(head, Game), steps), viewer)
        return replace(view, warnings=repairs)

    async def view(self, game_id: str, viewer: Viewer) -> SessionView:
        return _view(await self._keeper.open(game_id), viewer)

    async def write_out(
        self, game_id: str, writer: whole.Writer, aside: Aside, *, messagepack: bool
    ) -> tuple[int, bytes]:
        """The game's revision, and its export or its history."""
        game, record = await self._keeper.whole(game_id)
        size = len(record.head) + game.done_bytes + sum(map(len, record.steps[game.done :]))
        written = await aside(size, partial(writer, record.head, record.steps, messagepack))
        return game.revision, written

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
        with decisions.discreetly():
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
            if verdict := acts.too_late(game, asked):
                return None, verdict
            if asked.replace:
                if not game.done:
                    raise errors.NothingToReplace
                last = await self._keeper.step(opened, game.done - 1)
                wanted = decisions.asked_again(game, play, last, wanted)
                game = replace(undo(game, last).game, revision=game.revision)
            request = decisions.request_for(game.battle, wanted)
            if play is acts.FIGHT:
                request = decisions.with_its_event(game.battle, request)
            with decisions.discreetly():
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
            battle = _tracked(game.battle, battle, asked, act)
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
        viewer: Viewer,
    ) -> Written[SessionView]:
        async def edit(opened: Opened) -> tuple[Update, SessionView]:
            before = opened.game.battle
            battle, warnings = correction(before)
            if before.progress or viewer.is_guided:
                battle = progress.corrected(before, battle)
            update = advance(opened.game, battle, kind, _moment(), self._max_steps)
            return update, replace(_view_after(opened, update, viewer), warnings=warnings)

        return await self._write_view(game_id, terms, edit, viewer, replaces_board=kind == "board")

    async def guide(
        self,
        game_id: str,
        terms: Terms,
        action: Callable[[Guiding], Awaitable[deciding.Made]],
        lang: Language,
        run: Runner,
    ) -> Written[SessionView]:
        viewer = Viewer(lang, is_guided=True)

        async def edit(opened: Opened) -> tuple[Update, SessionView]:
            game = opened.game
            made = await action(Guiding(game.battle, lang, run, game.revision + 1))
            update = advance(game, made.battle, made.kind, _moment(), self._max_steps, made.act)
            return update, _view_after(opened, update, viewer)

        return await self._write_view(game_id, terms, edit, viewer)

    async def undo(self, game_id: str, terms: Terms, viewer: Viewer) -> Written[SessionView]:
        async def edit(opened: Opened) -> tuple[Update, SessionView]:
            if not opened.game.done:
                raise errors.NothingToUndo
            update = undo(opened.game, await self._keeper.step(opened, opened.game.done - 1))
            return update, _view_after(opened, update, viewer)

        return await self._write_view(game_id, terms, edit, viewer)

    async def redo(self, game_id: str, terms: Terms, viewer: Viewer) -> Written[SessionView]:
        async def edit(opened: Opened) -> tuple[Update, SessionView]:
            if not opened.game.undone:
                raise errors.NothingToRedo
            update = redo(opened.game, await self._keeper.step(opened, opened.game.done))
            return update, _view_after(opened, update, viewer)

        return await self._write_view(game_id, terms, edit, viewer)

    async def _write_view(
        self,
        game_id: str,
        terms: Terms,
        edit: Callable[[Opened], Awaitable[tuple[Update, SessionView]]],
        viewer: Viewer,
        *,
        replaces_board: bool = False,
    ) -> Written[SessionView]:
        view, replayed = await self._keeper.write(
            game_id, terms, edit, SessionView, replaces_board=replaces_board
        )
        # A view that 1.0.0 kept for a retry has nothing beside its board.
        return Written(views.with_standing(view, viewer.lang) if replayed else view, replayed)


def _tracked(before: Battle, after: Battle, asked: SessionRequest, act: Act | UnsetType) -> Battle:
    """A guided game's progress takes in what the other routes play."""
    if not (before.progress or getattr(asked, "from_start", False)):
        return after
    after = progress.corrected(before, after)
    return progress.fought(after, act.combat, {}) if act and act.combat else after


def _view(opened: Opened, viewer: Viewer) -> SessionView:
    return views.view_of(opened.id, opened.game, _moment(opened.expires_at), viewer)


def _view_after(opened: Opened, update: Update, viewer: Viewer) -> SessionView:
    return _view(opened._replace(game=update.game), viewer)


def _moment(seconds: int | None = None) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))
