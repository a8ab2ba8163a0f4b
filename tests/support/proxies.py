"""A real nginx or Caddy before a server, on a free loopback port."""

import contextlib
import os
import socket
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import httpx

from tests.api.rigged import until
from tests.support.programs import program
from tests.support.server import ROOT, free_port

NAME = "onus.example.org"
NGINX_EXAMPLE = (ROOT / "deploy/nginx.conf").read_text()
CADDY_EXAMPLE = (ROOT / "deploy/Caddyfile").read_text()
# What the examples' first lines tell an operator to set.
SETTINGS = dict(word.split("=") for word in NGINX_EXAMPLE.split() if word.count("=") == 1)

NGINX_MAIN = """
daemon off;
master_process off;
{user}
pid {folder}/nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}/body;
    proxy_temp_path {folder}/proxy;
    fastcgi_temp_path {folder}/fastcgi;
    scgi_temp_path {folder}/scgi;
    uwsgi_temp_path {folder}/uwsgi;
    {site}
}}
"""
CADDY_OPTIONS = "\n{\n\tadmin off\n\tauto_https off\n\tdefault_bind 127.0.0.1\n"


@dataclass
class Proxy:
    port: int
    folder: Path

    @property
    def origin(self):
        """For a browser that has been told that the name is this machine."""
        return f"http://{NAME}:{self.port}"

    def client(self, path="/onus", **options):
        return httpx.Client(
            base_url=f"http://127.0.0.1:{self.port}{path}",
            headers={"Host": f"{NAME}:{self.port}"},
            **{"trust_env": False, "timeout": 30, **options},
        )

    def log(self):
        return "".join(file.read_text() for file in self.folder.glob("*.log"))


def moved(text, places):
    """Only addresses and folders differ from the example."""
    for old, new in places.items():
        assert old in text, old
        text = text.replace(old, new)
    return text


@contextlib.contextmanager
def nginx(upstream_port, site=NGINX_EXAMPLE):
    with _proxy() as proxy:
        places = {
            "127.0.0.1:8000": f"127.0.0.1:{upstream_port}",
            "listen 80;": f"listen 127.0.0.1:{proxy.port};",
        }
        site = moved(site, places).replace("/var/log/nginx", str(proxy.folder))
        file = proxy.folder / "nginx.conf"
        # Under root, nginx looks up the group `nobody`, which Debian does not have.
        user = f"user root {proxy.folder.group()};" if os.geteuid() == 0 else ""
        file.write_text(NGINX_MAIN.format(folder=proxy.folder, site=site, user=user))
        with _running(proxy, program("nginx"), "-e", "stderr", "-c", file):
            yield proxy


@contextlib.contextmanager
def caddy(upstream_port):
    with _proxy() as proxy:
        places = {
            "127.0.0.1:8000": f"127.0.0.1:{upstream_port}",
            "\n{\n": CADDY_OPTIONS,
            f"\n{NAME} {{": f"\nhttp://{NAME}:{proxy.port} {{",
        }
        file = proxy.folder / "Caddyfile"
        file.write_text(moved(CADDY_EXAMPLE, places))
        with _running(proxy, program("caddy"), "run", "--config", file):
            yield proxy


@contextlib.contextmanager
def _proxy():
    with tempfile.TemporaryDirectory(prefix="onus-proxy-") as folder:
        yield Proxy(free_port(), Path(folder))


@contextlib.contextmanager
def _running(proxy, *command):
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(proxy.folder))
    with (proxy.folder / "output.log").open("wb") as log:
        process = subprocess.Popen(command, env=os.environ | homes, stdout=log, stderr=log)

    def is_listening():
        assert process.poll() is None, proxy.log()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", proxy.port)) == 0

    try:
        until(is_listening)
        yield
    finally:
        process.kill()
        process.wait()
