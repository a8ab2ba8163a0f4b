"""The historical battles that come with the service."""

from typing import Final

from onus_solo.catalog.files import load
from onus_solo.model.base import Language, Strict
from onus_solo.model.scenarios import Scenario


class _Listing(Strict):
    order: list[str]
    note: dict[Language, str]


_LISTING: Final = load("scenarios.toml", _Listing)

NOTE: Final = _LISTING.note
SCENARIOS: Final = {name: load(f"scenarios/{name}.toml", Scenario) for name in _LISTING.order}
