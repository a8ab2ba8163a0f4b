import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from onus_solo.api.server import announcing
from onus_solo.api.settings import VARIABLES, BadSetting, Rate, Settings, read_settings
from tests.support.server import COMMAND, ROOT, clean_environment


def test_the_defaults_are_private():
    settings = read_settings({"ONUS_API_KEYS": "", "HOME": "x"})
    assert settings == Settings()
    assert (settings.host, settings.port, settings.cors_origins) == ("127.0.0.1", 8000, ())


@pytest.mark.parametrize(
    ("variable", "text", "value"),
    [
        ("ONUS_SESSIONS", "OFF", False),
        ("ONUS_SESSIONS", "1", True),
        ("ONUS_HOST", "localhost", "127.0.0.1"),
        ("ONUS_HOST", "::", "::"),
        ("ONUS_DATA_DIR", "~/games", Path.home() / "games"),
        ("ONUS_API_KEYS", " first-key , second-key,", ("first-key", "second-key")),
        (
            "ONUS_CORS_ORIGINS",
            "HTTPS://A.test:443/,http://b.test:81",
            ("https://a.test", "http://b.test:81"),
        ),
        ("ONUS_RATE_LIMIT", "5/second", Rate(5, 1)),
        ("ONUS_RATE_LIMIT", "600", Rate(600, 60)),
        ("ONUS_RATE_LIMIT", "off", None),
        *(
            ("ONUS_REDIS_URL", url, url)
            for url in (
                "redis://127.0.0.1",
                "rediss://me:secret@127.0.0.1:6380/2?ssl_cert_reqs=none",
                "unix:///tmp/redis.sock?db=1",
            )
        ),
    ],
)
def test_a_setting_is_read(variable, text, value):
    assert getattr(read_settings({variable: text}), VARIABLES[variable]) == value


@pytest.mark.parametrize(
    ("variable", "text"),
    [
        ("ONUS_SESSIONS", "maybe"),
        ("ONUS_HOST", "my laptop"),
        ("ONUS_PORT", "65536"),
        ("ONUS_WORKERS", "0"),
        ("ONUS_SESSION_DAYS", "1.5"),
        ("ONUS_REDIS_URL", "redis://127.0.0.1/0?foo=1"),
        ("ONUS_REDIS_URL", "redis://127.0.0.1/0?decode_responses=yes"),
        ("ONUS_REDIS_URL", "redis://127.0.0.1/0?ssl_cert_reqs=none"),
        ("ONUS_REDIS_URL", "rediss://127.0.0.1/0?ssl_cert_reqs=maybe"),
        ("ONUS_REDIS_URL", "redis://127.0.0.1/abc"),
        ("ONUS_REDIS_URL", "redis://127.0.0.1/1/2"),
        ("ONUS_REDIS_URL", "unix://"),
        ("ONUS_API_KEYS", ","),
        ("ONUS_BASE_PATH", "onus"),
        ("ONUS_LAN", "home"),
        ("ONUS_CORS_ORIGINS", "localhost:30000"),
        ("ONUS_CORS_ORIGINS", "https://a.test/page"),
        ("ONUS_ALLOWED_HOSTS", "a.test:80"),
        ("ONUS_TRUSTED_PROXIES", "10.0.0.0/33"),
        ("ONUS_RATE_LIMIT", "0/minute"),
        ("ONUS_RATE_LIMIT", "5/fortnight"),
        ("ONUS_LOG_LEVEL", "loud\nplease"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(variable, text):
    with pytest.raises(BadSetting, match=rf"^{variable} .*\.\Z"):
        read_settings({variable: text})


@pytest.mark.parametrize(
    "environ",
    [
        {"ONUS_API_KEYS": "hunter2"},
        {"ONUS_REDIS_URL": "http://me:hunter2@127.0.0.1"},
        {"ONUS_REDIS_URL": "redis://me:hunter2"},
    ],
)
def test_a_wrong_secret_is_not_repeated(environ):
    with pytest.raises(BadSetting) as refusal:
        read_settings(environ)
    assert "hunter2" not in str(refusal.value)


def test_a_misspelt_name_is_refused_and_a_foreign_one_ignored():
    with pytest.raises(BadSetting, match="Did you mean ONUS_API_KEYS"):
        read_settings({"ONUS_API_KEY": "a-long-secret"})
    foreign = (
        "ONUS_SOLO_PORT",
        "ONUS_REDIS_PORT",
        "ONUS_REDIS_SERVER",
        "ONUS_COMPILE",
        "ONUS_LANG",
    )
    assert read_settings(dict.fromkeys(foreign, "x")) == Settings()


def test_unknown_names_get_one_warning_without_their_values(monkeypatch, caplog):
    names = ("ONUS_REDIS", "ONUS_KEYS", "ONUS_PORT", "ONUS_SOLO_PORT", "ONUS_COMPILE", "HOME")
    with monkeypatch.context() as patch, caplog.at_level("WARNING", "onus_solo"):
        patch.setattr("os.environ", dict.fromkeys(names, "hunter2"))
        announcing.announce(Settings())
    assert caplog.messages == ["ignoring variables that are not settings: ONUS_KEYS, ONUS_REDIS"]


def test_a_flag_outranks_its_variable():
    assert read_settings({"ONUS_PORT": "1"}, port="2").port == 2
    with pytest.raises(BadSetting, match=r"^--port "):
        read_settings({}, port="http")


def start(tmp_path, *flags, **env):
    environment = clean_environment(ONUS_DATA_DIR=tmp_path, **env)
    command = [*COMMAND, "serve", *flags]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)


def test_a_wrong_setting_stops_the_start(tmp_path):
    ended = start(tmp_path, ONUS_RATE_LIMIT="lots")
    assert ended.returncode == 2
    assert re.fullmatch(r"onus-solo: ONUS_RATE_LIMIT must be like 600/minute .*\n", ended.stderr)


def test_a_port_in_use_stops_the_start(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ended = start(tmp_path, "--port", str(port))
    assert ended.returncode == 2
    cause = ".+" if sys.platform == "win32" else ".* in use"  # Windows says it in its own language
    assert re.fullmatch(rf"onus-solo: can't listen on \S+:{port}: {cause}\.\n", ended.stderr)


def test_the_manual_lists_every_setting_and_no_other():
    manual = (ROOT / "docs" / "operating.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `(ONUS_\w+)`", manual, re.MULTILINE)) == set(VARIABLES)
