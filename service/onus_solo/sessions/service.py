"""What can be done with a stored game: read it, have an edit worked out, and keep the result."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol, TypeVar

from msgspec import UNSET
from msgspec.structs import replace

from onus_solo.model.base import Language
from onus_solo.model.sessions import (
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
from onus_solo.sessions import deciding, decisions, edits, errors, transfer, views, whole
from onus_solo.sessions.codec import unpack
from onus_solo.sessions.corrections import Corrected
from onus_solo.sessions.edits import Editor, moment
from onus_solo.sessions.game import Game, Update, redo, undo
from onus_solo.sessions.guiding import Guiding
from onus_solo.sessions.keeper import Keeper, Opened, Terms, Written
from onus_solo.sessions.views import Viewer

T = TypeVar("T")


class Workplace(Protocol):
    """Does each piece of work where it holds nobody up. The work is pure, and may be pickled."""

    async def on_board(self, units: int, work: Callable[[], T]) -> T: ...

    async def within_budget(self, units: int, work: Callable[..., T]) -> T:
        """`work` takes the keyword `most_work`, and is done again if that was too little."""

    async def on_bytes(self, size: int, work: Callable[[], T]) -> T: ...


class Sessions:
    def __init__(self, keeper: Keeper, workplace: Workplace, *, max_steps: int) -> None:
        self._keeper = keeper
        self._workplace = workplace
        self._max_steps = max_steps

    async def create(self, new: NewSession, viewer: Viewer) -> SessionView:
        return await self._view(
            await self._keeper.add(transfer.new_game(new, moment()), []), viewer
        )

    async def set_up(self, request: SessionSetupRequest, viewer: Viewer) -> SessionView:
        work = partial(deciding.set_up, request, viewer.lang)
        battle = await self._workplace.within_budget(request.units_to_expect, work)
        game = Game(revision=1, started_at=moment(), battle=battle)
        return await self._view(await self._keeper.add(game, []), viewer)

    async def restore(self, data: bytes, reader: Reader, viewer: Viewer) -> SessionView:
        check_start(data)
        work = partial(whole.read_import, data, reader)
        head, steps, repairs = await self._workplace.on_bytes(len(data), work)
        view = await self._view(await self._keeper.add(unpack(head, Game), steps), viewer)
        return replace(view, warnings=repairs + view.warnings)

    async def view(self, game_id: str, viewer: Viewer) -> SessionView:
        return await self._view(await self._keeper.open(game_id), viewer)

    async def write_out(
        self, game_id: str, writer: whole.Writer, *, messagepack: bool
    ) -> tuple[int, bytes]:
        """The game's revision, and its export or its history."""
        game, record = await self._keeper.whole(game_id)
        size = len(record.head) + game.done_bytes + sum(map(len, record.steps[game.done :]))
        work = partial(writer, record.head, record.steps, messagepack)
        return game.revision, await self._workplace.on_bytes(size, work)

    async def delete(self, game_id: str, terms: Terms) -> None:
        await self._keeper.delete(game_id, terms)

    async def consult(
        self,
        game_id: str,
        terms: Terms,
        query: decisions.Query,
        asked: SessionMeleeRequest,
        *,
        strict: bool,
    ) -> SessionAnswer:
        game = (await self._keeper.open(game_id)).game
        terms.check(game.revision)
        work = partial(edits.consult, game, query, asked, strict=strict)
        return await self._workplace.within_budget(_units(game.battle, asked), work)

    async def play(
        self,
        game_id: str,
        terms: Terms,
        play: decisions.Play,
        asked: SessionRequest,
        *,
        strict: bool,
    ) -> Written[SessionAnswer]:
        async def edit(opened: Opened) -> tuple[Update | None, SessionAnswer]:
            done = opened.game.done
            last = await self._keeper.step(opened, done - 1) if asked.replace and done else None
            work = partial(self._editor(opened).play, play, asked, last, strict=strict)
            return await self._workplace.within_budget(_units(opened.game.battle, asked), work)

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
            corrected = correction(opened.game.battle)
            work = partial(self._editor(opened).correct, kind, corrected, viewer)
            return await self._workplace.on_board(_units_to_guide(corrected[0], viewer), work)

        return await self._write_view(game_id, terms, edit, viewer, replaces_board=kind == "board")

    async def guide(
        self, game_id: str, terms: Terms, action: Callable[[Guiding], deciding.Made], lang: Language
    ) -> Written[SessionView]:
        viewer = Viewer(lang, is_guided=True)

        async def edit(opened: Opened) -> tuple[Update, SessionView]:
            work = partial(self._editor(opened).guide, action, viewer)
            units = _units_to_guide(opened.game.battle, viewer)
            return await self._workplace.within_budget(units, work)

        return await self._write_view(game_id, terms, edit, viewer)

    async def undo(self, game_id: str, terms: Terms, viewer: Viewer) -> Written[SessionView]:
        async def edit(opened: Opened) -> tuple[Update, SessionView]:
            if not opened.game.done:
                raise errors.NothingToUndo
            update = undo(opened.game, await self._keeper.step(opened, opened.game.done - 1))
            return update, await self._view(opened._replace(game=update.game), viewer)

        return await self._write_view(game_id, terms, edit, viewer)

    async def redo(self, game_id: str, terms: Terms, viewer: Viewer) -> Written[SessionView]:
        async def edit(opened: Opened) -> tuple[Update, SessionView]:
            if not opened.game.undone:
                raise errors.NothingToRedo
            update = redo(opened.game, await self._keeper.step(opened, opened.game.done))
            return update, await self._view(opened._replace(game=update.game), viewer)

        return await self._write_view(game_id, terms, edit, viewer)

    def _editor(self, opened: Opened) -> Editor:
        return Editor(opened, self._max_steps, moment())

    async def _view(self, opened: Opened, viewer: Viewer) -> SessionView:
        units = _units_to_guide(opened.game.battle, viewer)
        return await self._workplace.on_board(units, partial(edits.view, opened, viewer))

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


def _units(battle: Battle, asked: SessionMeleeRequest) -> int:
    return len((asked.board or battle.board).units)


def _units_to_guide(battle: Battle, viewer: Viewer) -> int:
    """A correction or a view is quick at any size, but for the guide. A combat counts as a unit."""
    combats = len(battle.progress.combats) if battle.progress else 0
    return len(battle.board.units) + combats if viewer.is_guided or battle.progress else 0
