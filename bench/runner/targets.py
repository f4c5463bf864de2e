"""Each goal, and how the results stand against it."""

import statistics
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from .plan import MANY_CALLERS, ONE_CALLER_SHAPES, OURS, PEERS, POSTGRES, SHAPES, SQLITE, Figures
from .results import Results

BACK_ENDS = {SQLITE: "SQLite", POSTGRES: "PostgreSQL"}

# How many times better than the best peer.
LOADED = {SQLITE: 20, POSTGRES: 15}
ALONE = {SQLITE: 4, POSTGRES: 3}
LATENCY, DISK, OVER_HTTP, LAUNCH, MEMORY = 30, 5, 15, 50, 3
AT_FULL_SIZE = {"new instances": 12, "random old tasks": 5}

# How many times as long a list may take at ten times the size.
LIST_GROWTH = 2

# How long a list of the console may take to show its rows at full size.
CONSOLE_MS = 1000

# The last third of a soak against the first, after a fifth of it has filled caches and begun erasing.
SOAK_RATE, SOAK_MEMORY, SOAK_LOG = 0.85, 1.15, 1.25


@dataclass(frozen=True)
class Target:
    measure: str
    value: float
    goal: float
    is_limit: bool = False

    @property
    def met(self) -> bool:
        return self.value <= self.goal if self.is_limit else self.value >= self.goal


def all_targets(results: Results) -> list[Target]:
    """Those for which both sides have been measured."""
    targets = [*_against_peers(results), *_servers(results), *_bridge(results)]
    for engine in OURS:
        targets += [*_lists(results, engine), *_console(results, engine), *_soak(results, engine)]
    if cases := results.rows("growth", SQLITE).values():
        beyond = sum(growth_of(case) > case["limit"] for case in cases)
        targets.append(
            Target(f"Of {len(cases)} growth cases, those past their limit", beyond, 0, True)
        )
    return targets


def best_peer_rate(results: Results, shape: str, peers: Iterable[str] = PEERS) -> float | None:
    rows = (row for peer in peers for row in results.rows("shapes", peer).items())
    return max((figures["rate"] for row, figures in rows if row.split()[0] == shape), default=None)


def loaded_rate(results: Results, engine: str, shape: str) -> float | None:
    callers = 1 if shape in ONE_CALLER_SHAPES else MANY_CALLERS
    return results.figure("shapes", engine, f"{shape} {callers}", "rate")


def growth_of(figures: Figures) -> float:
    return figures["full_ms"] / figures["tenth_ms"]


def is_counted(row: str) -> bool:
    """Whether a list's reply has the number of all its matches."""
    return any(sign in row for sign in ("total=true", "/count", "/process-api", "-groups"))


def _ratio(measure: str, above: float | None, below: float | None, goal: float) -> Iterator[Target]:
    if above and below:
        yield Target(measure, above / below, goal)


def _against_peers(results: Results) -> Iterator[Target]:
    def peers(
        best: Callable[[Iterable[float]], float], table: str, row: str, name: str
    ) -> float | None:
        figures = [it for peer in PEERS if (it := results.figure(table, peer, row, name))]
        return best(figures) if figures else None

    for engine, on in BACK_ENDS.items():
        for shape in SHAPES:
            ours, theirs = loaded_rate(results, engine, shape), best_peer_rate(results, shape)
            yield from _ratio(f"{on}, {shape}: instances a second", ours, theirs, LOADED[engine])
        for shape in SHAPES:
            one = (f"{shape} 1", "rate")
            ours, theirs = results.figure("shapes", engine, *one), peers(max, "shapes", *one)
            yield from _ratio(f"{on}, {shape}: one caller each", ours, theirs, ALONE[engine])
        for shape in SHAPES:
            p99 = (f"{shape} {MANY_CALLERS}", "p99_ms")
            ours, theirs = results.figure("shapes", engine, *p99), peers(min, "shapes", *p99)
            yield from _ratio(f"{on}, {shape}: shorter 99th percentile", theirs, ours, LATENCY)
        size = ("approval", "bytes")
        ours, theirs = results.figure("disk", engine, *size), peers(min, "disk", *size)
        yield from _ratio(f"{on}: fewer bytes a finished approval", theirs, ours, DISK)
        for row, goal in AT_FULL_SIZE.items():
            ours, theirs = (
                results.figure("full", engine, row, "rate"),
                best_peer_rate(results, "approval"),
            )
            yield from _ratio(f"{on} at full size, {row}", ours, theirs, goal)


def _servers(results: Results) -> Iterator[Target]:
    def both(row: str, name: str) -> tuple[float | None, float | None]:
        return results.figure("server", SQLITE, row, name), results.figure(
            "server", "flowable", row, name
        )

    for shape in ("straight", "approval"):
        yield from _ratio(f"Server, {shape}: instances a second", *both(shape, "rate"), OVER_HTTP)
    for measure, name, goal in (
        ("sooner first answer", "launch_ms", LAUNCH),
        ("less memory", "memory_mib", MEMORY),
    ):
        ours, theirs = both("footprint", name)
        yield from _ratio(f"Server: {measure}", theirs, ours, goal)


def _bridge(results: Results) -> Iterator[Target]:
    theirs = best_peer_rate(results, "straight", ["flowable"])
    for engine, on in BACK_ENDS.items():
        ours = results.figure("bridge", engine, f"straight {MANY_CALLERS}", "rate")
        yield from _ratio(f"{on}, ten Java delegates: against Flowable", ours, theirs, 1)


def _lists(results: Results, engine: str) -> Iterator[Target]:
    rows = results.rows("lists", engine)
    for kind, counted in (("pages", False), ("pages with a total", True)):
        if ratios := [
            growth_of(figures) for row, figures in rows.items() if is_counted(row) == counted
        ]:
            measure = f"{BACK_ENDS[engine]}: of {len(ratios)} {kind}, those over {LIST_GROWTH}× slower at full size"
            yield Target(measure, sum(ratio > LIST_GROWTH for ratio in ratios), 0, True)


def _console(results: Results, engine: str) -> Iterator[Target]:
    if pages := results.rows("console", engine).values():
        measure = f"{BACK_ENDS[engine]}: of {len(pages)} lists in the console, those over a second"
        yield Target(measure, sum(page["ms"] > CONSOLE_MS for page in pages), 0, True)


def _soak(results: Results, engine: str) -> Iterator[Target]:
    intervals = list(results.rows("soak", engine).values())
    steady = intervals[len(intervals) // 5 :]
    if not (third := len(steady) // 3):
        return
    for measure, name, goal in (
        ("throughput", "rate", SOAK_RATE),
        ("memory", "memory_mib", SOAK_MEMORY),
        ("write-ahead log", "log_mib", SOAK_LOG),
    ):
        first, last = (
            statistics.median(it[name] for it in part) for part in (steady[:third], steady[-third:])
        )
        if first:
            yield Target(
                f"{BACK_ENDS[engine]} soak, late against early: {measure}",
                last / first,
                goal,
                goal > 1,
            )
