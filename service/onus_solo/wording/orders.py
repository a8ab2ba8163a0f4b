"""Order cards and the stance."""

from msgspec import UNSET, UnsetType

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.decisions import PlayedCard, StanceRoll, Turn
from onus_solo.booklet.levels import CHOSEN_STANCE, EASY
from onus_solo.model.decisions import CardFate, Modifier, Order, Stance, StanceOdds
from onus_solo.model.rules import Rules
from onus_solo.wording.voice import Voice, signed
from onus_solo.wording.why import reasons


def orders(voice: Voice, ai: AiPlayer, turn: Turn) -> list[Order]:
    return [
        Order(
            order=played.order.id,
            name=voice.card(played.order),
            icon=played.order.icon,
            capacity=played.capacity,
            units=[unit.id for unit in played.units],
            effects=played.effects,
            rule=played.rule,
            also=played.also,
            displaced=played.displaced or UNSET,
            text=_order(voice, ai.rules, played),
            unplayed=played.fate != "play" or UNSET,
            why=reasons(voice, played.why),
        )
        for played in turn.cards
        if played.fate == "play" or not ai.trace.hides_cards
    ]


def fates(voice: Voice, ai: AiPlayer) -> list[CardFate] | UnsetType:
    """Only for a real deck: the service's own hand stays hidden."""
    deck = ai.deck
    if not ai.overrides.asks_for_cards:
        return UNSET
    return [
        CardFate(
            order=order,
            fate=fate,
            text=voice.say(f"fate.{fate}", card=voice.card(deck.catalog.orders[order])),
        )
        for order, fate in deck.fates + [(card.order, "keep") for card in deck.hand]
    ]


def stance(voice: Voice, roll: StanceRoll | None) -> Stance | UnsetType:
    if roll is None:
        return UNSET
    is_chosen = not (roll.rolls or roll.displaced)
    return Stance(
        name=roll.name,
        rolls=roll.rolls,
        modifiers=[_modifier(voice, roll, rule, value) for rule, value in roll.modifiers],
        total=roll.total,
        rule=CHOSEN_STANCE if is_chosen else roll.rule,
        displaced="stance.roll" if is_chosen else roll.displaced or UNSET,
        text=_stance(voice, roll),
        why=reasons(voice, roll.why),
    )


def odds(by_stance: dict[str, list[int]]) -> list[StanceOdds]:
    out_of = sum([len(kept) for kept in by_stance.values()])
    return [
        StanceOdds(name=name, faces=kept, out_of=out_of, probability=len(kept) / out_of)
        for name, kept in by_stance.items()
    ]


def faces(voice: Voice, rolls: list[int]) -> str:
    return voice.say("roll", faces=voice.say("roll.then").join([str(face) for face in rolls]))


def _stance(voice: Voice, roll: StanceRoll) -> str:
    name = voice.say(f"stance.name.{roll.name}")
    if roll.displaced and not roll.rolls:
        return voice.say("stance.forced", name=name)
    rolled = faces(voice, roll.rolls) if roll.rolls else voice.say("roll.chosen")
    if roll.modifiers:
        thrown = voice.say("roll.then").join([str(face) for face in roll.rolls])
        bonus = signed(roll.total - roll.rolls[-1])
        rolled = voice.say("roll.modified", faces=thrown, bonus=bonus, total=roll.total)
    behaviour = voice.say("stance.start" if roll.is_a_start else roll.rule)
    return voice.say("stance", name=name, roll=rolled, behaviour=behaviour)


def _order(voice: Voice, rules: Rules, played: PlayedCard) -> str:
    card = voice.card(played.order)
    if played.fate != "play":
        return voice.say("order.unplayed", card=card)
    why = voice.say("order.why.easy") if EASY in played.also else ""
    why += voice.say("order.why.single") if "orders.single" in played.also else ""
    return voice.say("order", card=card, effect=_effect(voice, rules, played), why=why)


def _modifier(voice: Voice, roll: StanceRoll, rule: str, value: int) -> Modifier:
    why = [roll.why_modified[rule]] if roll.why_modified else []
    return Modifier(rule=rule, value=value, text=voice.say(rule), why=reasons(voice, why))


def _effect(voice: Voice, rules: Rules, played: PlayedCard) -> str:
    order = played.order
    if order.effect == "activate":
        return _activation(voice, played)
    is_turned = order.effect == "regroup" and played.effects[0].facing is not UNSET
    reach = rules.stampede_range if order.effect == "stampede" else rules.forced_march_bonus
    return voice.say(
        "order.regroup.turn" if is_turned else f"order.{order.effect}",
        unit="" if played.source is None else voice.name(played.source.id),
        units=voice.names([effect.unit for effect in played.effects if effect.unit]),
        wounds=played.effects[0].wounds,
        morale=signed(order.morale or 0),
        length=voice.length(reach),
    )


def _activation(voice: Voice, played: PlayedCard) -> str:
    count, only = played.capacity, played.order.only
    if only is UNSET:
        return voice.say("order.activate.one" if count == 1 else "order.activate", count=count)
    effect = voice.say(f"order.activate.{only}")
    if count < len(played.applies_to):
        return voice.say("order.at_most", effect=effect, count=count)
    return effect
