"""Two stand-in armies, so that a newcomer can play before typing in any card."""

import re
from importlib.resources import files
from typing import Final, get_args

from msgspec.structs import replace

from onus_solo.catalog.files import load
from onus_solo.model.base import Language, Strict
from onus_solo.model.rosters import Roster, RostersAnswer


class _Listing(Strict):
    note: str
    spanish: dict[str, str]
    rosters: list[Roster]


def _worded(listing: _Listing, lang: Language) -> RostersAnswer:
    def say(english: object) -> str:
        return listing.spanish[str(english)] if lang == "es" else str(english)

    return RostersAnswer(
        note=say(listing.note),
        rosters=[
            replace(
                roster,
                name=say(roster.name),
                pool=[replace(card, name=say(card.name)) for card in roster.pool],
            )
            for roster in listing.rosters
        ],
    )


_LISTING: Final = load("rosters.toml", _Listing)
_ANSWERS: Final = {lang: _worded(_LISTING, lang) for lang in get_args(Language)}

ROSTERS: Final[dict[str, Roster]] = {roster.id: roster for roster in _LISTING.rosters}
_TEMPLATES: Final = {
    lang: files("onus_solo.catalog").joinpath(f"template.{lang}.csv").read_bytes()
    for lang in get_args(Language)
}


def template(lang: Language) -> bytes:
    """A CSV file to fill in and import, written as that language's spreadsheets expect."""
    return _TEMPLATES[lang]


def template_headings(lang: Language) -> list[str]:
    return re.split("[,;]", _TEMPLATES[lang].decode("utf-8-sig").splitlines()[0])


def list_rosters(lang: Language) -> RostersAnswer:
    return _ANSWERS[lang]


def roster_in(roster_id: str, lang: Language) -> Roster:
    """One of `ROSTERS`, with its names in that language."""
    return next(roster for roster in _ANSWERS[lang].rosters if roster.id == roster_id)
