"""Times the site in Chromium, beside plain Python. It runs on Linux."""

import os
import signal
import tempfile
import threading
import time
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from statistics import median

from playwright.sync_api import expect

from onus_solo.arena.report import markdown_table
from tests.bench import boards
from tests.bench.client import Connection
from tests.bench.figures import bold_unless, ms
from tests.bench.levels import MOST_TIMES, at_level
from tests.bench.terrain import post
from tests.browser.player import PHONE, chromium
from tests.browser.site import SitePlayer
from tests.support.programs import program
from tests.support.server import running_server
from tests.support.site import StaticHost, built_in

VISITS, BOARDS = 5, 30
SLICE = 0.001
READY = """async () => {
  const { host } = await import("./companion/api/host.js");
  if (!(await host.fetch("health/ready", {})).ok) throw new Error("The engine did not answer.");
  return performance.now();
}"""


@contextmanager
def slowed(browser, times):
    """Chromium's own throttle spares workers. So its renderers get one slice in every `times`."""
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [process["id"] for process in found if process["type"] == "renderer"]
    over = threading.Event()

    def tell(what):
        for renderer in renderers:
            with suppress(ProcessLookupError):
                os.kill(renderer, what)

    def ration():
        while not over.is_set():
            start = time.perf_counter()
            time.sleep(SLICE)
            tell(signal.SIGSTOP)
            time.sleep((time.perf_counter() - start) * (times - 1))
            tell(signal.SIGCONT)

    rationing = threading.Thread(target=ration)
    rationing.start()
    try:
        yield
    finally:
        over.set()
        rationing.join()


def repeat_visit(player):
    player.page.reload()
    return player.page.evaluate(READY)


def turns(player, connection, level):
    """The site's median and plain Python's, taking turns on each board."""
    pairs = []
    for seed in range(BOARDS):
        body = at_level(boards.mid_battle(seed), level)
        reply = player.api.post("v1/turn", body)
        assert reply.ok, reply.content
        pairs.append((reply.ms, connection.time(post(body))))
    return [median(times) for times in zip(*pairs, strict=True)]


def measure(player, connection):
    ready = median(repeat_visit(player) for _ in range(VISITS))
    return ready, {level: turns(player, connection, level) for level in MOST_TIMES}


def main():
    with (
        tempfile.TemporaryDirectory() as root,
        StaticHost(built_in(Path(root))) as host,
        running_server() as server,
        Connection(server.port) as connection,
        chromium(program("chromium")) as browser,
    ):
        player = SitePlayer(browser.new_context(**PHONE, locale="en-GB"), host.url)
        expect(player.site_says("copy.made")).to_be_visible()
        results = []
        for times in (1, 4):
            with slowed(browser, times) if times > 1 else nullcontext():
                results.append(measure(player, connection))
    (ready, free), (slow_ready, slow) = results
    rows = [["A repeat visit, until ready", ms(ready), ms(slow_ready), ""]]
    rows += [[level, ms(free[level][0]), ms(slow[level][0]), ms(free[level][1])] for level in free]
    print(markdown_table(["Measure", "Unthrottled", "Slowed four times", "Plain Python"], rows))
    ratio = free["booklet"][0] / free["booklet"][1]
    print(f"\nA booklet turn takes {bold_unless(ratio <= 3, f'{ratio:.1f}')} times plain Python's.")


if __name__ == "__main__":
    main()
