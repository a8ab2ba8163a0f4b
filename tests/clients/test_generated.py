"""Clients generated from the committed document type-check, and play a session."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import program
from tests.support.server import ROOT

DOCUMENT = ROOT / "openapi/openapi.json"
BOARD = json.loads((ROOT / "openapi/examples/clash.json").read_bytes())["board"]


@pytest.fixture
def run(tmp_path):
    def run_there(*command):
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        env = os.environ | {"PATH": path, "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
        done = subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8", timeout=300
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run_there


@pytest.fixture
def expected(client):
    turn = client.post("/v1/turn", json={"board": BOARD, "state": {"seed": "trebia"}}).json()
    assert turn["activations"]
    return [activation["text"] for activation in turn["activations"]] + [
        *("wounds: 4", "needs: stance", "can redo: true"),
        *("stateless turn: 2", "after deleting: 404"),
    ]


def test_typescript(run, tmp_path, server, expected):
    node, tools = program("node"), ROOT / "node_modules"
    (tmp_path / "node_modules").symlink_to(tools)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    shutil.copy(Path(__file__).with_name("session.ts"), tmp_path)
    # The board is checked as a literal; and the checker must refuse a wrong one.
    (tmp_path / "main.ts").write_text(f"""
        import {{ play }} from "./session.js";
        console.log(JSON.stringify(await play("{server.url}", {json.dumps(BOARD)})));
        // @ts-expect-error
        () => play("", {{ units: [], length_unit: "mm" }});
    """)

    run(node, tools / ".bin/openapi-typescript", DOCUMENT, "-o", "onus.d.ts")
    # Else tsc would load all of node_modules/@types, which Foundry's types have filled.
    options = ("--strict", "--target", "es2022", "--module", "nodenext", "--typeRoots", "none")
    run(node, tools / ".bin/tsc", *options, "--skipDefaultLibCheck", "main.ts")

    assert json.loads(run(node, "main.js")) == expected


def test_python(run, tmp_path, server, expected):
    shutil.copy(Path(__file__).with_name("session.py"), tmp_path)
    # That module is the generator's fixed template, and has nothing of the document in it.
    (tmp_path / "mypy.ini").write_text("[mypy]\n[mypy-onus_client.client]\nignore_errors = true")
    options = ("--path", DOCUMENT, "--meta", "none", "--output-path", "onus_client")

    run("openapi-python-client", "generate", *options)
    run("mypy", "--strict", "--cache-dir", ROOT / ".mypy_cache", "session.py")

    assert json.loads(run("python", "session.py", server.url, json.dumps(BOARD))) == expected
    paths = json.loads(DOCUMENT.read_bytes())["paths"].values()
    operations = {operation["operationId"] for methods in paths for operation in methods.values()}
    assert {file.stem for file in tmp_path.glob("onus_client/api/*/[a-z]*.py")} == operations
