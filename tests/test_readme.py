"""The README's examples, run as they stand. `python -m tests.test_readme` rewrites their output."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.programs import program
from tests.support.server import ROOT, running_server

README = ROOT / "README.md"
CONSOLE = re.compile(r"^```console\n\$ (.*?)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def run(*command):
    folders = [Path(path).parent for path in (sys.executable, program("jq"), program("curl"))]
    path = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "no_proxy": "127.0.0.1"}
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def with_real_output(text, url):
    def rerun(block):
        output = run("sh", "-c", block[1].replace("http://127.0.0.1:8000", url))
        return f"```console\n$ {block[1]}\n{output}```"

    text, count = CONSOLE.subn(rerun, text)
    assert count == 2
    return text


def test_each_command_prints_what_the_readme_shows(server):
    text = README.read_text(encoding="utf-8")
    assert with_real_output(text, server.url) == text


def test_the_python_example_prints_each_order_with_its_rule():
    (code,) = re.findall(r"^```python\n(.*?)^```", README.read_text("utf-8"), re.DOTALL | re.M)
    assert re.match(r"Libyan spearmen .* \[move\.disengage\]\n", run(sys.executable, "-c", code))


def test_the_small_turn_of_the_architecture_page_gives_the_steps_that_it_shows(client):
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    request, steps = re.findall(r"^```(?:json|text)\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    answer = client.post("/v1/turn", json=json.loads(request), headers={"Accept": "text/plain"})
    assert answer.text == steps


def test_every_link_of_the_manual_leads_somewhere():
    pages = [README, *(ROOT / "docs").glob("*.md")]
    links = [
        (page, link)
        for page in pages
        for link in re.findall(r'(?:\]\(|src=")([^)":#]+)[)"#]', page.read_text("utf-8"))
    ]
    assert len(links) > len(pages)
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


if __name__ == "__main__":
    with running_server() as running:
        README.write_text(with_real_output(README.read_text("utf-8"), running.url), "utf-8")
