"""Shots, melees, events and the end of the battle."""

from msgspec import UNSET

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.decisions import EventPick, Melee, Shot, Turn
from onus_solo.booklet.fighting import combat_of_melee, combat_of_shot
from onus_solo.catalog.cards import Catalog
from onus_solo.game import victory
from onus_solo.game.boards import place_of
from onus_solo.game.legality import check_melee
from onus_solo.game.moves import spot
from onus_solo.game.position import Position
from onus_solo.game.strikes import Strike
from onus_solo.game.units import edge_name
from onus_solo.model import decisions as wire
from onus_solo.model.cards import EventCard
from onus_solo.wording.voice import Voice, plain
from onus_solo.wording.why import reasons


def shots(voice: Voice, ai: AiPlayer, turn: Turn) -> list[wire.Shot]:
    lined_up = {each.unit.id: each.target for each in turn.activations}
    return [_shot(voice, ai, shot, lined_up[shot.unit.id] is shot.target) for shot in turn.shots]


def melees(voice: Voice, ai: AiPlayer, fought: list[Melee]) -> list[wire.Melee]:
    return [_melee(voice, ai, melee) for melee in fought]


def dice(voice: Voice, strike: Strike, key: str = "dice") -> str:
    return voice.say(key, dice=voice.dice(strike.dice), hit=strike.hit_on, wound=strike.wound_on)


def range_name(is_long: bool) -> str:
    return "long" if is_long else "short"


def event_name(voice: Voice, card: EventCard) -> str:
    return voice.say("event.stand_in", name=voice.card(card)) if card.stand_in else voice.card(card)


def event(voice: Voice, catalog: Catalog, pick: EventPick, key: str = "event") -> wire.EventPick:
    if pick.played:
        text = voice.say(key, event=_event(voice, catalog, pick.played))
    else:
        text = voice.say("event.rolled.none" if key == "event.rolled" else "event.none")
    return wire.EventPick(
        drawn=pick.drawn,
        played=pick.played or UNSET,
        rule=pick.rule,
        text=text,
        why=reasons(voice, pick.why),
    )


def outcome(voice: Voice, position: Position, winner: str, reason: str) -> wire.Outcome:
    if reason == "score":
        ours, theirs = victory.score(position, True), victory.score(position, False)
        scores = voice.say("reason.score", ours=ours, theirs=theirs)
        text = voice.say("outcome", winner=voice.say(f"winner.{winner}"), reason=scores)
        return wire.Outcome(winner=winner, reason=reason, rule="scenario.turn_limit", text=text)
    losers = [is_ai for is_ai in (True, False) if winner != ("ai" if is_ai else "player")]
    defeats = voice.listed([_defeat(voice, position, is_ai) for is_ai in losers])
    text = voice.say("outcome", winner=voice.say(f"winner.{winner}"), reason=defeats)
    return wire.Outcome(winner=winner, reason=reason, rule="general.victory", text=text)


def _defeat(voice: Voice, position: Position, is_ai: bool) -> str:
    lost = victory.points(victory.lost_by(position, is_ai))
    left = victory.points(victory.left_to(position, is_ai))
    key = f"reason.{victory.defeat(position, is_ai)}.{'ai' if is_ai else 'player'}"
    return voice.say(key, lost=lost, total=lost + left)


def _event(voice: Voice, catalog: Catalog, played: str) -> str:
    card = catalog.events.get(played)
    if card is None:
        return voice.say(f"event.{played}")
    name = event_name(voice, card)
    effect = (card.effect_es if voice.lang == "es" else "") or card.effect
    return voice.say("event.effect", name=name, effect=plain(effect)) if effect else name


def _shot(voice: Voice, ai: AiPlayer, shot: Shot, is_as_ordered: bool) -> wire.Shot:
    line, strike = shot.line, combat_of_shot(ai, shot, None).strikes[0]
    point = spot(shot.target.box, line.x + line.dx, line.y + line.dy, 0.0)
    aim = place_of(point, ai.position.board.per_ud)
    key = "shot" if is_as_ordered else "shot.changed"
    values = {
        "unit": voice.name(shot.unit.id),
        "target": voice.name(shot.target.id),
        "range": voice.say(f"range.{range_name(shot.is_long)}"),
        "dice": dice(voice, strike),
    }
    return wire.Shot(
        unit=shot.unit.id,
        target=shot.target.id,
        range=range_name(shot.is_long),
        aim=wire.Point(x=aim.x, y=aim.y),
        rule=shot.rule,
        text=voice.say(key, **values),
        then=voice.say(f"{key}.then", **values),
        dice=strike.dice,
        hit_on=strike.hit_on,
        wound_on=strike.wound_on,
        why=reasons(voice, shot.why),
    )


def _melee(voice: Voice, ai: AiPlayer, melee: Melee) -> wire.Melee:
    combat, pick = combat_of_melee(ai, melee), melee.event
    own, back = combat.strike_of(melee.unit), combat.strike_of(melee.enemy)
    side = edge_name(check_melee(ai.position, melee.unit, melee.enemy).side)
    worded = wire.Melee(
        unit=melee.unit.id,
        target=melee.enemy.id,
        margin=melee.margin,
        event=UNSET if pick is None else _counted_in(voice, ai.deck.catalog, pick),
        rule="melee.order",
        text="",
        side=side,
        why=reasons(voice, melee.why),
    )
    rolls = voice.say("melee.fleeing") if own is None else dice(voice, own)
    if own is not None:
        worded.dice, worded.hit_on, worded.wound_on = own.dice, own.hit_on, own.wound_on
    if back is not None:
        when = "at_once" if combat.at_once else "before" if back.goes_first else "after"
        worded.back = wire.StrikeBack(
            dice=back.dice,
            hit_on=back.hit_on,
            wound_on=back.wound_on,
            when=UNSET if when == "after" else when,
        )
        rolls += dice(voice, back, f"melee.back.{when}")
    worded.text = voice.say(
        "melee",
        unit=voice.name(melee.unit.id),
        target=voice.name(melee.enemy.id),
        side=voice.say(f"side.{side}"),
        dice=rolls,
    )
    return worded


def _counted_in(voice: Voice, catalog: Catalog, pick: EventPick) -> wire.EventPick:
    """The dice beside it have its effect in them, and nobody should apply that twice."""
    return event(
        voice, catalog, pick, "event.counted" if catalog.has_numbers(pick.played) else "event"
    )
