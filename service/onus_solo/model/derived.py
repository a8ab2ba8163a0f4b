"""Wire types made from other wire types, so that a new field reaches both."""

from collections.abc import Callable
from typing import Any, Final, TypeVar, cast, get_args

from msgspec import NODEFAULT, UNSET, Struct, UnsetType, defstruct, field
from msgspec.structs import FieldInfo, fields

from onus_solo.model.answers import Answer
from onus_solo.model.base import Strict, public_name

A = TypeVar("A", bound=Answer)

# The seed foretells the dice, and the state holds the hand and the deck.
SECRETS: Final = ("state", "seed")


def twin_of(stateless: type[Answer], *unchanged: str) -> Callable[[type[A]], type[A]]:
    """Gives a session's answer every field of a stateless one, in its order, but the secrets.

    The `unchanged` fields stay as any answer has them, which is optional.
    """

    def derive(twin: type[A]) -> type[A]:
        shown = [each for each in fields(stateless) if each.name not in (*SECRETS, *unchanged)]
        derived = defstruct(
            twin.__name__,
            [(each.name, each.type, _default(each)) for each in shown],
            bases=twin.__bases__,
            module=twin.__module__,
            namespace={"__doc__": twin.__doc__},
            kw_only=True,
        )
        return cast("type[A]", derived)

    return derive


def _default(member: FieldInfo) -> object:
    if member.default_factory is NODEFAULT:
        return member.default
    return field(default_factory=member.default_factory)


def patch_of(whole: type[Struct]) -> type[Struct]:
    """The RFC 7396 merge patch of a type: any of its fields, with `null` to remove one."""
    members = []
    for member in fields(whole):
        shape: Any = member.type
        for option in (shape, *get_args(shape)):
            if isinstance(option, type) and issubclass(option, Struct):
                shape = patch_of(option)
        shape = shape if member.required else shape | None
        members.append((member.name, shape | UnsetType, UNSET))
    name = public_name(whole.__name__)
    about = f"The fields of a `{name}` to change. `null` removes an optional one."
    return defstruct(
        f"{name}Patch",
        members,
        bases=(Strict,),
        module=__name__,
        namespace={"__doc__": about},
        kw_only=True,
    )
