"""A guided game's decisions. Each is made in every language, so that any device can show it."""

import secrets
from collections.abc import Callable
from typing import Any, Final, NamedTuple, cast, get_args

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from onus_solo import engine
from onus_solo.model.answers import BriefingAnswer, FightAnswer, TurnAnswer
from onus_solo.model.base import Language, Side
from onus_solo.model.guide import GuideAnswer, GuideRequest
from onus_solo.model.progress import Asking, SetUp
from onus_solo.model.requests import EventRequest, Request, Table
from onus_solo.model.sessions import (
    Act,
    Battle,
    SessionEventRequest,
    SessionRequest,
    SessionSetupRequest,
    StepKind,
    Translation,
)
from onus_solo.sessions import acts, decisions
from onus_solo.sessions.decisions import Play
from onus_solo.sessions.progress import (
    WITH_REASONS,
    changed,
    fought,
    handed_over,
    last_turn,
    progress_of,
    request_of,
    settled,
)
from onus_solo.sessions.questions import table_of
from onus_solo.sessions.rereading import reread
from onus_solo.wording.voice import PHRASES

LANGUAGES: Final[tuple[Language, ...]] = get_args(Language)
# A question of the set-up has to show its seed, so the game goes on with another.
SET_UP_SEED: Final = "set-up-only."


class Made(NamedTuple):
    battle: Battle
    kind: StepKind
    act: Act | UnsetType = UNSET


def set_up(request: SessionSetupRequest, lang: Language, most_work: int | None) -> Battle:
    seed = request.state.seed
    seed = SET_UP_SEED + secrets.token_urlsafe(9) if seed is UNSET else seed
    state = replace(request.state, seed=seed)
    request = replace(request, state=state, include=WITH_REASONS, lang=lang)
    first = engine.set_up(request, most_work=most_work)
    answers = _in_every_language(engine.set_up, request, most_work, first)
    fresh = replace(state, seed=secrets.token_urlsafe(16))  # its first turn deals the hand
    starts: Side = "ai" if first.first_player == "ai" else "player"
    return Battle(
        board=replace(first.board, first_player=starts),
        state=fresh if str(seed).startswith(SET_UP_SEED) else first.state,
        rules=request.rules,
        name=request.name,
        to_play=starts,
        ask=request.table.ask,
        set_up={each: SetUp(steps=a.steps, warnings=a.warnings) for each, a in answers.items()},
    )


def decide(
    battle: Battle, asking: Asking, lang: Language, most_work: int | None, revision: int
) -> Made:
    """Raises `InputNeeded` for the next question. `revision` is the one that it will make."""
    table = decisions.joined(asking.table, reread(table_of(asking.questions), Table))
    asked = SessionRequest(table=table, events="later", include=[*WITH_REASONS, "board"], lang=lang)
    decider = _Decider(most_work, lang, revision)
    if asking.combat is UNSET:
        return decider.turn(battle, asked, is_replan=asking.kind == "replan")
    asked = SessionEventRequest(**asdict(replace(asked, events="now")), combat=asking.combat)
    if asking.kind == "event":
        battle = decider.kept(battle, decisions.EVENT, decisions.request_for(battle, asked))
        return Made(changed(battle, state_before=UNSET), "event")
    return decider.fight(battle, asked)


def _in_every_language(
    decide: Callable[..., Any], request: Request, most_work: int | None, first: Any
) -> dict[Language, Any]:
    """`first` is the answer in the request's own."""
    return {
        lang: first
        if lang == request.lang
        else decide(replace(request, lang=lang), most_work=most_work)
        for lang in LANGUAGES
    }


class _Decider(NamedTuple):
    most_work: int | None
    lang: Language
    revision: int

    def turn(self, battle: Battle, asked: SessionRequest, *, is_replan: bool) -> Made:
        decision, before = last_turn(battle), progress_of(battle).state_before
        if is_replan and decision and decision.board_before and before:
            battle = replace(battle, board=decision.board_before, state=before)
        progress = progress_of(battle).of_the_next_turn(ai_is_playing=True)
        if battle.board.has_positions:
            # With a real deck each event is a question, best asked as its melee comes up.
            asked.events = "later" if "cards" in asked.table.ask else "now"
            kind, progress.state_before = decisions.TURN.kind, battle.state
            battle = self.kept(battle, decisions.TURN, decisions.request_for(battle, asked))
            battle, progress.notes = _tested(battle, asked.table)
        else:
            request = GuideRequest(**asdict(decisions.request_for(battle, asked)))
            answers = self._answers(engine.guide_turn, request)
            kind, progress.notes = decisions.BRIEFING.kind, answers[self.lang].notes
            openings = {lang: _opening(answer) for lang, answer in answers.items()}
            battle = self._keep(battle, decisions.BRIEFING, request, openings)
        # A replan can't be replaced: the step before it is the same turn, and not its start.
        battle = replace(battle, to_play="ai", progress=progress, corrected=is_replan)
        return Made(handed_over(settled(battle)), kind)

    def fight(self, battle: Battle, asked: SessionEventRequest) -> Made:
        request = decisions.with_its_event(battle, decisions.request_for(battle, asked))
        answers = self._answers(engine.roll_fight, request)
        answer, combat = answers[self.lang], cast(EventRequest, request).combat
        result: dict[str, list[str]] = {lang: _told(each, lang) for lang, each in answers.items()}
        shown = decisions.without_secrets(answer, acts.FIGHT.answer, self.revision)
        battle = fought(acts.settled(battle, answer) or battle, combat, result)
        return Made(settled(battle), "fight", acts.act_of(asked, request, shown))

    def kept(self, battle: Battle, play: Play, request: Request) -> Battle:
        return self._keep(battle, play, request, self._answers(play.decide, request))

    def _answers(self, decide: Callable[..., Any], request: Request) -> dict[Language, Any]:
        with decisions.discreetly():
            first = decide(request, most_work=self.most_work)
        return _in_every_language(decide, request, self.most_work, first)

    def _keep(
        self, battle: Battle, play: Play, request: Request, answers: dict[Language, Any]
    ) -> Battle:
        shown: dict[Language, Any] = {
            lang: decisions.for_keeping(
                decisions.without_secrets(answer, play.answer, self.revision)
            )
            for lang, answer in answers.items()
        }
        battle = decisions.settled(battle, play, request, answers[self.lang], shown.pop(self.lang))
        battle.decisions[-1].translations = {
            lang: Translation(**{play.kind: answer}) for lang, answer in shown.items()
        }
        return battle


def _tested(battle: Battle, table: Table) -> tuple[Battle, str | UnsetType]:
    """After a turn on a map: the morale tests that its cards call for, if any."""
    orders = cast(TurnAnswer, battle.decisions[-1].turn).orders
    if not any(effect.unit and effect.morale is not UNSET for o in orders for effect in o.effects):
        return battle, UNSET
    answer = engine.tests_after(replace(request_of(battle), table=Table(ask=table.ask)), orders)
    state = replace(battle.state, memo=answer.state.memo)
    return replace(battle, board=answer.board, state=state), answer.notes


def _opening(answer: GuideAnswer) -> BriefingAnswer:
    """To a client of 1.0.0, a guided turn is a briefing that has cards, a stance and no entries."""
    parts = ("turn", "orders", "cards", "stance", "warnings", "board", "state", "arrivals")
    return BriefingAnswer(**{name: getattr(answer, name) for name in parts})


def _told(answer: FightAnswer, lang: Language) -> list[str]:
    lines = [answer.event.text] if answer.event and answer.event.played else []
    if any(warning.code == "event_not_applied" for warning in answer.warnings):
        lines.append(PHRASES[lang]["guide.combat.event_left_out"])
    for strike in answer.strikes:
        lines += [each.text for each in (strike, strike.morale) if each]
    return lines + ([answer.follow_up.text] if answer.follow_up else [])
