"""Where a tabletop is to find the service again."""

from onus_solo.api.http.operations import Call
from onus_solo.api.settings import Settings


def own_address(call: Call[None]) -> str:
    """As the caller wrote it. A forged header misleads only its sender, so any is believed."""
    settings: Settings = call.state.settings
    is_secure = call.headers.get("x-forwarded-proto", "").lower().startswith("https")
    host = call.headers.get("host") or f"127.0.0.1:{settings.port}"
    return f"{'https' if is_secure else 'http'}://{host}{settings.base_path}"
