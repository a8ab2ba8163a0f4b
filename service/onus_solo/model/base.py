"""What every wire type shares. An optional field is `UNSET` when absent, so no `null` is sent."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_UNITS_A_SIDE = 150
MAX_TABLE_UD = 500
MAX_COORDINATE = 10_000
MAX_LAST_TURN = 1000  # that a scenario may name
MAX_CARDS = 500
MAX_NAME = 80
MAX_UNIT_META = 1024
MAX_GAME_META = 4096
MAX_META_DEPTH = 8

# A pattern ends in `\Z`, since Python's `$` lets a last newline through. The schema shows `$`.
Id = Annotated[str, Meta(min_length=1, max_length=64, pattern=r"^[A-Za-z0-9_~-][A-Za-z0-9._~-]*\Z")]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Language = Literal["en", "es"]
Side = Literal["ai", "player"]
Kind = Literal["infantry", "cavalry", "elephant"]
Kinds = Annotated[list[Kind], Meta(max_length=3)]
Role = Literal["attacker", "defender"]
CombatKind = Literal["melee", "shooting"]

# The OpenAPI document's names are promised to clients. In the code, those words mean other things.
_PUBLIC_NAMES = {
    "Request": "DecisionRequest",
    "Place": "Position",
    "MeleeValues": "Melee",
    "Melee": "Fight",
}


class Strict(Struct, forbid_unknown_fields=True):
    """Part of a request: a misspelt field is refused rather than ignored."""


def public_name(name: str) -> str:
    return _PUBLIC_NAMES.get(name, name)


def doc(description: str) -> Meta:
    return Meta(description=description)


def clients_own(max_bytes: int) -> Meta:
    """Marks a `meta`. No schema can state its limits, so `reading.meta` finds them here."""
    return Meta(
        description=(
            "The client's own data, given back untouched, `null` included. As compact JSON it is"
            f" up to {max_bytes:,} bytes and {MAX_META_DEPTH} levels deep, with no number"
            " past 2^53."
        ),
        extra={"max_bytes": max_bytes},
        # Else generated clients take it for an object that must be empty.
        extra_json_schema={"additionalProperties": True},
    )


def keyword(description: str, *known: str) -> Meta:
    """An answer's keyword: a plain string, since generated clients crash on a new enum value."""
    return Meta(description=f"{description} Known values: {', '.join(f'`{k}`' for k in known)}.")
