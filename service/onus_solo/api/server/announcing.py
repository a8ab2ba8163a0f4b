"""What the server says once it listens."""

import logging
import os
from ipaddress import ip_address

from rich.console import Console

from onus_solo.api.server import qr
from onus_solo.api.server.addresses import Address, reachable
from onus_solo.api.settings import Settings, unknown_variables

log = logging.getLogger("onus_solo")


def announce(settings: Settings) -> None:
    base = settings.base_path
    log.info("serving at %s%s (the API's manual is at %s/docs)", url_of(settings), base, base)
    if settings.settings:
        log.info("read the settings in %s", settings.settings)
    if unknown := unknown_variables(os.environ):
        log.warning("ignoring variables that are not settings: %s", ", ".join(unknown))
    if not (settings.api_keys or ip_address(settings.host).is_loopback):
        log.warning("ONUS_API_KEYS is not set: anyone who can reach this address may use it")
    if settings.lan:
        # The code's colours are no decoration, so NO_COLOR does not take them away.
        _invite(settings, Console(no_color=False, highlight=False))


def url_of(settings: Settings, host: str | None = None) -> str:
    host = host or settings.host
    return f"http://[{host}]:{settings.port}" if ":" in host else f"http://{host}:{settings.port}"


def _invite(settings: Settings, console: Console) -> None:
    """For a person, so on standard output and not in the log."""

    def page(host: object) -> str:
        return f"{url_of(settings, str(host))}{settings.base_path}/"

    def tell(line: str) -> None:
        # Windows names its adapters in the user's language.
        console.out(line.encode(console.encoding, "replace").decode(console.encoding))

    listening, addresses = ip_address(settings.host), reachable(settings.host)
    if listening.is_loopback:
        tell(f"No phone can reach {listening}. Leave out --host and ONUS_HOST.")
        return
    with console:  # one write, so that no line of the log lands inside the code
        console.line()
        if addresses:
            best, *others = addresses
            if not qr.draw(page(best.ip), console):
                tell("There is no QR code, because this output can't show one.")
            tell(f"On a phone on the same network, open {page(best.ip)}")
            for other in others:
                tell(f"  or else {page(other.ip)} ({other.adapter})")
        else:
            tell("No network address was found. Connect this computer, and start again.")
        if listening.is_unspecified:
            tell(f"On this computer, open {page('127.0.0.1' if listening.version == 4 else '::1')}")
        for line in _cautions(settings, addresses):
            tell(line)
        console.line()


def _cautions(settings: Settings, addresses: list[Address]) -> list[str]:
    return [
        "Anyone on this network who has a key can use the service."
        if settings.api_keys
        else "Anyone on this network can use the service. Set ONUS_API_KEYS to ask for a key.",
        *(
            f"{address.ip} is a public address, so the whole internet may reach it."
            for address in addresses
            if address.ip.is_global
        ),
        f"If a phone gets no answer, let Python, or port {settings.port}, through this computer's"
        " firewall.",
    ]
