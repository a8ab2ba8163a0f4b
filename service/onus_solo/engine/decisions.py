"""The AI's decisions."""

from functools import partial

from msgspec import UNSET
from msgspec.structs import replace

from onus_solo.booklet import melee
from onus_solo.booklet.cards import choose_cards
from onus_solo.booklet.fighting import resolve_turn
from onus_solo.booklet.levels import looks_ahead
from onus_solo.booklet.overrides import FACES, Question
from onus_solo.booklet.setup import muster
from onus_solo.booklet.stance_roll import STANCES, faces_by_stance, roll_stance
from onus_solo.booklet.unused import take_back_idle_cards
from onus_solo.briefing.turn import brief_turn
from onus_solo.catalog.rosters import roster_in
from onus_solo.engine import costs
from onus_solo.engine.combat import warn_if_out_of_reach
from onus_solo.engine.job import Job, playable, turn_just_played
from onus_solo.game.arrivals import counting_from
from onus_solo.game.boards import sized
from onus_solo.model import answers
from onus_solo.model.requests import EventRequest, Request, SetupRequest
from onus_solo.planner.budget import FULL_SEARCH, OverBudget
from onus_solo.planner.turn import plan_turn
from onus_solo.search.turn import look_ahead, take_turn
from onus_solo.wording import briefing as briefing_words
from onus_solo.wording import combat as combat_words
from onus_solo.wording import fights as fight_words
from onus_solo.wording import movement as movement_words
from onus_solo.wording import orders as order_words
from onus_solo.wording import setup as setup_words
from onus_solo.wording.briefing_text import briefing_text
from onus_solo.wording.voice import Voice


def play_turn(request: Request, *, most_work: int | None = None) -> answers.TurnAnswer:
    """All that the AI does this turn. Every unit on the table needs a position."""
    job = Job(request, request.state.turn, most_work, need_positions=True)
    ai, turn, voice = job.ai, job.turn, job.voice
    if job.outcome:
        return job.finish(answers.TurnAnswer(turn=ai.number, state=job.state_as_sent()))
    if not (looks_ahead(ai.position) or all(forbid.shot for forbid in request.table.forbid)):
        turn.idle = _idle_cards(job)
    with job.asking():
        take_turn(ai, turn, job.budget, request.events == "now")
    opening = job.opening()
    answer = answers.TurnAnswer(
        turn=ai.number,
        orders=opening.orders,
        cards=opening.cards,
        stance=opening.stance,
        activations=[
            movement_words.activation(voice, ai.position, each) for each in turn.activations
        ],
        charges=movement_words.charges(voice, turn.activations),
        shots=combat_words.shots(voice, ai, turn),
        melees=combat_words.melees(voice, ai, turn.melees),
        waiting=movement_words.waiting(voice, turn),
        state=ai.state(ai.number + 1),
        arrivals=job.arrivals,
    )
    if request.resolve:
        _resolve(job, answer)
    return job.finish(answer)


def _idle_cards(job: Job) -> list[int] | None:
    """Those that the turn takes back when nothing is forbidden. It takes playing the turn.

    None where that would take a question, or as much work as a crowded table.
    """
    table = replace(job.request.table, forbid=[])
    request = replace(job.request, state=job.state_as_sent(), table=table, include=[])
    left = job.budget.left()
    limit = FULL_SEARCH if left is None else min(left, FULL_SEARCH)
    try:
        trial = Job(request, job.ai.number, limit)
        plan_turn(trial.ai, trial.turn, trial.budget, False)
    except Question:
        trial.turn.idle = None
    except OverBudget:
        if limit == left:
            raise
        return None
    job.budget.spend(limit - (trial.budget.left() or 0))
    return trial.turn.idle


def _resolve(job: Job, answer: answers.TurnAnswer) -> None:
    """After the orders are worded, since the dice take units off the position."""
    ai, voice, catalog, per_ud = job.ai, job.voice, job.ai.deck.catalog, job.request.board.per_ud
    with job.asking():
        done = resolve_turn(ai, job.turn, job.request.events == "now")
    answer.morale_tests = [fight_words.morale_test(voice, catalog, test) for test in done.tests]
    answer.fights = [fight_words.rolled_fight(voice, catalog, each, per_ud) for each in done.fights]
    answer.flights = [fight_words.flight(voice, unit, move, per_ud) for unit, move in done.flights]
    answer.board, answer.state = job.board_afterwards(), ai.state(ai.number + 1)


def brief(request: Request, *, most_work: int | None = None) -> answers.BriefingAnswer:
    """A whole turn as a list to carry out with a ruler. It needs no positions."""
    job = Job(request, request.state.turn, most_work)
    ai, turn, voice = job.ai, job.turn, job.voice
    if job.outcome:
        return job.finish(answers.BriefingAnswer(turn=ai.number, state=job.state_as_sent()))
    job.budget.spend(costs.of_every_pair(job.position))
    with job.asking():
        entries = brief_turn(ai, turn, job.rider_test())
    opening = job.opening()
    answer = answers.BriefingAnswer(
        turn=ai.number,
        orders=opening.orders,
        cards=opening.cards,
        stance=opening.stance,
        briefing=briefing_words.entries(voice, ai.position, turn, entries),
        melees=combat_words.melees(voice, ai, turn.melees),
        waiting=movement_words.waiting(voice, turn),
        state=ai.state(ai.number + 1),
        otherwise=briefing_words.otherwise(voice, ai.rules, turn) if entries else UNSET,
        arrivals=job.arrivals,
    )
    return job.finish(answer, partial(briefing_text, ai, turn, entries))


def preview_orders(request: Request, *, most_work: int | None = None) -> answers.OrdersAnswer:
    """The cards that the turn would play."""
    job = Job(request, request.state.turn, most_work)
    answer = answers.OrdersAnswer(seed=job.ai.seed)
    if not job.outcome:
        with job.asking():
            _choose_cards(job)
        if job.turn.idle:
            take_back_idle_cards(job.ai, job.turn)
        opening = job.opening()
        answer.orders, answer.cards = opening.orders, opening.cards
    return job.finish(answer)


def _choose_cards(job: Job) -> None:
    """And finds which of them the turn will take back."""
    ai, turn = job.ai, job.turn
    if looks_ahead(ai.position):
        look_ahead(ai, turn, job.budget)
        return
    ai.keep_to_the_booklet()
    choose_cards(ai, turn)
    turn.idle = _idle_cards(job) if job.position.has_positions else None
    if turn.idle:
        roll_stance(ai, turn, job.rider_test())  # so that its dice count as read


def preview_stance(request: Request, *, most_work: int | None = None) -> answers.StanceAnswer:
    """The stance that the turn would roll, and the exact odds of each."""
    job = Job(request, request.state.turn, most_work)
    answer = answers.StanceAnswer(seed=job.ai.seed)
    if not job.outcome:
        with job.asking():
            answer.odds = order_words.odds(_choose_stance(job))
        answer.stance = order_words.stance(job.voice, job.turn.stance)
    return job.finish(answer)


def _choose_stance(job: Job) -> dict[str, list[int]]:
    """Gives the faces that end in each. One that a level chooses comes whatever the face."""
    ai, turn = job.ai, job.turn
    if looks_ahead(ai.position):
        turn.stance = chosen = look_ahead(ai, turn, job.budget)[0]
        return {name: list(FACES) if name == chosen.name else [] for name in STANCES}
    ai.keep_to_the_booklet()
    choose_cards(ai, turn)
    turn.stance = roll_stance(ai, turn, job.rider_test())
    return faces_by_stance(ai, turn, job.rider_test())


def order_melees(request: Request, *, most_work: int | None = None) -> answers.MeleeAnswer:
    """The melees on the board as sent, in the order to fight them."""
    job = Job(request, turn_just_played(request), most_work)
    ai, answer = job.ai, answers.MeleeAnswer(seed=job.ai.seed)
    if not job.outcome:
        answer.melees = combat_words.melees(job.voice, ai, melee.order_melees(ai))
    return job.finish(answer)


def pick_event(request: EventRequest, *, most_work: int | None = None) -> answers.EventAnswer:
    """The AI's event for one combat, as attacker or defender."""
    job = Job(request, turn_just_played(request), most_work)
    ai, combat = job.ai, request.combat
    unit, enemy = job.position.by_id[combat.unit], job.position.by_id[combat.enemy]
    warn_if_out_of_reach(job, combat)
    with job.asking():
        pick = melee.pick_event(ai, unit, enemy, combat.role, combat.kind)
    event = combat_words.event(job.voice, ai.deck.catalog, pick)
    return job.finish(answers.EventAnswer(event=event, state=ai.state(request.state.turn)))


def set_up(request: SetupRequest, *, most_work: int | None = None) -> answers.SetupAnswer:
    """Draws and deploys the AI's army. The answer's board and state are a first request."""
    job = Job(request, request.state.turn, most_work)
    ai, lang = job.ai, job.voice.lang
    pool = roster_in(request.roster, lang).pool if request.roster else request.pool or []
    with job.asking():
        mustered = muster.set_up(ai, request, pool)
    board = counting_from(sized(request.board, mustered.units), ai.rules, mustered.first_player)
    job.budget.spend(costs.of_deploying(board))
    job.voice = voice = Voice(lang, board)
    job.position = playable(board, request)  # with every card placed, contacts show
    job.outcome = UNSET  # of a board that had no AI army yet
    answer = answers.SetupAnswer(
        board=board,
        state=ai.state(ai.number),
        line=setup_words.line(voice, ai, mustered),
        general=setup_words.general(voice, ai, mustered),
        first_player=mustered.first_player,
        steps=setup_words.steps(voice, ai, mustered),
    )
    return job.finish(answer)
