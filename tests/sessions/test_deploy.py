"""The Dockerfile and `deploy/`, as far as they can be checked without a container engine."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import pytest
import yaml

from onus_solo.api.guards.access import Guards
from onus_solo.api.http.problems import Refused
from onus_solo.api.settings import VARIABLES, read_settings
from tests.sessions.support import COMPOSE, Game, ok
from tests.support.server import ROOT, clean_environment, running_server

MANIFESTS = [ROOT / "deploy/kubernetes" / name for name in ("service.yaml", "redis.yaml")]
RESOURCES = {
    (resource["kind"], resource["metadata"]["name"]): resource
    for manifest in MANIFESTS
    for resource in yaml.safe_load_all(manifest.read_text())
}
PODS = {
    name: resource["spec"]["template"]["spec"]
    for (kind, name), resource in RESOURCES.items()
    if kind in ("Deployment", "StatefulSet")
}
INSTRUCTIONS = re.findall(
    r"^([A-Z]+) (.*)$", (ROOT / "Dockerfile").read_text().replace("\\\n", ""), re.MULTILINE
)
UID = int(dict(INSTRUCTIONS)["USER"].partition(":")[0])
# Becomes the image's user, where the tests run as root, and then runs its arguments.
AS_USER = (
    *(sys.executable, "-c"),
    "import os, sys\n"
    f"if os.geteuid() == 0: os.setgroups([]); os.setgid({UID}); os.setuid({UID})\n"
    "os.execve('/usr/bin/env', ['env', *sys.argv[1:]], os.environ)",
)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "command",
    [
        ("hadolint", "--failure-threshold", "style", "Dockerfile"),
        ("check-jsonschema", "--builtin-schema", "vendor.compose-spec", "deploy/compose.yaml"),
        ("kubernetes-validate", "--strict", *MANIFESTS),
        ("check-jsonschema", "--builtin-schema", "github-workflows", "deploy/github-pages.yml"),
    ],
    ids=lambda command: command[0],
)
def test_the_linter_passes(command):
    output = run(Path(sys.executable).with_name(command[0]), *command[1:], cwd=ROOT)
    assert "WARN" not in output  # all that kubernetes-validate says of a kind it does not know


IN_THE_IMAGE = dict(re.findall(r"\b(ONUS_\w+)=(\S+)", " ".join(text for _, text in INSTRUCTIONS)))
IN_A_POD = {
    item["name"]: item.get("value", "").replace("$(NAMESPACE)", "games")
    for item in PODS["onus-solo"]["containers"][0]["env"]
    if item["name"] != "NAMESPACE"
}
IN_COMPOSE = {
    name: re.sub(r"\$\{\w+:-(.*)\}", r"\1", value)
    for name, value in COMPOSE["services"]["onus-solo"]["environment"].items()
}


def test_the_manifests_use_real_settings():
    for environment in (IN_A_POD, IN_COMPOSE):
        settings = read_settings(environment)
        assert set(environment) <= set(VARIABLES)
        assert settings.redis_url
        assert settings.rate_limit


@pytest.mark.parametrize(
    ("environment", "names"),
    [
        ({}, []),
        (IN_COMPOSE, ["onus-solo:8000"]),
        (IN_A_POD, ["onus-solo", "onus-solo.games", "onus-solo.games.svc.cluster.local"]),
    ],
    ids=["docker run", "compose", "kubernetes"],
)
def test_a_container_answers_to_its_own_names_and_to_probes_alone(environment, names):
    guards = Guards(read_settings(IN_THE_IMAGE | environment), None)
    for host in (*names, "localhost:8000", "127.0.0.1:8000", "10.1.2.3:8000", "[fd00::1]:8000"):
        asyncio.run(guards.check("GET", "/", {"host": host}, ""))
    with pytest.raises(Refused, match=r"evil\.test\. Add it to ONUS_ALLOWED_HOSTS"):
        asyncio.run(guards.check("GET", "/", {"host": "evil.test:8000"}, ""))


def test_both_run_the_redis_that_the_fault_tests_run():
    redis, composed = PODS["onus-redis"]["containers"][0], COMPOSE["services"]["redis"]
    assert (redis["image"], redis["args"]) == (composed["image"], composed["command"])
    options = dict(zip(redis["args"][1::2], redis["args"][2::2], strict=True))
    assert options["--maxmemory-policy"] == "noeviction"
    assert (options["--appendonly"], options["--appendfsync"]) == ("yes", "always")


def test_the_image_is_tagged_with_this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    kustomization = yaml.safe_load((ROOT / "deploy/kubernetes/kustomization.yaml").read_text())
    assert kustomization["resources"] == [manifest.name for manifest in MANIFESTS]
    assert kustomization["images"][0]["newTag"] == version
    assert COMPOSE["services"]["onus-solo"]["image"] == f"onus-solo:{version}"


@pytest.mark.parametrize("name", PODS)
def test_a_pod_is_confined(name):
    (container,) = PODS[name]["containers"]
    assert PODS[name]["securityContext"]["runAsNonRoot"]
    assert container["securityContext"]["readOnlyRootFilesystem"]
    assert container["resources"]["limits"]["memory"]


class Image:
    """Follows the Dockerfile in a folder that stands for `/`."""

    def __init__(self, root):
        self.root, self.workdir, self.entry = root, root, {}
        self.base = {"PATH": f"{python_for_user().parent}:/usr/bin:/bin", "HOME": str(root)}
        self.env = dict(self.base)

    def build(self):
        earlier = []
        for keyword, text in INSTRUCTIONS:
            text = re.sub(r"(?<=[ =])/(opt|src|data)\b", rf"{self.root}/\1", f" {text}").strip()
            if keyword == "FROM":
                earlier, self.env = list(self.root.glob("*/")), dict(self.base)
                for path in earlier:
                    path.rename(path.with_suffix(".earlier"))
            elif keyword == "ENV":
                pairs = text.replace("$PATH", self.env["PATH"]).split()
                self.env |= dict(pair.split("=", 1) for pair in pairs)
            elif keyword == "WORKDIR":
                self.workdir = Path(text)
                self._shell(f"mkdir {text}", self.root)
            elif keyword == "COPY":
                self._copy(*text.split())
            elif keyword == "RUN":
                self._shell(text, self.workdir)
            elif keyword in ("ENTRYPOINT", "CMD", "HEALTHCHECK"):
                self.entry[keyword] = json.loads(text[text.index("[") :])
        for path in earlier:
            shutil.rmtree(path.with_suffix(".earlier"), ignore_errors=True)  # unless copied whole

    def _shell(self, script, cwd):
        # Compiling takes a minute, and the packaging tests cover it.
        env = clean_environment(**self.env | {"ONUS_COMPILE": "off", "UV_COMPILE_BYTECODE": 0})
        env.pop("TMPDIR", None)
        run(*AS_USER, "sh", "-c", script, cwd=cwd, env=env)

    def _copy(self, *words):
        *sources, target = (word for word in words if not word.startswith("--"))
        if "--from=build" in words:
            top, *rest = Path(sources[0]).relative_to(self.root).parts
            source = Path(self.root, f"{top}.earlier", *rest)
            self._shell(f"mkdir -p {Path(target).parent} && mv {source} {target}", self.root)
            return
        allowed = (ROOT / ".dockerignore").read_text().splitlines()
        for source in sources:
            assert f"!{source}" in allowed
            if (ROOT / source).is_dir():
                ignored = [line.removeprefix("**/") for line in allowed if line.startswith("**/")]
                ignore = shutil.ignore_patterns(*ignored)
                shutil.copytree(ROOT / source, self.workdir / target, ignore=ignore)
            else:
                shutil.copy(ROOT / source, self.workdir / target)
        hand_over(self.workdir)


def hand_over(folder):
    if os.geteuid() == 0:
        for path in (folder, *folder.rglob("*")):
            os.chown(path, UID, UID)


def python_for_user():
    """Root's own Python may lie where no other user can reach it."""
    check = "import ensurepip, sys; assert sys.version_info >= (3, 11)"
    for python in (Path(sys.base_prefix, "bin/python3"), Path("/usr/bin/python3")):
        if subprocess.run([*AS_USER, python, "-c", check], capture_output=True).returncode == 0:
            return python
    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return stop("no Python 3.11 that another user can run: `apt-get install python3-venv`")


def test_the_dockerfile_installs_and_starts_as_a_user_who_is_not_root():
    assert UID == PODS["onus-solo"]["securityContext"]["runAsUser"] != 0
    with tempfile.TemporaryDirectory(prefix="onus-image-") as name:
        root = Path(name)
        hand_over(root)
        image = Image(root)
        image.build()
        assert image.env["ONUS_HOST"] == "0.0.0.0"
        env = image.env | {"ONUS_HOST": "127.0.0.1"}  # a test opens no port to the network
        start = [*AS_USER, *image.entry["ENTRYPOINT"], *image.entry["CMD"]]
        with running_server(command=start, cwd=root, **env) as server, server.client() as client:
            assert ok(Game.start(client).post("/turn"))["activations"]
            assert client.get("/").status_code == 200
            for probe in ("startupProbe", "livenessProbe", "readinessProbe"):
                path = PODS["onus-solo"]["containers"][0][probe]["httpGet"]["path"]
                assert ok(client.get(path))["status"] == "ok"
            check = [*AS_USER, *image.entry["HEALTHCHECK"]]
            env["ONUS_PORT"] = str(server.port)
            run(*check, env=env)
        assert subprocess.run(check, env=env, capture_output=True).returncode == 1
        assert (root / "data/games.sqlite3").stat().st_uid != 0
