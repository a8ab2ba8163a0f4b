"""What each request makes of a game, and answers. All are pure, so any may run in another process.

Those that decide raise `OverBudget` rather than do over `most_work`.
"""

import time
from collections.abc import Callable
from typing import NamedTuple

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from onus_solo.model.sessions import (
    Act,
    Battle,
    SessionAnswer,
    SessionMeleeRequest,
    SessionRequest,
    SessionView,
    Step,
    StepKind,
)
from onus_solo.reading.keywords import respelled
from onus_solo.sessions import acts, decisions, errors, progress, views
from onus_solo.sessions.corrections import Corrected
from onus_solo.sessions.deciding import Made
from onus_solo.sessions.game import Game, Update, advance, undo
from onus_solo.sessions.guiding import Guiding
from onus_solo.sessions.keeper import Opened
from onus_solo.sessions.views import Viewer


class Editor(NamedTuple):
    """A game that is open for one write."""

    opened: Opened
    max_steps: int
    now: str

    def play(
        self,
        play: decisions.Play,
        asked: SessionRequest,
        last: Step | None,
        *,
        strict: bool,
        most_work: int | None,
    ) -> tuple[Update | None, SessionAnswer]:
        """`last` is the game's last step, where one is to be replaced."""
        game = self.opened.game
        wanted, repairs = (asked, []) if strict else respelled(asked, game.battle.rules)
        if verdict := acts.too_late(game, asked):
            return None, verdict
        if asked.replace:
            if last is None:
                raise errors.NothingToReplace
            wanted = decisions.asked_again(game, play, last, wanted)
            game = replace(undo(game, last).game, revision=game.revision)
        request = decisions.request_for(game.battle, wanted)
        if play == acts.FIGHT:
            request = decisions.with_its_event(game.battle, request)
        with decisions.discreetly():
            with_board = replace(request, include=[*asked.include, "board"])
            answer = play.decide(with_board, most_work=most_work)
        shown = decisions.without_secrets(answer, play.answer, game.revision + 1)
        shown.warnings += decisions.out_of_turn(game.battle, play, request)
        act: Act | UnsetType = UNSET
        if play in (acts.MOVE, acts.FIGHT):
            battle, act = acts.settled(game.battle, answer), acts.act_of(wanted, request, shown)
            gives_board = battle is not None
        else:
            battle = decisions.settled(game.battle, play, request, answer, shown)
            gives_board = play == decisions.TURN and bool(request.resolve)
        if not gives_board and "board" not in asked.include:
            shown = decisions.without_board(shown)
        shown = replace(shown, warnings=repairs + shown.warnings)
        if battle is None:
            return None, replace(shown, revision=game.revision)
        battle = _tracked(game.battle, battle, asked, act)
        return advance(game, battle, play.kind, self.now, self.max_steps, act), shown

    def correct(
        self, kind: StepKind, corrected: Corrected, viewer: Viewer
    ) -> tuple[Update, SessionView]:
        before, (battle, warnings) = self.opened.game.battle, corrected
        if before.progress or viewer.is_guided:
            battle = progress.corrected(before, battle)
        else:
            battle = progress.with_arrivals(battle)
        update, view = self._advanced(Made(battle, kind), viewer)
        return update, replace(view, warnings=warnings + view.warnings)

    def guide(
        self, action: Callable[[Guiding], Made], viewer: Viewer, *, most_work: int | None
    ) -> tuple[Update, SessionView]:
        game = self.opened.game
        made = action(Guiding(game.battle, viewer.lang, most_work, game.revision + 1))
        return self._advanced(made, viewer)

    def _advanced(self, made: Made, viewer: Viewer) -> tuple[Update, SessionView]:
        game = self.opened.game
        update = advance(game, made.battle, made.kind, self.now, self.max_steps, made.act)
        return update, view(self.opened._replace(game=update.game), viewer)


def consult(
    game: Game,
    query: decisions.Query,
    asked: SessionMeleeRequest,
    *,
    strict: bool,
    most_work: int | None,
) -> SessionAnswer:
    asked, repairs = (asked, []) if strict else respelled(asked, game.battle.rules)
    request = decisions.with_its_event(game.battle, decisions.request_for(game.battle, asked))
    with decisions.discreetly():
        answer = query.decide(request, most_work=most_work)
    shown = decisions.without_secrets(answer, query.answer, game.revision)
    return replace(shown, warnings=repairs + shown.warnings)


def view(opened: Opened, viewer: Viewer) -> SessionView:
    return views.view_of(opened.id, opened.game, moment(opened.expires_at), viewer)


def moment(seconds: int | None = None) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def _tracked(before: Battle, after: Battle, asked: SessionRequest, act: Act | UnsetType) -> Battle:
    """A guided game's progress takes in what the other routes play."""
    if not (before.progress or getattr(asked, "from_start", False)):
        return progress.with_arrivals(after)
    after = progress.corrected(before, after)
    return progress.fought(after, act.combat, {}) if act and act.combat else after
