"""What the server says once it listens."""

import logging
import os
from ipaddress import ip_address

from onus_solo.api.settings import Settings, unknown_variables

log = logging.getLogger("onus_solo")


def announce(settings: Settings) -> None:
    log.info("serving at %s (the API's manual is at /docs)", url_of(settings))
    if unknown := unknown_variables(os.environ):
        log.warning("ignoring variables that are not settings: %s", ", ".join(unknown))
    if not (settings.api_keys or ip_address(settings.host).is_loopback):
        log.warning("ONUS_API_KEYS is not set: anyone who can reach this address may use it")


def url_of(settings: Settings) -> str:
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    return f"http://{host}:{settings.port}"
