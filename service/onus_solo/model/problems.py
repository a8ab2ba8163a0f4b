"""What a refused request gets: RFC 9457 problems."""

from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from onus_solo.model.base import doc, keyword
from onus_solo.model.decisions import Arrivals, CardFate, Order, Stance, Text
from onus_solo.model.requests import Seed


class Fault(Struct, kw_only=True):
    """One thing wrong with a request."""

    pointer: Annotated[str, doc("Where, like `#/board/units/3/life`.")]
    detail: Annotated[str, doc("What is wrong, naming the unit.")]
    rule: Annotated[str, doc("The ruling that it goes against, if one.")] | UnsetType = UNSET


class Problem(Struct, kw_only=True):
    """Why a request was refused."""

    type: Annotated[str, doc("A stable name for the kind of problem; test its last segment.")]
    title: Annotated[str, doc("The kind of problem, in words.")]
    status: Annotated[int, doc("The HTTP status.")]
    detail: Annotated[str, doc("What happened here. Its wording may change.")]
    errors: Annotated[list[Fault], doc("Each fault, with its place.")] | UnsetType = UNSET


class Need(Struct, kw_only=True):
    """A question that only the real table can answer."""

    kind: Annotated[str, keyword("What is needed.", "roll", "card", "fact")]
    name: Annotated[
        str, doc("A field of `table.rolls`; `hand`, `search` or `event`; or the fact's name.")
    ]
    pointer: Annotated[str, doc("The list in the request to add the reply to.")]
    count: Annotated[int, doc("How many items to add.")]
    reply: Annotated[
        str,
        keyword(
            "An item's shape: a bare face; `{order}`; `{usable}`; or `{name, value}`,"
            " with one of the options or a list of them.",
            *("face", "order", "usable", "boolean", "units"),
        ),
    ]
    options: Annotated[list[bool | int | str], doc("The values to choose from.")]
    text: Text


class SoFar(Struct, kw_only=True):
    """What was decided before the question came up."""

    orders: Annotated[list[Order], doc("The cards chosen.")] = []
    cards: Annotated[list[CardFate], doc("With a real deck: each card's fate.")] | UnsetType = UNSET
    stance: Stance | UnsetType = UNSET
    arrivals: Arrivals = UNSET


class InputNeededProblem(Problem, kw_only=True):
    """A question. Add the reply at `need.pointer`, and send the request again with this `seed`."""

    seed: Annotated[Seed, doc("The seed in use. A session keeps it to itself.")] | UnsetType = UNSET
    so_far: SoFar
    need: Need
