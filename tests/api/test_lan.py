"""`serve --lan`. The adapters are stand-ins, and every connection is on loopback."""

import io
import re
import socket
import sys

import ifaddr
import pytest
import zxingcpp
from rich.console import Console
from rich.text import Text

from onus_solo.api.server import addresses
from onus_solo.api.server.announcing import announce
from onus_solo.api.settings import read_settings
from tests.support.server import COMMAND, running_server

HOME = {"lo": "127.0.0.1", "wlan0": "192.168.1.23"}
BLACK, WHITE = 0, 255
SCALE = 4
INKED = {" ": (0, 0), "▀": (1, 0), "▄": (0, 1), "█": (1, 1)}


class Output(io.TextIOWrapper):
    def __init__(self, encoding, is_terminal):
        super().__init__(io.BytesIO(), encoding, newline="")
        self.isatty = lambda: is_terminal


@pytest.fixture
def printed(monkeypatch):
    def adapter(name, ip):
        return ifaddr.Adapter(name, name, [ifaddr.IP((ip, 0, 0) if ":" in ip else ip, 24, name)])

    def printed(adapters, *, encoding="utf-8", terminal=True, **environ):
        output = Output(encoding, terminal)
        with monkeypatch.context() as patch:
            patch.setattr(ifaddr, "get_adapters", lambda: [adapter(*a) for a in adapters.items()])
            patch.setattr("os.environ", {"TERM": "xterm-256color", "COLUMNS": "80"} | environ)
            patch.setattr("rich.console.Console._environ", sys.modules["os"].environ)
            patch.setattr("rich.console.detect_legacy_windows", lambda: False)
            patch.setattr(sys, "stdout", output)
            announce(read_settings({"ONUS_LAN": "on", **environ}))
        output.flush()
        return output.buffer.getvalue().decode(encoding)

    return printed


def scanned(output, background):
    """What a QR reader finds on a terminal of that colour, and whether it was dark on light."""

    def shade(colour, usual):
        return usual if colour is None or colour.is_default else colour.get_truecolor().red

    console, rows = Console(), []
    for line in ["", *output.splitlines(), ""]:
        text, halves = Text.from_ansi(line), ([], [])
        for place, char in enumerate(text.plain):
            style = text.get_style_at_offset(console, place)
            shades = shade(style.bgcolor, background), shade(style.color, WHITE - background)
            for half, is_inked in zip(halves, INKED.get(char, (0, 0)), strict=True):
                half += [shades[is_inked]] * SCALE
        rows += [half for half in halves for _ in range(SCALE)]
    width = max(map(len, rows))
    pixels = b"".join(bytes(row).ljust(width, bytes([background])) for row in rows)
    image = memoryview(pixels).cast("B", (len(rows), width))
    return [
        (code.text, not inverted)
        for inverted in (False, True)
        for code in zxingcpp.read_barcodes(image, zxingcpp.QRCode, try_invert=inverted)
    ][:1]


@pytest.mark.parametrize("background", [BLACK, WHITE], ids=["dark", "light"])
@pytest.mark.parametrize(
    "terminal",
    [{}, {"encoding": "cp1252"}, {"encoding": "cp850"}, {"TERM": "xterm"}, {"NO_COLOR": "1"}],
    ids=str,
)
def test_the_code_is_that_of_the_address_and_dark_on_light(printed, terminal, background):
    output = printed(HOME, ONUS_PORT="8123", ONUS_BASE_PATH="/onus", **terminal)
    assert "open http://192.168.1.23:8123/onus/\n" in output
    assert "On this computer, open http://127.0.0.1:8123/onus/\n" in output
    assert scanned(output, background) == [("http://192.168.1.23:8123/onus/", True)]


def test_a_pipe_gets_no_colours_and_a_code_if_its_encoding_can_hold_one(printed):
    output = printed(HOME, terminal=False)
    assert "\x1b" not in output
    assert scanned(output, WHITE) == [("http://192.168.1.23:8000/", True)]
    output = printed(HOME | {"イーサネット": "10.0.0.2"}, terminal=False, encoding="cp1252")
    assert output.isascii()
    assert "There is no QR code" in output
    assert "open http://192.168.1.23:8000/\n  or else http://10.0.0.2:8000/" in output


def test_the_home_network_comes_first_and_the_others_are_listed(printed):
    output = printed(
        {
            "lo": "127.0.0.1",
            "docker0": "172.17.0.1",
            "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
            "Unplugged": "169.254.3.4",
            "eth1": "172.20.0.4",
            "eth2": "fe80::1",
            "Intel(R) Wi-Fi 6": "10.0.0.7",
        }
    )
    listed = re.findall(r"http://([\d.]+):", output)
    assert listed == ["10.0.0.7", "172.20.0.4", "192.168.56.1", "172.17.0.1", "127.0.0.1"]
    assert "or else http://172.17.0.1:8000/ (docker0)" in output
    assert scanned(output, BLACK) == [("http://10.0.0.7:8000/", True)]


def test_a_public_address_comes_after_a_private_one_and_with_a_warning(printed):
    output = printed({"eth0": "11.1.2.3", **HOME})
    assert "open http://192.168.1.23:" in output
    assert "11.1.2.3 is a public address" in output
    assert "public" not in printed(HOME)


def test_with_no_network_it_says_so(printed):
    output = printed({"lo": "127.0.0.1"})
    assert "No network address was found" in output
    assert scanned(output, BLACK) == []


def test_a_chosen_host_is_the_one_shown(printed):
    assert re.findall(r"http://\S+", printed(HOME, ONUS_HOST="10.0.0.9")) == [
        "http://10.0.0.9:8000/"
    ]
    assert "open http://[fd00::2]:8000/" in printed(HOME | {"eth0": "fd00::2"}, ONUS_HOST="::")
    assert printed(HOME, ONUS_HOST="127.0.0.1").startswith("No phone can reach 127.0.0.1.")


def test_it_says_who_may_use_it_and_names_the_firewall(printed):
    assert re.search(r"Anyone on this network can use .*\n.*port 8000.* firewall", printed(HOME))
    assert "who has a key" in printed(HOME, ONUS_API_KEYS="a-long-key")


@pytest.mark.parametrize(
    ("environ", "flags", "host"),
    [
        ({"ONUS_HOST": "127.0.0.1"}, {"lan": "on"}, "0.0.0.0"),
        ({"ONUS_HOST": "10.0.0.9"}, {"lan": "on"}, "10.0.0.9"),
        ({"ONUS_LAN": "on"}, {"host": "127.0.0.1"}, "127.0.0.1"),
        ({"ONUS_LAN": "off"}, {}, "127.0.0.1"),
    ],
)
def test_the_stronger_of_lan_and_a_loopback_host_wins(environ, flags, host):
    assert read_settings(environ, **flags).host == host


def test_listing_the_real_adapters_opens_no_socket_and_looks_up_no_name(monkeypatch):
    for name in ("socket", "getaddrinfo", "gethostbyname", "gethostbyname_ex", "getfqdn"):
        monkeypatch.delattr(socket, name)
    assert "127.0.0.1" in [str(address.ip) for address in addresses._listed()]
    assert read_settings({}, lan="on").allowed_hosts


def test_the_host_guard_is_on_and_bare_addresses_pass():
    own_name = socket.gethostname().partition(".")[0]
    hosts = ("192.168.1.23", "localhost", f"{own_name}.local", "listed.test", "other.test")
    with (
        running_server(
            command=(*COMMAND, "serve", "--lan"), PYTHONIOENCODING="cp1252", PYTHONUNBUFFERED=""
        ) as server,
        server.client() as client,
    ):
        statuses = [
            client.get("/v1/cards", headers={"Host": f"{host}:{server.port}"}).status_code
            for host in hosts
        ]
        assert statuses == [200, 200, 200, 403, 403]
        assert f"On this computer, open {server.url}/" in server.log()
    listed = read_settings({"ONUS_ALLOWED_HOSTS": "listed.test"}, lan="on").allowed_hosts
    assert "listed.test" in listed
