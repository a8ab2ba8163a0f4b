"""What a unit may do, and the verdict on a move."""

from onus_solo.game.boards import place_of
from onus_solo.game.features import Feature
from onus_solo.game.legality import Illegal
from onus_solo.game.moves import NONE, Move
from onus_solo.game.options import Options
from onus_solo.game.units import Unit, edge_name
from onus_solo.geometry.gaps import side_touched
from onus_solo.model import options as wire
from onus_solo.model.answers import MoveAnswer, OptionsAnswer
from onus_solo.wording.combat import range_name
from onus_solo.wording.directions import way_and_target, way_of
from onus_solo.wording.movement import charge_sentence, distance_of
from onus_solo.wording.voice import Voice


def options(voice: Voice, found: Options, per_ud: float) -> OptionsAnswer:
    unit = found.unit
    return OptionsAnswer(
        unit=unit.id,
        engaged_with=[
            wire.ContactWith(unit=contact.enemy.id, side=edge_name(contact.side))
            for contact in unit.contacts
        ],
        charges=[_charge(voice, unit, target, move, per_ud) for target, move in found.charges],
        shots=[_shot(voice, unit, target, is_long) for target, is_long in found.shots],
        threats=[enemy.id for enemy in found.threats],
        moves=[_move(voice, unit, target, move, per_ud) for target, move in found.moves],
        flees=unit.is_fleeing,
        text=_situation(voice, found),
    )


def legal(voice: Voice, unit: Unit, move: Move, target: Unit | None, per_ud: float) -> MoveAnswer:
    answer = MoveAnswer(
        legal=True,
        rule="base.move" if target is None else "base.charge",
        text="",
        movement=move.kind,
        to=place_of(move.end, per_ud),
        distance_ud=distance_of(move),
    )
    if target is not None:
        side = side_touched(target.box, move.end)
        answer.side, answer.text = edge_name(side), charge_sentence(voice, unit, target, side, move)
    elif move.kind == NONE:
        answer.text = voice.say("legal.none", unit=voice.name(unit.id))
    else:
        key = "action.disengage" if unit.is_engaged else f"legal.{move.kind}"
        answer.text = voice.say(key, unit=voice.name(unit.id), way=way_of(voice, move, None, []))
    return answer


def refusal(voice: Voice, unit: Unit, illegal: Illegal) -> str:
    why = voice.say(
        f"illegal.{illegal.why}",
        other=_called(voice, illegal.other),
        length=voice.length(illegal.measure),
        degrees=int(illegal.measure + 0.5),
        limit=voice.length(illegal.limit),
    )
    return voice.say("illegal", unit=voice.name(unit.id), why=why)


def _called(voice: Voice, other: Unit | Feature | None) -> str:
    if isinstance(other, Feature):
        return voice.feature(other)
    return "" if other is None else voice.name(other.id)


def _situation(voice: Voice, found: Options) -> str:
    unit = found.unit
    parts = [voice.say("situation.flees")] if unit.is_fleeing else []
    if unit.is_engaged:
        enemies = voice.names([contact.enemy.id for contact in unit.contacts])
        parts.append(voice.say("situation.engaged", enemies=enemies))
    elif not (unit.is_fleeing or found.charges or found.shots or found.moves):
        parts.append(voice.say("situation.no_options"))
    threats = voice.names([enemy.id for enemy in found.threats])
    parts.append(voice.say("situation.threats" if threats else "situation.safe", enemies=threats))
    return voice.say("situation", unit=voice.name(unit.id), parts="; ".join(parts))


def _charge(voice: Voice, unit: Unit, target: Unit, move: Move, per_ud: float) -> wire.ChargeOption:
    side = side_touched(target.box, move.end)
    return wire.ChargeOption(
        target=target.id,
        side=edge_name(side),
        to=place_of(move.end, per_ud),
        distance_ud=distance_of(move),
        movement=move.kind,
        rule="base.charge",
        text=charge_sentence(voice, unit, target, side, move),
    )


def _shot(voice: Voice, unit: Unit, target: Unit, is_long: bool) -> wire.ShotOption:
    reach = range_name(is_long)
    text = voice.say(
        "option.shot",
        unit=voice.name(unit.id),
        target=voice.name(target.id),
        range=voice.say(f"range.{reach}"),
    )
    return wire.ShotOption(target=target.id, range=reach, rule="base.shot", text=text)


def _move(voice: Voice, unit: Unit, target: Unit, move: Move, per_ud: float) -> wire.MoveOption:
    way, name = way_and_target(voice, move, target, [])
    return wire.MoveOption(
        target=target.id,
        to=place_of(move.end, per_ud),
        distance_ud=distance_of(move),
        movement=move.kind,
        rule="base.move",
        text=voice.say("option.move", unit=voice.name(unit.id), target=name, way=way),
    )
