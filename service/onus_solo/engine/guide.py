"""A turn with no map, one question or order at a time."""

from collections import Counter
from typing import NoReturn

from msgspec import UNSET
from msgspec.structs import replace

from onus_solo.booklet.melee import order_melees
from onus_solo.engine import costs
from onus_solo.engine.job import Job, turn_just_played
from onus_solo.errors import ImpossibleRequest
from onus_solo.game.boards import board_of
from onus_solo.guide.notes import Notes, read_notes
from onus_solo.guide.opening import open_guided_turn, resume, take_tests
from onus_solo.guide.prompts import DONE, Prompt
from onus_solo.guide.replies import complete, take_reply
from onus_solo.guide.steps import Steps
from onus_solo.guide.wants import Wants
from onus_solo.messages import say, speaking
from onus_solo.model.board import Board
from onus_solo.model.decisions import Order
from onus_solo.model.guide import GuideAnswer, GuidedOrders, GuideRequest, GuideStep, StepReply
from onus_solo.model.problems import Fault
from onus_solo.model.progress import Asking
from onus_solo.model.requests import Request, State, Table
from onus_solo.wording import combat as combat_words
from onus_solo.wording import guide as guide_words
from onus_solo.wording import questions as question_words


def guide_turn(request: GuideRequest, *, most_work: int | None = None) -> GuideAnswer:
    """With no `notes`, it opens the turn. With no `reply`, it gives the step that is due."""
    if request.notes is UNSET:
        return _open(request, most_work)
    notes = read_notes(request.notes)
    if notes is None:
        with speaking(request.lang):
            _refuse("#/notes", say("guided.notes"))
    job = Job(request, turn_just_played(request), most_work)
    if request.reply is not UNSET:
        steps, prompt = _next(job, notes)
        with speaking(request.lang):
            check_reply(None if prompt is None else _worded(job, prompt, notes), request.reply)
        if prompt is not None:
            board = take_reply(steps, prompt, request.reply.choose, request.board)
            job = _following(job, board, job.state_as_sent(), request.table)
    return job.finish(_due(job, notes))


def tests_after(request: Request, orders: list[Order]) -> GuideAnswer:
    """For a turn just planned on a map: its cards' morale tests, rolled or as a step."""
    job = Job(request, turn_just_played(request), None)
    notes = Notes(1, [], "attack", "", 0.0, True, False, is_measured=True)
    take_tests(job.ai, notes, [effect for order in orders for effect in order.effects])
    state = replace(request.state, memo=job.ai.memo.text())
    return _due(_following(job, board_of(job.position), state, Table()), notes)


def check_reply(step: GuideStep | None, reply: StepReply) -> None:
    """Raises `ImpossibleRequest` for one that is not to this step, or not among its options."""
    if step is None or reply.step != step.id:
        _refuse("#/reply/step", say("guided.step"))
    is_offered = Counter(reply.choose) <= Counter(option.id for option in step.options)
    if not is_offered or not (step.many or len(reply.choose) == 1):
        _refuse("#/reply/choose", say("guided.choice"))


def _refuse(pointer: str, detail: str) -> NoReturn:
    raise ImpossibleRequest([Fault(pointer=pointer, detail=detail)])


def _open(request: GuideRequest, most_work: int | None) -> GuideAnswer:
    job = Job(request, request.state.turn, most_work)
    ai = job.ai
    if request.reply is not UNSET:
        with speaking(request.lang):
            check_reply(None, request.reply)
    if job.outcome:
        over = GuideAnswer(
            turn=ai.number, so_far=GuidedOrders(), board=request.board, state=job.state_as_sent()
        )
        return job.finish(over)
    if job.position.has_positions:
        with speaking(request.lang):
            _refuse("#/board/units", say("guided.positions"))
    with job.asking():
        notes = open_guided_turn(ai, job.turn, job.rider_test())
    answer = _due(_following(job, board_of(job.position), ai.state(ai.number + 1), Table()), notes)
    opening = job.opening()
    answer.orders, answer.cards, answer.stance = opening.orders, opening.cards, opening.stance
    answer.arrivals = job.arrivals
    return job.finish(answer)


def _following(job: Job, board: Board, state: State, table: Table) -> Job:
    request = replace(job.request, board=board, state=state, table=table)
    return Job(request, job.ai.number, job.budget.left())


def _next(job: Job, notes: Notes) -> tuple[Steps, Prompt | None]:
    """Shooters that stay where they are get their order with no step: the shot is their step."""
    job.budget.spend(costs.of_every_pair(job.position))
    steps = Steps(Wants(resume(job.ai, notes), notes))
    prompt = None if notes.is_complete or job.outcome else steps.next()
    if prompt is None or prompt.name != "aim" or prompt.length:
        return steps, prompt
    take_reply(steps, prompt, [DONE], job.request.board)
    return _next(job, notes)


def _due(job: Job, notes: Notes) -> GuideAnswer:
    ai, voice, state = job.ai, job.voice, job.state_as_sent()
    answer = GuideAnswer(
        turn=ai.number, so_far=GuidedOrders(), board=job.request.board, state=state
    )
    left = 0
    if not (notes.is_complete or job.outcome):
        steps, prompt = _next(job, notes)
        left = steps.wants.orders.left()
        if prompt is None:
            complete(steps.wants)
            answer.state = replace(state, memo=ai.memo.text())
        else:
            answer.step = _worded(job, prompt, notes)
    if notes.is_complete:
        answer.melees = combat_words.melees(voice, ai, order_melees(ai))
    answer.so_far, answer.notes = guide_words.so_far(voice, job.position, notes, left), notes.text()
    return answer


def _worded(job: Job, prompt: Prompt, notes: Notes) -> GuideStep:
    return guide_words.step(job.voice, prompt, prompt.id(job.ai.number, notes.steps))


def question_steps(request: Request, asking: Asking) -> list[GuideStep]:
    """The questions that a decision has raised so far, as steps."""
    job = Job(request, request.state.turn, None)
    return [
        question_words.step(job.voice, job.ai, asking, at) for at in range(len(asking.questions))
    ]
