"""What can be wrong with a store, as the operator is told it."""

import logging
import re
from enum import Enum

from onus_solo.messages import say, speaking

log = logging.getLogger("onus_solo")


class Trouble(Enum):
    UNREACHABLE = "trouble.unreachable"
    HUNG = "trouble.hung"
    FULL = "trouble.full"
    READ_ONLY = "trouble.read_only"
    REPLICA = "trouble.replica"
    CLUSTER = "trouble.cluster"
    DENIED = "trouble.denied"
    MISSING = "trouble.missing"
    DAMAGED = "trouble.damaged"
    FAILED = "trouble.failed"

    @property
    def keyword(self) -> str:
        return self.name.lower().replace("_", "-")

    @property
    def sentence(self) -> str:
        return say(self.value)

    def report(self, what: str, evidence: object = "", level: int = logging.WARNING) -> None:
        """Logs it, with the store's own words."""
        fields = {"cause": self.keyword}
        if words := str(evidence):
            fields["error"] = re.sub("[0-9a-f]{32}", "[id]", words)  # Redis may quote a key
        with speaking("en"):
            log.log(level, "%s: %s", what, self.sentence, extra=fields)
