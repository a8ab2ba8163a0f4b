"""Shots, melees, events and the end of the battle."""

from msgspec import UNSET

from onus_solo.booklet.decisions import EventPick, Melee, Shot, Turn
from onus_solo.catalog.cards import Catalog
from onus_solo.game.boards import place_of
from onus_solo.game.moves import spot
from onus_solo.model import decisions as wire
from onus_solo.wording.voice import Voice, plain, signed


def shots(voice: Voice, turn: Turn, per_ud: float) -> list[wire.Shot]:
    lined_up = {each.unit.id: each.target for each in turn.activations}
    return [
        _shot(voice, shot, lined_up[shot.unit.id] is shot.target, per_ud) for shot in turn.shots
    ]


def _shot(voice: Voice, shot: Shot, is_as_ordered: bool, per_ud: float) -> wire.Shot:
    line, reach = shot.line, "long" if shot.is_long else "short"
    aim = place_of(spot(shot.target.box, line.x + line.dx, line.y + line.dy, 0.0), per_ud)
    return wire.Shot(
        unit=shot.unit.id,
        target=shot.target.id,
        range=reach,
        aim=wire.Point(x=aim.x, y=aim.y),
        rule=shot.rule,
        text=voice.say(
            "shot" if is_as_ordered else "shot.changed",
            unit=voice.name(shot.unit.id),
            target=voice.name(shot.target.id),
            range=voice.say(f"range.{reach}"),
        ),
    )


def melees(voice: Voice, catalog: Catalog, fought: list[Melee]) -> list[wire.Melee]:
    return [
        wire.Melee(
            unit=melee.unit.id,
            target=melee.enemy.id,
            margin=melee.margin,
            event=UNSET if melee.event is None else event(voice, catalog, melee.event),
            rule="melee.order",
            text=voice.say(
                "melee",
                unit=voice.name(melee.unit.id),
                target=voice.name(melee.enemy.id),
                margin=signed(melee.margin),
            ),
        )
        for melee in fought
    ]


def event(voice: Voice, catalog: Catalog, pick: EventPick) -> wire.EventPick:
    if pick.played:
        text = voice.say("event", event=_event(voice, catalog, pick.played))
    else:
        text = voice.say("event.none")
    return wire.EventPick(
        drawn=pick.drawn, played=pick.played or UNSET, rule="event.pick", text=text
    )


def outcome(voice: Voice, winner: str, reason: str) -> wire.Outcome:
    text = voice.say(
        "outcome", winner=voice.say(f"winner.{winner}"), reason=voice.say(f"reason.{reason}")
    )
    return wire.Outcome(winner=winner, reason=reason, rule="general.victory", text=text)


def _event(voice: Voice, catalog: Catalog, played: str) -> str:
    card = catalog.events.get(played)
    if card is None:
        return voice.say(f"event.{played}")
    name = voice.say("event.stand_in", name=voice.card(card)) if card.stand_in else voice.card(card)
    effect = (card.effect_es if voice.lang == "es" else "") or card.effect
    return voice.say("event.effect", name=name, effect=plain(effect)) if effect else name
