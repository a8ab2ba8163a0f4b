"""A guided game's writes. A question is kept in the game, so each answer is a step to undo."""

from collections.abc import Sequence
from typing import Any, Final, Literal

from msgspec import UNSET
from msgspec.structs import asdict, replace

from onus_solo import engine
from onus_solo.errors import InputNeeded
from onus_solo.model.base import Language
from onus_solo.model.guide import StepReply
from onus_solo.model.progress import Asking, Listed, Progress, Question
from onus_solo.model.requests import EventRequest, Forbid, Table
from onus_solo.model.sessions import Battle, CombatAction, SessionGuideRequest
from onus_solo.sessions.deciding import Made, decide
from onus_solo.sessions.decisions import joined, key_of, picks_of
from onus_solo.sessions.errors import OutOfStep
from onus_solo.sessions.guidance import guidance
from onus_solo.sessions.progress import (
    guided,
    handed_over,
    last_turn,
    progress_of,
    request_of,
    settled,
    turn_under_way,
)
from onus_solo.sessions.questions import is_same, question_of

# In the stages that have combats.
AIS_ROLE: Final = {"ai_combat": "attacker", "player": "defender"}


class Guiding:
    def __init__(
        self, battle: Battle, lang: Language, most_work: int | None, revision: int
    ) -> None:
        """`revision` is the one that the write will make."""
        self._battle = battle = battle if battle.progress else settled(battle)
        self._progress = progress_of(battle)
        self._lang = lang
        self._most_work = most_work
        self._revision = revision
        is_over = (
            engine.outcome_of(battle.board, battle.rules, turn=turn_under_way(battle)) is not None
        )
        self._shown = guidance(battle, lang, is_over=is_over)

    def go_on(self, request: SessionGuideRequest) -> Made:
        reply, progress = request.reply, self._progress
        if reply is UNSET and request.tick:
            raise OutOfStep
        if reply is UNSET:
            return self._start()
        steps = [*self._shown.answered, *([self._shown.step] if self._shown.step else [])]
        at = next((at for at, step in enumerate(steps) if step.id == reply.step), None)
        if at is None:
            raise OutOfStep
        engine.check_reply(steps[at], reply)
        if request.tick:
            others = [each for each in steps[at].chosen if each not in reply.choose]
            ticks = others + reply.choose if request.tick == "on" else others
            return self._noted(replace(progress, ticked=replace(reply, choose=ticks)))
        if progress.asking is UNSET:
            return self._take(reply)
        questions = progress.asking.questions
        answered = [*questions[:at], replace(questions[at], chosen=reply.choose)]
        return self._decide(replace(progress.asking, questions=answered), questions[at + 1 : -1])

    def replan(self, forbid: Forbid) -> Made:
        decision = last_turn(self._battle)
        if decision is None or not self._shown.can_replan:
            raise OutOfStep
        table = joined(decision.table, Table(forbid=[forbid]))
        return self._decide(Asking(kind="replan", table=table))

    def combat(self, action: CombatAction) -> Made:
        progress, combat, key = self._progress, action.combat, key_of(action.combat)
        rows = {key_of(row.combat): row for row in progress.combats}
        if not self._allows(action, rows.get(key)):
            raise OutOfStep
        if action.do == "remove":
            del rows[key]
        elif action.do in ("mark", "reopen") and key in rows:
            rows[key] = replace(rows[key], status="marked" if action.do == "mark" else "open")
        else:
            # It raises for a combat that can't be fought.
            request = request_of(self._battle, self._lang)
            engine.give_odds(EventRequest(**asdict(request), combat=combat))
            rows[key] = Listed(combat=combat, status="marked" if action.do == "mark" else "open")
        asking = progress.asking
        if asking and asking.combat and key_of(asking.combat) == key:
            asking = UNSET
        self._progress = replace(progress, combats=list(rows.values()), asking=asking)
        if action.do not in ("event", "roll"):
            return self._noted(self._progress)
        table = Table(ask=[each for each in self._ask() if each == "cards"])
        kind: Literal["event", "fight"] = "event" if action.do == "event" else "fight"
        return self._decide(Asking(kind=kind, table=table, combat=combat))

    def _allows(self, action: CombatAction, row: Listed | None) -> bool:
        """Each combat is fought once, and by the side whose turn it is."""
        combat, status = action.combat, "open" if row is None else row.status
        if AIS_ROLE.get(self._shown.stage) != combat.role or status == "rolled":
            return False
        if action.do == "remove":
            return row is not None and combat.kind == "shooting" and combat.role == "defender"
        if action.do == "event" and key_of(combat) in picks_of(self._battle):
            return False
        return status == "open" or action.do in ("mark", "reopen")

    def _ask(self) -> list[Any]:
        """A game that has never said does as its last turn did."""
        decision = last_turn(self._battle)
        if self._battle.ask is UNSET and decision is not None:
            return decision.table.ask
        return self._battle.ask or []

    def _start(self) -> Made:
        stage = self._shown.stage
        if stage in ("ai_orders", "over") or (stage == "ai_combat" and self._battle.to_play):
            raise OutOfStep
        self._battle = replace(self._battle, to_play="ai")
        self._progress = self._progress.of_the_next_turn()
        return self._decide(Asking(kind="turn", table=Table(ask=self._ask())))

    def _take(self, reply: StepReply) -> Made:
        answer = guided(self._battle, self._progress.notes or "", self._lang, reply)
        state = replace(self._battle.state, memo=answer.state.memo)
        self._battle = replace(self._battle, board=answer.board, state=state)
        made = self._noted(replace(self._progress, notes=answer.notes, ticked=UNSET))
        return made._replace(battle=handed_over(made.battle))

    def _noted(self, progress: Progress) -> Made:
        return Made(settled(replace(self._battle, progress=progress, corrected=True)), "guide")

    def _decide(self, asking: Asking, earlier: Sequence[Question] = ()) -> Made:
        """After a corrected answer, those given `earlier` still hold where they are asked again."""
        progress, unused = replace(self._progress, asking=UNSET, ticked=UNSET), list(earlier)
        while True:
            try:
                battle = replace(self._battle, progress=progress)
                return decide(battle, asking, self._lang, self._most_work, self._revision)
            except InputNeeded as needed:
                question = question_of(needed.need)
            known = next((old for old in unused if is_same(old, question)), None)
            if known is not None:
                unused.remove(known)
                question.chosen = known.chosen
            asking = replace(asking, questions=[*asking.questions, question])
            if known is None:
                return self._noted(replace(progress, asking=asking))
