"""The four traits known by name. The cards give no numbers for them, so `rules` does."""

from onus_solo.model.board import Profile
from onus_solo.model.rules import Rules
from onus_solo.model.traits import Preset, Trait


def traits_of(card: Profile, rules: Rules) -> list[Trait]:
    """With each preset written out. One that is listed twice counts once."""
    listed = card.traits or []
    presets = dict.fromkeys(each for each in listed if isinstance(each, str))
    written_out = [trait for preset in presets for trait in _written_out(preset, rules)]
    return written_out + [each for each in listed if isinstance(each, Trait)]


def _written_out(preset: Preset, rules: Rules) -> list[Trait]:
    match preset:
        case "phalanx":
            return [
                Trait(name=preset, strikes_first=True),
                Trait(
                    name=preset, hit=rules.phalanx_bonus, combat="melee", enemy_kinds=["cavalry"]
                ),
            ]
        case "shield_wall":
            return [Trait(name=preset, armor=rules.shield_wall_armor)]
        case "square":
            return [Trait(name=preset, no_flanks=True)]
        case "onrush":
            return [Trait(name=preset, strikes_first=True, follow_up=rules.onrush_move)]
