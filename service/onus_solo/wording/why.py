"""A decision's own reasons, from the facts that its rule read."""

from msgspec import UNSET, UnsetType

from onus_solo.booklet.decisions import Why
from onus_solo.game.features import Feature
from onus_solo.game.places import Destination
from onus_solo.game.units import Unit
from onus_solo.model.cards import EventCard, OrderCard
from onus_solo.wording.voice import Voice


def reasons(voice: Voice, why: list[Why]) -> str | UnsetType:
    if not why:
        return UNSET
    said = [_said(voice, each) for each in why if not _is_withheld(voice, each)]
    return " ".join(said if len(said) == len(why) else [*said, voice.say("why.taken_back")])


def _is_withheld(voice: Voice, why: Why) -> bool:
    card = why.facts.get("card")
    return isinstance(card, OrderCard) and card.id in voice.withheld


def _said(voice: Voice, why: Why) -> str:
    facts = {name: _fact(voice, fact) for name, fact in why.facts.items()}
    return voice.phrases[f"why.{why.name}"].format_map(facts)


def _fact(voice: Voice, fact: object) -> str:
    if isinstance(fact, Why):
        return _said(voice, fact)
    if isinstance(fact, Unit):
        return voice.name(fact.id)
    if isinstance(fact, Feature):
        return voice.feature(fact)
    if isinstance(fact, Destination):
        return voice.place(fact)
    if isinstance(fact, OrderCard | EventCard):
        return voice.card(fact)
    if isinstance(fact, float):
        return voice.length(fact)
    if isinstance(fact, list):
        return voice.listed([_fact(voice, each) for each in fact])
    return str(fact)
