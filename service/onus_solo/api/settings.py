"""The `ONUS_*` variables. A field here is a setting: its name, its default and how it is read."""

import difflib
import os
import re
import socket
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from typing import Annotated, Any, Final, NamedTuple, get_type_hints
from urllib.parse import parse_qs, urlsplit

from platformdirs import user_data_path
from redis.asyncio import ConnectionPool
from redis.exceptions import RedisError

from onus_solo.api.settings_file import BadSetting as BadSetting
from onus_solo.api.settings_file import read_lines
from onus_solo.model.sessions import MAX_STEPS

PREFIX: Final = "ONUS_"
# Not settings, and no mistake: Kubernetes adds the first kind, and the build reads the second.
OTHER_VARIABLES: Final = re.compile(r"ONUS_SOLO_.*|ONUS_COMPILE")
# The client takes any option, and some, such as `decode_responses`, would break the store.
REDIS_OPTION: Final = re.compile(r"db|username|password|ssl_\w+")
PERIODS: Final = {"second": 1, "minute": 60, "hour": 3600}
MIN_KEY_LENGTH: Final = 8
DEFAULT_DATA_DIR: Final = user_data_path("onus-solo", appauthor=False)


class Rate(NamedTuple):
    requests: int
    seconds: int


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if re.fullmatch(r"[0-9]{1,12}", text) and least <= int(text) <= most:
            return int(text)
        raise ValueError(f"must be a whole number from {least} to {most}, not {text!r}")

    return read


def _one_of(*choices: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text.lower() in choices:
            return text.lower()
        raise ValueError(f"must be one of {', '.join(choices)}, not {text!r}")

    return read


def _list_of(read_item: Callable[[str], object]) -> Callable[[str], tuple[object, ...]]:
    def read(text: str) -> tuple[object, ...]:
        if items := [item.strip() for item in text.split(",") if item.strip()]:
            return tuple(read_item(item) for item in items)
        raise ValueError("has commas but no items")

    return read


def _switch(text: str) -> bool:
    return _one_of("on", "off", "true", "false", "1", "0")(text) in ("on", "true", "1")


def _path(text: str) -> Path:
    with suppress(RuntimeError):  # `~name`, with no such user
        if "\0" not in text:
            return Path(text).expanduser()
    raise ValueError(f"must be a path, not {text!r}")


def _redis_url(text: str) -> str:
    with suppress(ValueError, TypeError, RedisError):
        url = urlsplit(text)
        ConnectionPool.from_url(text).make_connection()  # type: ignore[no-untyped-call]
        # The client would take a path that is no number for database 0.
        has_database = url.hostname and re.fullmatch(r"(/[0-9]*)?", url.path)
        options = parse_qs(url.query, keep_blank_values=True)
        if (url.path if url.scheme == "unix" else has_database) and all(
            map(REDIS_OPTION.fullmatch, options)
        ):
            return text
    raise ValueError(
        "must be like redis://host:6379/0 (or rediss://, unix://),"
        " with no options but db, username, password and rediss's ssl_*"
    )


def _key(text: str) -> str:
    if len(text) >= MIN_KEY_LENGTH and re.fullmatch(r"[!-~]+", text):
        return text
    raise ValueError(f"must list keys of {MIN_KEY_LENGTH} or more ASCII characters, without spaces")


def _origin(text: str) -> str:
    origin = text.lower().removesuffix("/")
    if origin == "*" or re.fullmatch(r"[a-z][a-z0-9+.-]*://[a-z0-9._:\[\]-]+", origin):
        # A browser leaves the scheme's own port out of `Origin`.
        return re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", origin)
    raise ValueError(f"must list origins like http://localhost:30000, or be *, not {text!r}")


def _host_name(text: str) -> str:
    if re.fullmatch(r"[a-z0-9._-]+|\[[0-9a-f:]+\]", text.lower()):
        return text.lower()
    raise ValueError(f"must list names like onus.example.org, without a port, not {text!r}")


def _path_prefix(text: str) -> str:
    if re.fullmatch(r"(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*/?", text):
        return text.removesuffix("/")
    raise ValueError(f"must be a path like /onus, not {text!r}")


def _address(text: str) -> str:
    try:
        return "127.0.0.1" if text.lower() == "localhost" else str(ip_address(text))
    except ValueError:
        raise ValueError(f"must be an IP address, like 0.0.0.0, not {text!r}") from None


def _network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        raise ValueError(f"must list addresses or ranges like 10.0.0.0/8, not {text!r}") from None


def _rate(text: str) -> Rate | None:
    if text.lower() == "off":
        return None
    if match := re.fullmatch(rf"([1-9][0-9]{{0,8}})(?: */ *({'|'.join(PERIODS)}))?", text.lower()):
        return Rate(int(match[1]), PERIODS[match[2] or "minute"])
    raise ValueError(f"must be like 600/minute (or /second, /hour), or off, not {text!r}")


@dataclass(frozen=True, kw_only=True, repr=False)
class Settings:
    settings: Annotated[Path | None, _path] = None

    host: Annotated[str, _address] = "127.0.0.1"
    lan: Annotated[bool, _switch] = False
    port: Annotated[int, _whole(1, 65535)] = 8000
    workers: Annotated[int, _whole(1, 256)] = 1
    base_path: Annotated[str, _path_prefix] = ""

    sessions: Annotated[bool, _switch] = True
    data_dir: Annotated[Path, _path] = DEFAULT_DATA_DIR
    redis_url: Annotated[str | None, _redis_url] = None
    session_days: Annotated[int, _whole(1, 3650)] = 90
    max_sessions: Annotated[int, _whole(1, 10**9)] = 10_000
    max_history: Annotated[int, _whole(1, MAX_STEPS)] = MAX_STEPS

    api_keys: Annotated[tuple[str, ...], _list_of(_key)] = ()
    cors_origins: Annotated[tuple[str, ...], _list_of(_origin)] = ()
    allowed_hosts: Annotated[tuple[str, ...], _list_of(_host_name)] = ()
    trusted_proxies: Annotated[tuple[IPv4Network | IPv6Network, ...], _list_of(_network)] = ()
    rate_limit: Annotated[Rate | None, _rate] = None

    log_level: Annotated[str, _one_of("debug", "info", "warning", "error")] = "info"
    log_format: Annotated[str, _one_of("auto", "json", "text")] = "auto"

    # No variable: `serve` makes this folder when there are several workers to share counts.
    scratch: Path | None = None


_READERS: Final[dict[str, Callable[[str], object]]] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(Settings, include_extras=True).items()
    if hasattr(hint, "__metadata__")
}
VARIABLES: Final = {PREFIX + name.upper(): name for name in _READERS}


def read_settings(
    environ: Mapping[str, str], default_file: Path | None = None, **flags: str | None
) -> Settings:
    """A flag outranks its variable, and a variable the file. An empty value counts as unset."""
    _refuse_misspellings(environ)
    from_flags = _values({name: (f"--{name}", text) for name, text in flags.items() if text})
    from_variables = _values(
        {
            name: (variable, environ[variable])
            for variable, name in VARIABLES.items()
            if variable in environ and name not in from_flags
        }
    )
    given = from_variables | from_flags
    file = given.get("settings")
    # Unlike `Path.exists`, this does not raise for a home folder that is closed to the service.
    if not file and default_file and os.path.exists(default_file):  # noqa: PTH110
        file = default_file
    from_file = _values_in(file) if file else {}
    settings = replace(Settings(**from_file | given), settings=file)
    return _for_the_lan(settings, from_flags, from_variables, from_file)


def _values(texts: Mapping[str, tuple[str, str]], file: Path | None = None) -> dict[str, Any]:
    """`texts` has, for each field, what to call its source, and the text."""
    values = {}
    for name, (source, text) in texts.items():
        if text.strip():
            try:
                value = _READERS[name](text.strip())
            except ValueError as error:
                # Two lines of a file that run together could put a secret in any value.
                reason = str(error).partition(", not ")[0] if file else error
                raise BadSetting(f"{source} {reason}.") from None
            if isinstance(value, Path) and name != "settings":
                value = ((file.parent if file else Path()) / value).absolute()
            values[name] = value
    return values


def _values_in(file: Path) -> dict[str, Any]:
    texts = {}
    for place, variable, text in read_lines(file):
        if variable not in VARIABLES:
            meant = _meant_by(variable)
            hint = f" Did you mean {meant}?" if meant else ""
            raise BadSetting(f"{place}: no setting has that name.{hint}")
        if VARIABLES[variable] == "settings":
            raise BadSetting(f"{place}: {variable} can't be set in a file of settings.")
        texts[VARIABLES[variable]] = (f"{place}: {variable}", text)
    return _values(texts, file)


def _for_the_lan(settings: Settings, *sources: Mapping[str, Any]) -> Settings:
    """`sources` are the values given, strongest first."""
    if not settings.lan:
        return settings
    host = settings.host
    strongest = next(source for source in sources if "lan" in source or "host" in source)
    if ip_address(host).is_loopback and "host" not in strongest:
        host = "0.0.0.0"
    # Listing any name turns the Host guard on. A phone may know this machine as `name.local`.
    name = socket.gethostname().lower().partition(".")[0]
    own_names = (name, f"{name}.local")
    return replace(settings, host=host, allowed_hosts=(*settings.allowed_hosts, *own_names))


def unknown_variables(environ: Mapping[str, str]) -> list[str]:
    return sorted(
        name
        for name in environ
        if name.startswith(PREFIX) and name not in VARIABLES and not OTHER_VARIABLES.fullmatch(name)
    )


def _refuse_misspellings(environ: Mapping[str, str]) -> None:
    # Ignoring ONUS_API_KEY would leave the service open. A name far from any setting may be
    # another program's, so it only gets a warning.
    for variable in unknown_variables(environ):
        # ONUS_LANG or ONUS_PLAN is no misspelt ONUS_LAN.
        if (meant := _meant_by(variable)) and meant != "ONUS_LAN":
            raise BadSetting(f"{variable} is not a setting. Did you mean {meant}?")


def _meant_by(variable: str) -> str | None:
    name = variable.removeprefix(PREFIX).lower()
    near = difflib.get_close_matches(name, VARIABLES.values(), n=1, cutoff=0.85)
    return PREFIX + near[0].upper() if near else None
