"""The five kinds of terrain, each a set of house defaults."""

from typing import Final, get_args

from msgspec import UNSET, field
from msgspec.structs import replace

from onus_solo.catalog.files import load
from onus_solo.model.base import Kind, Language, Strict
from onus_solo.model.terrain import Feature, KindOfTerrain, TerrainAnswer

PROPERTIES: Final = ("move_cost", "closed_to", "blocks_sight", "cover", "high_ground")


class _Kind(Strict):
    name: dict[Language, str]
    move_cost: float = 1.0
    closed_to: list[Kind] = field(default_factory=list)
    blocks_sight: bool = False
    cover: int = 0
    high_ground: bool = False


class _Listing(Strict):
    note: dict[Language, str]
    kinds: dict[str, _Kind]


_LISTING: Final = load("terrain.toml", _Listing)
_KINDS: Final = {
    lang: {
        name: KindOfTerrain(
            id=name, name=kind.name[lang], **{each: getattr(kind, each) for each in PROPERTIES}
        )
        for name, kind in _LISTING.kinds.items()
    }
    for lang in get_args(Language)
}


def list_terrain(lang: Language) -> TerrainAnswer:
    return TerrainAnswer(note=_LISTING.note[lang], kinds=list(_KINDS[lang].values()))


def kind_name(kind: str, lang: Language) -> str:
    return _KINDS[lang][kind].name


def properties_of(feature: Feature) -> KindOfTerrain:
    """Its kind's, but for those that it sets itself."""
    own = {name: value for name in PROPERTIES if (value := getattr(feature, name)) is not UNSET}
    kind = _KINDS["en"][feature.kind]
    return replace(kind, **own) if own else kind
