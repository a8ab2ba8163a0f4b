"""`onus-solo simulate`"""

from __future__ import annotations

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from onus_solo.api.work.processes import become_helper
from onus_solo.arena.pairings import LEVELS, MIRROR, OPPONENTS, Pairing, batch
from onus_solo.arena.record import BattleRecord
from onus_solo.cli.exits import Exit, complain
from onus_solo.cli.terminal import printable, show
from onus_solo.errors import InvalidRequest, OnusError
from onus_solo.model.scenarios import Scenario
from onus_solo.reading.body import MAX_BODY, read_body

if TYPE_CHECKING:
    from onus_solo.arena.measures import Result

LOGIC = {"on": (True,), "off": (False,), "both": (True, False)}
MAX_BATTLES = 1_000_000

EPILOG = """\
examples:
  onus-solo simulate --battles 3000 --logic both
  onus-solo simulate --opponent kite --opponent bait
  onus-solo simulate --level master --opponent hard
  onus-solo simulate kite-17 --save battles --pictures battles
  onus-solo simulate --terrain --battles 1000
  onus-solo simulate --scenario trebia --battles 100
  onus-solo simulate --scenario my-battle.json mirror-3 --pictures battles
  onus-solo simulate --replay battles/kite-17.json

exit codes:
  0  no illegal order and no crash; or the battle replayed turn for turn
  1  an illegal order or a crash; or the replay differs
  2  a wrong flag, a file that can't be read or written, or a faulty scenario
"""


def register(
    commands: argparse._SubParsersAction[argparse.ArgumentParser],
) -> argparse.ArgumentParser:
    parser = commands.add_parser(
        "simulate",
        help="play whole battles against scripted opponents, or other levels",
        description="Plays refereed battles, and prints how the AI did as Markdown tables.",
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("seeds", metavar="SEED", nargs="*", type=_seed, help="play just these, like kite-17")
    add("--battles", metavar="N", type=_count, default=120, help="in the batch (default: 120)")
    add(
        "--opponent",
        action="append",
        choices=(*OPPONENTS, *LEVELS),
        metavar="NAME",
        help=f"a level, with an equal army, or one of {', '.join(OPPONENTS)};"
        " may be repeated (default: all but the levels)",
    )
    add("--level", action="append", choices=LEVELS, help="the AI's; may be repeated")
    add("--misjudge", action="store_true", help="tell the AI the combat numbers, each off by one")
    table = parser.add_mutually_exclusive_group()
    table.add_argument(
        "--terrain", action="store_true", help="lay random terrain, and sometimes objectives"
    )
    table.add_argument(
        "--scenario",
        metavar="ID_OR_FILE",
        help=f"play this scenario with the AI on both sides; its seeds are like {MIRROR}-3",
    )
    add("--logic", choices=LOGIC, default="on", help="the logical actions (default: on)")
    add("--workers", metavar="N", type=_count, help="processes (default: one for each core)")
    add("--save", metavar="DIR", type=Path, help="write each battle there, as JSON")
    add("--pictures", metavar="DIR", type=Path, help="draw each battle's turns there, as SVG")
    add("--replay", metavar="FILE", type=Path, help="play a saved battle again, and compare")
    return parser


def _seed(text: str) -> str:
    try:
        return Pairing.from_seed(text).seed
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MAX_BATTLES:
        raise argparse.ArgumentTypeError(f"{text!r} is no whole number from 1 to {MAX_BATTLES:,}")
    return int(text)


def run(arguments: argparse.Namespace) -> Exit:
    try:
        return _replay(arguments) if arguments.replay else _simulate(arguments)
    except BrokenPipeError:
        raise
    except OSError as error:
        complain(f"can't use {error.filename}: {error.strerror}.")
    except InvalidRequest as refusal:
        for fault in refusal.faults:
            complain(f"{arguments.scenario}: {fault.pointer}: {fault.detail}")
    except OnusError as refusal:
        complain(f"{arguments.scenario}: {refusal}")
    except _WrongFlags as wrong:
        complain(str(wrong))
    return Exit.USAGE


class _WrongFlags(Exception):
    pass


def _scenario(id_or_file: str) -> Scenario:
    from onus_solo import engine
    from onus_solo.catalog.scenarios import SCENARIOS

    if id_or_file in SCENARIOS:
        return SCENARIOS[id_or_file]
    if not Path(id_or_file).exists():
        raise _WrongFlags(f"{id_or_file!r} is no file, and none of {', '.join(SCENARIOS)}.")
    with Path(id_or_file).open("rb") as file:
        data = file.read(MAX_BODY + 1)
    scenario, repairs = read_body(data, Scenario, content_type="application/json")
    for repair in repairs:
        complain(f"{id_or_file}: {repair.text}")
    if not engine.open_scenario(scenario).board.has_positions:
        raise _WrongFlags(f"{id_or_file} can't be played out: some of its units have no `at`.")
    return scenario


def _pairings(arguments: argparse.Namespace) -> list[Pairing]:
    scenario = None if arguments.scenario is None else _scenario(arguments.scenario)
    opponents = tuple(dict.fromkeys(arguments.opponent or ([MIRROR] if scenario else OPPONENTS)))
    named = [Pairing.from_seed(seed) for seed in dict.fromkeys(arguments.seeds)]
    pairings = named or batch(arguments.battles, opponents)
    if scenario and any(pairing.opponent not in (MIRROR, *LEVELS) for pairing in pairings):
        raise _WrongFlags(
            f"the AI plays both sides of a scenario, so its opponent is {MIRROR}, or a level."
        )
    table = {"terrain": arguments.terrain, "scenario": scenario, "misjudges": arguments.misjudge}
    return [
        replace(pairing, level=level, logic=logic, **table)
        for level in dict.fromkeys(arguments.level or ["booklet"])
        for logic in LOGIC[arguments.logic]
        for pairing in pairings
    ]


def _simulate(arguments: argparse.Namespace) -> Exit:
    from rich.console import Console
    from rich.progress import track

    from onus_solo.arena.report import report

    pairings = _pairings(arguments)
    cores = os.cpu_count() or 1
    workers = min(arguments.workers or cores, cores, len(pairings))
    pool = ProcessPoolExecutor(workers, initializer=become_helper)
    try:
        played = pool.map(partial(_play, save=arguments.save, draw=arguments.pictures), pairings)
        screen = Console(stderr=True)
        hidden = not screen.is_terminal
        results = list(track(played, "Battles", len(pairings), console=screen, disable=hidden))
    finally:
        pool.shutdown(cancel_futures=True)
    show(printable(report(results)) + "\n")
    return Exit.REFUSED if any(result.fouls or result.crash for result in results) else Exit.OK


def _play(pairing: Pairing, save: Path | None, draw: Path | None) -> Result:
    from onus_solo.arena.battle import play_battle
    from onus_solo.arena.measures import measure

    battle = play_battle(pairing)
    _write(battle, save, draw)
    return measure(battle)


def _write(battle: BattleRecord, save: Path | None, draw: Path | None) -> None:
    from onus_solo.arena.pictures import pictures

    name = battle.pairing.file_name
    if save:
        save.mkdir(parents=True, exist_ok=True)
        (save / f"{name}.json").write_bytes(msgspec.json.encode(battle))
    if draw:
        (draw / name).mkdir(parents=True, exist_ok=True)
        for title, svg in pictures(battle):
            (draw / name / f"{title}.svg").write_text(svg, encoding="utf-8")


def _replay(arguments: argparse.Namespace) -> Exit:
    from onus_solo.arena.battle import play_battle

    try:
        saved = msgspec.json.decode(arguments.replay.read_bytes(), type=BattleRecord)
        pairing = saved.pairing
    except (ValueError, RecursionError) as error:
        complain(f"{arguments.replay} is no saved battle: {error}")
        return Exit.USAGE
    _write(saved, arguments.save, arguments.pictures)
    if parting := saved.first_difference(play_battle(pairing)):
        complain(f"{saved.seed} now plays differently, from {parting}.")
        return Exit.REFUSED
    show(printable(f"{saved.seed} replays turn for turn: {len(saved.turns)} turns in all.\n"))
    return Exit.OK
