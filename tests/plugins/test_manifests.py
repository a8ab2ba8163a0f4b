"""What a tabletop fetches to install a plugin."""

import json
import subprocess
from importlib.metadata import version
from io import BytesIO
from urllib.parse import urljoin
from zipfile import ZipFile

import pytest

from tests.support.programs import program
from tests.support.server import ROOT, running_server

ADDRESS = "https://onus.example.org:8443/games/onus"
PROXIED = {"Host": "onus.example.org:8443", "X-Forwarded-Proto": "https"}


@pytest.fixture(scope="module")
def proxied():
    """With a key, which no tabletop sends when it installs."""
    settings = {"ONUS_BASE_PATH": "/games/onus", "ONUS_ALLOWED_HOSTS": "onus.example.org"}
    with (
        running_server(ONUS_API_KEYS="a-long-key", **settings) as server,
        server.client(headers=PROXIED) as client,
    ):
        yield client


def test_foundrys_manifest_follows_the_address_and_is_the_one_in_the_zip(proxied):
    manifest = proxied.get("/games/onus/plugins/foundry/module.json").json()
    zipped = ZipFile(BytesIO(proxied.get("/plugins/foundry/module.zip").content))

    assert manifest["manifest"] == f"{ADDRESS}/plugins/foundry/module.json"
    assert manifest["download"] == f"{ADDRESS}/plugins/foundry/module.zip"
    assert manifest["version"] == version("onus-solo")
    assert json.loads(zipped.read("module.json")) == manifest
    licence = "companion/vendor/preact.LICENSE.txt"
    assert {*manifest["esmodules"], *manifest["styles"], licence} <= set(zipped.namelist())


def test_the_zip_holds_nothing_of_the_time_or_the_system(client):
    content = client.get("/plugins/foundry/module.zip").content
    entries = ZipFile(BytesIO(content)).infolist()

    assert content == client.get("/plugins/foundry/module.zip").content
    assert {(each.date_time[0], each.create_system, each.compress_type) for each in entries} == {
        (1980, 3, 0)
    }
    names = [each.filename for each in entries[1:]]
    assert names == sorted(names)


def test_owlbears_manifest_leads_to_its_files_under_a_sub_path(proxied):
    answer = proxied.get("/plugins/owlbear/manifest.json")
    manifest = answer.json()

    assert (manifest["manifest_version"], manifest["version"]) == (1, version("onus-solo"))
    assert answer.headers["access-control-allow-origin"] == "*"
    for name, media_type in [("popover", "text/html"), ("icon", "image/svg+xml")]:
        path = manifest["action"][name]
        assert urljoin(f"{ADDRESS}/plugins/owlbear/manifest.json", path).startswith(ADDRESS)
        assert proxied.get(path).headers["content-type"].startswith(media_type)
    assert "MIT" in proxied.get("/plugins/owlbear/vendor/sdk.LICENSE.txt").text


def test_the_shipped_sdk_is_the_pinned_one(tmp_path):
    subprocess.run([program("node"), "tooling/owlbear-sdk.js", tmp_path], cwd=ROOT, check=True)
    shipped = ROOT / "service/onus_solo/web/plugins/owlbear/vendor"
    for name in ("sdk.js", "sdk.LICENSE.txt"):
        is_current = (tmp_path / name).read_bytes() == (shipped / name).read_bytes()
        assert is_current, "run `make vendor`"
