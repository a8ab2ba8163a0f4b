"""Armies to draw the AI's from: the built-in ones, and a player's own spreadsheet."""

from typing import Annotated

from msgspec import Meta, Struct

from onus_solo.model.base import MAX_CARDS, Strict, doc
from onus_solo.model.decisions import Notice
from onus_solo.model.requests import PoolCard

Pool = Annotated[list[PoolCard], doc("The unit cards, ready to send as a set-up's `pool`.")]


class Roster(Struct, kw_only=True):
    """A built-in army."""

    id: Annotated[str, doc("What a set-up's `roster` calls it.")]
    name: Annotated[str, doc("Its name, in the answer's language.")]
    stand_in: Annotated[bool, doc("Made up for this project; not the publisher's cards.")]
    pool: Pool


class RostersAnswer(Struct, kw_only=True):
    """The built-in armies."""

    note: Annotated[str, doc("Where their numbers come from.")]
    rosters: Annotated[list[Roster], doc("Either may be the AI's or the player's.")]


class RosterExport(Strict, kw_only=True):
    """The unit cards to write as a spreadsheet."""

    pool: Annotated[
        list[PoolCard], Meta(min_length=1, max_length=MAX_CARDS), doc("Up to 500 cards in all.")
    ]


class RosterImport(Struct, kw_only=True):
    """The unit cards that a spreadsheet lists."""

    pool: Pool
    warnings: Annotated[list[Notice], doc("Rows and columns that were left out, and why.")]
