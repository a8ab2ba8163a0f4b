"""The ways in which a request gets no decision."""

from onus_solo.messages import language, say, speaking
from onus_solo.model.problems import Fault, Need, SoFar
from onus_solo.model.requests import Seed


class OnusError(Exception):
    """Any refusal. `str()` of it is a sentence for the user, in the language `lang`."""

    def __init__(self, *args: object) -> None:
        super().__init__(*args)
        self.lang = language()


class Unreadable(OnusError):
    """The bytes are not a document at all."""


class TooLarge(OnusError):
    """The body is over its limit."""


class InvalidRequest(OnusError):
    """The document does not have the request's shape."""

    def __init__(self, faults: list[Fault]) -> None:
        super().__init__(faults)
        self.faults = faults

    def __str__(self) -> str:
        first, more = self.faults[0].detail, len(self.faults) - 1
        with speaking(self.lang):
            return say("word.more_faults", first=first, count=more) if more else first


class ImpossibleRequest(InvalidRequest):
    """The request fits the schema, but no battle could be like that."""


class InputNeeded(OnusError):
    """A rule reads something that only the real table knows."""

    def __init__(self, need: Need, seed: Seed, so_far: SoFar) -> None:
        super().__init__(need, seed, so_far)
        self.need = need
        self.seed = seed
        self.so_far = so_far

    def __str__(self) -> str:
        return self.need.text
