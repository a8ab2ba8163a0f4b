"""The manual's links and examples. `python -m tests.test_readme` rewrites what those print."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import program
from tests.support.server import ROOT, running_server

README = ROOT / "README.md"
API = ROOT / "docs" / "api.md"
PAGES = sorted((ROOT / "docs").glob("*.md"))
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
    assert count
    return text


@pytest.mark.parametrize("page", [README, API], ids=lambda page: page.name)
def test_each_command_prints_what_the_page_shows(server, page):
    text = page.read_text(encoding="utf-8")
    assert with_real_output(text, server.url) == text


def test_the_python_example_prints_each_order_with_its_rule():
    (code,) = re.findall(r"^```python\n(.*?)^```", API.read_text("utf-8"), re.DOTALL | re.M)
    assert re.match(r"Libyan spearmen .* \[move\.disengage\]\n", run(sys.executable, "-c", code))


def test_the_scenario_that_the_manual_shows_is_played_and_the_terrain_is_as_it_says(client):
    text = (ROOT / "docs" / "scenarios.md").read_text("utf-8")
    (file,) = re.findall(r"^```json\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    start = client.post("/v1/scenarios?ai=carthage", json=json.loads(file)).raise_for_status()
    assert (
        client.post("/v1/turn", json=start.json()).json()["waiting"][0]["rule"] == "scenario.hold"
    )
    for kind in client.get("/v1/terrain").json()["kinds"]:
        cells = [
            f"{kind['move_cost']:g}",
            "every kind" if kind["closed_to"] else "",
            "yes" if kind["blocks_sight"] else "",
            kind["cover"] or "",
            "yes" if kind["high_ground"] else "",
        ]
        assert " ".join(f"| `{kind['id']}` | {' | '.join(map(str, cells))} |".split()) in text


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def leads_somewhere(folder, link, page=None):
    """Anchors are made from headings as GitHub makes them."""
    path, _, anchor = link.partition("#")
    target = folder / path if path else page
    if not (anchor and target.is_file()):
        return target.exists()
    headings = re.findall(r"^#+ (.+)", prose(target), re.MULTILINE)
    return anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


def links_of(page):
    return re.findall(r'(?:\]\(|src=")([^)":]+)[)"]', prose(page))


def test_every_link_and_anchor_of_the_manual_leads_somewhere():
    links = [(page, link) for page in (README, *PAGES) for link in links_of(page)]
    assert any("#" in link for _, link in links)
    assert [(p.name, link) for p, link in links if not leads_somewhere(p.parent, link, p)] == []


def test_the_readme_links_to_every_page():
    assert {f"docs/{page.name}" for page in PAGES} <= set(links_of(README))


def test_every_page_that_the_source_names_exists():
    files = [
        file
        for folder in ("service", "tests", "deploy")
        for file in (ROOT / folder).rglob("*")
        if file.suffix in (".py", ".js", ".lua", ".toml", ".yaml", ".md")
    ]
    named = {
        (file.name, link)
        for file in files
        for link in re.findall(r"docs/[\w-]+\.md(?:#[\w-]+)?", file.read_text("utf-8"))
    }
    assert named
    assert [(name, link) for name, link in named if not leads_somewhere(ROOT, link)] == []


if __name__ == "__main__":
    with running_server() as running:
        for path in (README, API):
            path.write_text(with_real_output(path.read_text("utf-8"), running.url), "utf-8")
