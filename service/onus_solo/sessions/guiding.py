"""A guided game's writes. A question is kept in the game, so each answer is a step to undo."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict, replace

from onus_solo import engine
from onus_solo.errors import InputNeeded
from onus_solo.model.base import Language
from onus_solo.model.guide import StepReply
from onus_solo.model.progress import Asking, Listed, Progress, Question
from onus_solo.model.requests import EventRequest, Forbid, Table
from onus_solo.model.sessions import Battle, CombatAction, SessionGuideRequest
from onus_solo.sessions.deciding import Made, decide, handed_over
from onus_solo.sessions.decisions import Runner, joined, picked_for
from onus_solo.sessions.errors import OutOfStep
from onus_solo.sessions.guidance import guidance
from onus_solo.sessions.progress import guided, key_of, last_turn, progress_of, request_of, settled
from onus_solo.sessions.questions import is_same, question_of


class Guiding:
    def __init__(self, battle: Battle, lang: Language, run: Runner, revision: int) -> None:
        """`revision` is the one that the write will make."""
        self._battle = battle = settled(battle)
        self._progress = progress_of(battle)
        self._lang = lang
        self._run = run
        self._revision = revision
        is_over = engine.outcome_of(battle.board, battle.rules) is not None
        self._shown = guidance(battle, lang, is_over=is_over)

    async def go_on(self, request: SessionGuideRequest) -> Made:
        reply, progress = request.reply, self._progress
        if reply is UNSET:
            return await self._start()
        steps = [*self._shown.answered, *([self._shown.step] if self._shown.step else [])]
        at = next((at for at, step in enumerate(steps) if step.id == reply.step), None)
        if at is None:
            raise OutOfStep
        engine.check_reply(steps[at], reply)
        if request.draft:
            return self._noted(replace(progress, ticked=reply))
        if progress.asking is UNSET:
            return self._take(reply)
        questions = progress.asking.questions
        answered = [*questions[:at], replace(questions[at], chosen=reply.choose)]
        return await self._decide(
            replace(progress.asking, questions=answered), questions[at + 1 : -1]
        )

    async def replan(self, forbid: Forbid) -> Made:
        decision = last_turn(self._battle)
        if decision is None or not self._shown.can_replan:
            raise OutOfStep
        table = joined(decision.table, Table(forbid=[forbid]))
        return await self._decide(Asking(kind="replan", table=table))

    async def combat(self, action: CombatAction) -> Made:
        if self._shown.stage == "ai_orders":
            raise OutOfStep
        progress, combat, key = self._progress, action.combat, key_of(action.combat)
        rows = {key_of(row.combat): row for row in progress.combats}
        if key not in rows and action.do != "remove":
            engine.give_odds(
                EventRequest(**asdict(request_of(self._battle, self._lang)), combat=combat)
            )
        row = rows.setdefault(key, Listed(combat=combat))
        is_drawn = action.do == "event" and picked_for(self._battle, combat) is not None
        if (
            is_drawn
            or (row.status != "open" and action.do in ("event", "roll"))
            or row.status == "rolled"
        ):
            raise OutOfStep
        if action.do in ("mark", "reopen"):
            rows[key] = replace(row, status="marked" if action.do == "mark" else "open")
        elif action.do == "remove":
            del rows[key]
        is_about_it = (
            progress.asking and progress.asking.combat and key_of(progress.asking.combat) == key
        )
        self._progress = replace(
            progress, combats=list(rows.values()), asking=UNSET if is_about_it else progress.asking
        )
        if action.do not in ("event", "roll"):
            return self._noted(self._progress)
        table = Table(ask=[each for each in self._ask() if each == "cards"])
        return await self._decide(
            Asking(kind="event" if action.do == "event" else "fight", table=table, combat=combat)
        )

    def _ask(self) -> list[Any]:
        """A game that has never said does as its last turn did."""
        decision = last_turn(self._battle)
        if self._battle.ask is UNSET and decision is not None:
            return decision.table.ask
        return self._battle.ask or []

    async def _start(self) -> Made:
        if self._shown.stage in ("ai_orders", "over"):
            raise OutOfStep
        self._battle, self._progress = replace(self._battle, to_play="ai"), Progress()
        return await self._decide(Asking(kind="turn", table=Table(ask=self._ask())))

    def _take(self, reply: StepReply) -> Made:
        answer = guided(self._battle, self._progress.notes or "", self._lang, reply)
        state = replace(self._battle.state, memo=answer.state.memo)
        self._battle = replace(self._battle, board=answer.board, state=state)
        made = self._noted(replace(self._progress, notes=answer.notes, ticked=UNSET))
        return made._replace(battle=handed_over(made.battle))

    def _noted(self, progress: Progress) -> Made:
        return Made(settled(replace(self._battle, progress=progress, corrected=True)), "guide")

    async def _decide(self, asking: Asking, earlier: Sequence[Question] = ()) -> Made:
        """After a corrected answer, those given `earlier` still hold where they are asked again."""
        progress, unused = replace(self._progress, asking=UNSET, ticked=UNSET), list(earlier)
        while True:
            try:
                battle = replace(self._battle, progress=progress)
                return await decide(battle, asking, self._lang, self._run, self._revision)
            except InputNeeded as needed:
                question = question_of(needed.need)
            known = next((old for old in unused if is_same(old, question)), None)
            if known is not None:
                unused.remove(known)
                question.chosen = known.chosen
            asking = replace(asking, questions=[*asking.questions, question])
            if known is None:
                return self._noted(replace(progress, asking=asking))
