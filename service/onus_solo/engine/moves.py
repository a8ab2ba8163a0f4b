"""Either side's moves under the base game. The booklet has no say in them."""

from msgspec import UNSET

from onus_solo.engine.job import Job, turn_just_played
from onus_solo.game import legality
from onus_solo.game.boards import moved_to
from onus_solo.game.flight import flee
from onus_solo.game.moves import FULL, REDUCED
from onus_solo.game.options import Options
from onus_solo.game.reach import reach
from onus_solo.game.units import Unit
from onus_solo.model.answers import MoveAnswer, OptionsAnswer
from onus_solo.model.decisions import Point
from onus_solo.model.options import Area
from onus_solo.model.requests import Move, MoveRequest, OptionsRequest
from onus_solo.wording import fights as fight_words
from onus_solo.wording import options as option_words


def list_options(request: OptionsRequest, *, most_work: int | None = None) -> OptionsAnswer:
    """What one unit of either side may do, and who threatens it."""
    job = Job(request, turn_just_played(request), most_work, need_positions=True)
    found = Options(job.position, job.position.by_id[request.unit])
    answer = option_words.options(job.voice, found, request.board.per_ud)
    if "reach" in request.include:
        answer.reach = [area for kind in (FULL, REDUCED) if (area := _area(job, found.unit, kind))]
    return job.finish(answer)


def _area(job: Job, unit: Unit, kind: str) -> Area | None:
    per_ud, ends = job.request.board.per_ud, reach(job.position, unit, kind == FULL)
    outline = [Point(x=round(end.x * per_ud, 2), y=round(end.y * per_ud, 2)) for end in ends]
    return Area(movement=kind, outline=outline) if outline else None


def check_move(request: MoveRequest, *, most_work: int | None = None) -> MoveAnswer:
    """The verdict on a move of either side, and the board after a legal one."""
    job = Job(request, turn_just_played(request), most_work, need_positions=True)
    unit = job.position.by_id[request.move.unit]
    try:
        answer = _flee(job, unit) if request.move.flee else _move(job, unit, request.move)
    except legality.Illegal as illegal:
        text = option_words.refusal(job.voice, unit, illegal)
        return job.finish(MoveAnswer(legal=False, rule=illegal.rule, text=text))
    answer.board = job.board_afterwards()
    return job.finish(answer)


def _move(job: Job, unit: Unit, asked: Move) -> MoveAnswer:
    position, per_ud = job.position, job.request.board.per_ud
    allowance = unit.move + (job.request.rules.forced_march_bonus if asked.forced_march else 0.0)
    end = unit.box if asked.to is UNSET else moved_to(unit.box, asked.to, per_ud)
    target = None if asked.charge is UNSET else position.by_id[asked.charge]
    if target is None:
        move = legality.check_move(position, unit, end, allowance)
    elif asked.to is UNSET:
        move = legality.find_charge(position, unit, target, allowance)
    else:
        move = legality.check_charge(position, unit, target, end, allowance)
    answer = option_words.legal(job.voice, unit, move, target, per_ud)
    legality.make_move(position, unit, move, target)
    return answer


def _flee(job: Job, unit: Unit) -> MoveAnswer:
    legality.check_flight(unit)
    move = flee(job.position, unit)
    run = fight_words.flight(job.voice, unit, move, job.request.board.per_ud)
    return MoveAnswer(
        legal=True,
        rule=run.rule,
        text=run.text,
        movement=move.kind,
        to=run.to,
        distance_ud=run.distance_ud,
    )
