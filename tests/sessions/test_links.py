"""schemathesis follows the links between the session routes on Redis.

The contract tests do so on SQLite.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import ROOT

EXAMPLES = os.environ.get("TEST_SESSION_EXAMPLES", "25")


@pytest.mark.parametrize("backend", ["redis"], indirect=True)
def test_the_links_lead_to_answers_that_keep_to_the_document(server, tmp_path):
    record = tmp_path / "record.jsonl"
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"),
        *("--include-tag", "Sessions", "--phases", "stateful", "--checks", "all", "-n", EXAMPLES),
        *("--seed", "1", "--no-color", "--no-shrink", "--generation-database", "none"),
        # Else few of the runs start with a game that is really made.
        *("--mode", "positive"),
    ]
    env = os.environ | {"TEST_CONTRACT_RECORD": str(record)}
    ended = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")
    assert ended.returncode == 0, ended.stdout + ended.stderr
    calls = map(json.loads, record.read_text(encoding="utf-8").splitlines())
    served = {call["operation"] for call in calls if call["status"] < 300}
    assert sum("{id}" in operation for operation in served) >= 3
