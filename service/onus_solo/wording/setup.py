"""The steps of setting up."""

from collections import Counter

from msgspec import UNSET

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.decisions import Why
from onus_solo.booklet.setup.muster import Muster
from onus_solo.game.units import Unit
from onus_solo.model.decisions import GeneralPlace, Line, SetupStep
from onus_solo.wording.orders import faces
from onus_solo.wording.voice import Voice, plain
from onus_solo.wording.why import reasons

SCENARIO = "general.scenario"


def line(voice: Voice, ai: AiPlayer, muster: Muster) -> Line:
    roll, length = muster.line_roll, len(muster.ranks[0])
    theirs = muster.player_line
    why = Why(f"setup.line.{roll}", theirs=theirs)
    return Line(
        roll=roll or UNSET,
        length=length,
        ranks=[[unit.id for unit in rank] for rank in muster.ranks],
        rule="setup.line" if roll else SCENARIO,
        text=voice.say(
            "setup.line" if roll else "setup.scenario.line", length=length, roll=roll, theirs=theirs
        ),
        player_line=theirs or UNSET,
        why=reasons(voice, [why] if ai.trace.explains else []),
    )


def general(voice: Voice, ai: AiPlayer, muster: Muster) -> GeneralPlace:
    rolls, unit = muster.general_rolls, muster.general
    key = "setup.general" if rolls else "setup.scenario.general"
    text = voice.say(key, unit=voice.name(unit), roll=faces(voice, rolls))
    why = [Why("setup.general.again", face=face) for face in rolls[:-1]]
    why.append(Why(f"setup.general.{max(rolls[-1], 3) if rolls else 0}", faces=rolls[-1:]))
    return GeneralPlace(
        rolls=rolls,
        unit=unit,
        rule=key if rolls else SCENARIO,
        text=text,
        why=reasons(voice, why if ai.trace.explains else []),
    )


def steps(voice: Voice, ai: AiPlayer, muster: Muster) -> list[SetupStep]:
    rolled, placed = line(voice, ai, muster), general(voice, ai, muster)
    hand = "setup.hand.real" if ai.overrides.asks_for_cards else "setup.hand"
    roll = f" ({faces(voice, [muster.first_roll])})" if muster.first_roll else ""
    first = voice.say(f"setup.first.{muster.first_player}", roll=roll)
    return [
        *_army(voice, muster, ai.rules.points_share),
        SetupStep(units=[], rule=rolled.rule, text=rolled.text, why=rolled.why),
        *(_ranks(voice, ai, muster) if muster.line_roll else []),
        SetupStep(units=[placed.unit], rule=placed.rule, text=placed.text, why=placed.why),
        SetupStep(units=[], rule="setup.hand", text=voice.say(hand)),
        SetupStep(units=[], rule="setup.first_player", text=first),
    ]


def _army(voice: Voice, muster: Muster, share: float) -> list[SetupStep]:
    draw = muster.draw
    if draw is None:
        return [SetupStep(units=[], rule=SCENARIO, text=voice.say("setup.scenario.army"))]
    worded: list[SetupStep] = []
    if draw.pool_has_mercenaries:
        key = "setup.mercenaries.out" if draw.mercenaries_left_out else "setup.mercenaries.in"
        worded.append(SetupStep(units=[], rule="setup.mercenaries", text=voice.say(key)))
    if share != 1.0:
        army, percent = voice.listed(_counted(muster.drawn)), int(100.0 * share + 0.5)
        text = voice.say("setup.share", units=army, percent=percent)
        drawn = [unit.id for unit in muster.drawn]
        return [*worded, SetupStep(units=drawn, rule="level.points", text=text)]
    count = len(draw.from_piles)
    for rule, units in (
        ("setup.piles", muster.drawn[:count]),
        ("setup.top_up", muster.drawn[count:]),
    ):
        if units:
            text = voice.say(rule, units=voice.listed(_counted(units)))
            worded.append(SetupStep(units=[unit.id for unit in units], rule=rule, text=text))
    return worded


def _ranks(voice: Voice, ai: AiPlayer, muster: Muster) -> list[SetupStep]:
    if muster.is_broken_up:
        return [_place(voice, unit) for rank in muster.ranks for unit in rank if not unit.card.at]
    front = muster.ranks[0][0].box
    values = {
        "depth": voice.length(ai.position.depth - front.y + front.half_depth),
        "gap": voice.length(muster.spacing),
    }
    worded = [_rank(voice, "setup.place.front", muster.ranks[0], values)]
    for number, rank in enumerate(muster.ranks[1:], 2):
        worded.append(_rank(voice, "setup.place.behind", rank, {**values, "rank": str(number)}))
    return worded


def _place(voice: Voice, unit: Unit) -> SetupStep:
    point = voice.point(unit.box.x, unit.box.y)
    text = voice.say("setup.place.one", unit=voice.name(unit.id), point=point)
    return SetupStep(units=[unit.id], rule="setup.place", text=text)


def _rank(voice: Voice, key: str, units: list[Unit], values: dict[str, str]) -> SetupStep:
    ids = [unit.id for unit in units]
    text = voice.say(key, units=voice.names(ids), **values)
    return SetupStep(units=ids, rule="setup.place", text=text)


def _counted(units: list[Unit]) -> list[str]:
    """As a player looks for them in the box: by name, and how many."""
    counts = Counter([plain(unit.card.name or unit.id) for unit in units])
    return [name if count == 1 else f"{count} × {name}" for name, count in counts.items()]
