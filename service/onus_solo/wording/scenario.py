"""What a scenario adds to a turn: the units that arrive, and the places that they are sent to."""

from msgspec import UNSET

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.geometry.angles import compass_point
from onus_solo.model.board import Unit
from onus_solo.model.decisions import Arrival
from onus_solo.wording.voice import Voice


def arrivals(voice: Voice, cards: list[Unit], per_ud: float) -> list[Arrival]:
    return [
        Arrival(
            unit=card.id, to=card.at, rule="scenario.arrival", text=_arrival(voice, card, per_ud)
        )
        for card in cards
    ]


def place_of_task(voice: Voice, ai: AiPlayer, unit: str) -> str:
    task = ai.tasks.given().get(unit)
    return "" if task is None or task.place is None else voice.place(task.place)


def _arrival(voice: Voice, card: Unit, per_ud: float) -> str:
    at, unit = card.at, voice.name(card.id)
    if at is UNSET:
        return voice.say("arrival", unit=unit)
    facing = voice.say(f"facing.{int(compass_point(at.facing % 360.0))}")
    point = voice.point(at.x / per_ud, at.y / per_ud)
    return voice.say("arrival.at", unit=unit, point=point, facing=facing)
