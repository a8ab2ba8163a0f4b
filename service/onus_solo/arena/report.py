"""A batch's results as Markdown: the measures, the win rates, and the seeds behind each miss."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import median
from typing import Final

from onus_solo.arena.battle import MAX_TURNS
from onus_solo.arena.follies import STUCK_TURNS
from onus_solo.arena.measures import LONGEST_IDLE_RUN, Result
from onus_solo.arena.pairings import APPROACH, ARCHER_LINE, LEVELS, OPPONENTS
from onus_solo.catalog.rulings import RULE_IDS
from onus_solo.model.scenarios import Scenario

APPROACH_TURNS: Final = 15
SEEDS_SHOWN: Final = 12
Z_95: Final = 1.96
# The `base` rules are verdicts on the moves that a client proposes, and the AI proposes none.
# The `level` rules each belong to one level, and the stance die is only ever displaced.
NOT_EXPECTED: Final = ("base.", "level.", "stance.roll")
CITABLE: Final = frozenset(rule for rule in RULE_IDS if not rule.startswith(NOT_EXPECTED))


def wilson(count: int, out_of: int) -> tuple[float, float]:
    """The 95% interval of a proportion. Unlike the normal one, it holds near 0 and 1."""
    middle = (count + Z_95**2 / 2) / (out_of + Z_95**2)
    half = Z_95 * sqrt(count * (out_of - count) / out_of + Z_95**2 / 4) / (out_of + Z_95**2)
    return max(middle - half, 0.0), min(middle + half, 1.0)


def share(count: int, out_of: int) -> str:
    if not out_of:
        return "no cases"
    low, high = wilson(count, out_of)
    return f"{count / out_of:.1%} ({100 * low:.1f} to {100 * high:.1f})"


@dataclass(frozen=True, slots=True)
class Measure:
    """`misses` says what went wrong in a battle, once for each case. `cases` makes it a share."""

    title: str
    misses: Callable[[Result], Sequence[str]]
    cases: Callable[[Result], int] | None = None
    at_least: float | None = None
    under: float | None = None
    suits_a_scenario: bool = True

    @property
    def needed(self) -> str:
        if self.at_least is not None:
            return f"{self.at_least:.0%}"
        return "0" if self.under is None else f"under {100 * self.under:g}%"

    def judge(self, results: Sequence[Result]) -> tuple[str, bool]:
        """The figure in words, and whether it is good enough."""
        missed = sum(len(self.misses(result)) for result in results)
        if self.cases is None:
            return f"{missed:,}", not missed
        cases = sum(self.cases(result) for result in results)
        if self.at_least is not None:
            count, met = cases - missed, cases - missed >= self.at_least * cases
        else:
            count, met = missed, not missed or missed < (self.under or 0) * cases
        return share(count, cases) + (f" of {cases:,}" if cases else ""), met


def _slow_approach(result: Result) -> list[str]:
    met = result.first_melee is not None and result.first_melee <= APPROACH_TURNS
    return [] if met or result.pairing.opponent != APPROACH else [""]


MEASURES: Final = (
    Measure("Illegal orders", lambda r: r.fouls),
    Measure("Crashes", lambda r: [r.crash] if r.crash else []),
    Measure(
        f"Battles decided within {MAX_TURNS} turns a side",
        # A limit on turns decides a battle however it is played, so those do not count.
        lambda r: [] if r.winner or r.pairing.rules.turn_limit else [""],
        cases=lambda r: not r.pairing.rules.turn_limit,
        at_least=0.95,
    ),
    Measure(f"Runs of more than {LONGEST_IDLE_RUN} idle turns", lambda r: r.idle_runs),
    Measure(
        f"Against `{APPROACH}`, a melee within {APPROACH_TURNS} turns",
        _slow_approach,
        cases=lambda r: r.pairing.opponent == APPROACH,
        at_least=0.95,
        suits_a_scenario=False,
    ),
    Measure(
        "Foot units with a friend within 1 UD before first contact",
        lambda r: [f"{r.foot_with_friend} of {r.foot}"] * (r.foot - r.foot_with_friend),
        cases=lambda r: r.foot,
        at_least=0.8,
        suits_a_scenario=False,
    ),
    Measure(
        "Units ordered to shoot that then have no shot",
        lambda r: r.no_shot,
        cases=lambda r: r.ordered_to_shoot,
        under=0.01,
    ),
    Measure("Units that do nothing and give no reason", lambda r: r.no_reason),
    Measure(
        f"Units with a route and orders to spare, no nearer in {STUCK_TURNS} attacking turns",
        lambda r: list(r.follies.stuck.values()),
        cases=lambda r: r.follies.units,
        under=0.005,
    ),
    Measure("Leaving a melee, and charging that enemy next turn", lambda r: r.follies.returns),
    Measure(
        "Units that step to and fro",
        lambda r: list(r.follies.to_and_fro.values()),
        cases=lambda r: r.follies.units,
        under=0.005,
    ),
    Measure(
        "Orders that move a unit next to nothing",
        lambda r: r.follies.wasted_orders,
        cases=lambda r: r.follies.orders,
        under=0.01,
    ),
    Measure("Cards that do nothing", lambda r: r.follies.wasted_cards),
    Measure("Circumvent with no rider", lambda r: r.follies.no_rider),
    Measure("Orders longer than the move", lambda r: r.follies.overlong),
    Measure(
        "Foot in three ranks, far off and attacking, that advance 1 UD",
        lambda r: r.follies.ranks_standing,
        cases=lambda r: r.follies.foot_in_ranks,
        at_least=0.9,
    ),
    Measure(
        f"Against `{ARCHER_LINE}`, a melee",
        lambda r: [""] * (r.pairing.opponent == ARCHER_LINE and r.first_melee is None),
        cases=lambda r: r.pairing.opponent == ARCHER_LINE,
        at_least=0.9,
        suits_a_scenario=False,
    ),
    Measure(
        "Moves whose sentence needs a protractor",
        lambda r: r.follies.protractor,
        cases=lambda r: r.follies.moves,
        under=0.05,
    ),
)


def markdown_table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Padded, so that it reads as well in a terminal as in a page."""
    widths = [max(map(len, column)) for column in zip(head, *rows, strict=True)]
    lines = (head, ["-" * width for width in widths], *rows)
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def _measures(measures: Sequence[Measure], batches: Mapping[str, Sequence[Result]]) -> str:
    def cell(measure: Measure, results: Sequence[Result]) -> str:
        figure, met = measure.judge(results)
        return figure if met else f"**{figure}**"

    def idle(results: Sequence[Result]) -> str:
        turns = sum(result.turns for result in results)
        return f"{share(sum(result.idle_turns for result in results), turns)} of {turns:,}"

    rows = [[m.title, m.needed, *(cell(m, batch) for batch in batches.values())] for m in measures]
    rows.append(["Idle turns", "", *map(idle, batches.values())])
    return markdown_table(["Measure", "Needed", *(name.capitalize() for name in batches)], rows)


def _wins(batches: Mapping[str, Sequence[Result]]) -> str:
    def cells(results: Sequence[Result]) -> list[str]:
        return [
            share(sum(result.winner == "ai" for result in results), len(results)),
            f"{sum(result.winner is None for result in results)}",
            f"{median(result.turns for result in results):g}",
        ]

    head, rows = ["Opponent", "Battles"], []
    for name in batches:
        head += [f"AI wins, {name}", "Undecided", "Median turns"]
    for opponent in (*OPPONENTS, *LEVELS):
        against = [[r for r in b if r.pairing.opponent == opponent] for b in batches.values()]
        if against[0]:
            figures = (cell for results in against for cell in cells(results))
            rows.append([f"`{opponent}`", f"{len(against[0]):,}", *figures])
    return markdown_table(head, rows)


def _armies(scenario: Scenario, results: Sequence[Result], name: str) -> str:
    near, far = scenario.armies
    reasons = sorted({result.reason for result in results if result.reason})
    rows = []
    for winner, title in (
        ("player", near.name),
        ("ai", far.name),
        ("draw", "Draw"),
        (None, "None"),
    ):
        won = [result for result in results if result.winner == winner]
        if won or winner in ("player", "ai"):
            by_reason = (f"{sum(result.reason == each for result in won):,}" for each in reasons)
            turns = f"{median(result.turns for result in won):g}" if won else ""
            rows.append([title, f"{len(won):,}", share(len(won), len(results)), *by_reason, turns])
    head = [f"{scenario.name}, {name}", "Wins", "Share", *(f"By `{each}`" for each in reasons)]
    return markdown_table([*head, "Median turns"], rows)


def _misses(measures: Sequence[Measure], results: Sequence[Result]) -> Iterator[str]:
    for measure in measures:
        faulty = [(r.pairing.seed, misses) for r in results if (misses := measure.misses(r))]
        faulty.sort(key=lambda pair: -len(pair[1]))
        named = [seed + (f" ({why[0]})" if why[0] else "") for seed, why in faulty[:SEEDS_SHOWN]]
        if len(faulty) > SEEDS_SHOWN:
            named.append(f"and {len(faulty) - SEEDS_SHOWN:,} more")
        if named:
            yield f"- {measure.title}: {', '.join(named)}"


def _never_cited(results: Sequence[Result], name: str) -> str:
    unused = sorted(CITABLE.difference(*(result.rules_cited for result in results)))
    listed = ", ".join(f"`{rule}`" for rule in unused) or "none"
    return f"Rule ids never cited with {name}: {listed}."


def report(results: Sequence[Result]) -> str:
    """Figures in bold fall short. Each level, with logical actions on and off, has a column."""
    batches: dict[str, list[Result]] = {}
    is_plain = all(result.pairing.level == "booklet" for result in results)
    for result in results:
        pairing = result.pairing
        name = f"logic {'on' if pairing.logic else 'off'}"
        batches.setdefault(name if is_plain else f"{pairing.level}, {name}", []).append(result)
    if scenario := results[0].pairing.scenario:
        measures = [measure for measure in MEASURES if measure.suits_a_scenario]
        parts = [_armies(scenario, batch, name) for name, batch in batches.items()]
        parts.append(_measures(measures, batches))
    else:
        measures = list(MEASURES)
        parts = [_measures(measures, batches), _wins(batches)]
        parts += [_never_cited(batch, name) for name, batch in batches.items()]
    for name, batch in batches.items():
        if misses := "\n".join(_misses(measures, batch)):
            parts.append(f"Seeds behind the misses with {name}:\n\n{misses}")
    return "\n\n".join(parts)
