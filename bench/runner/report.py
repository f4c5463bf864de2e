"""The results as Markdown tables."""

import re
from pathlib import Path

from . import targets
from .plan import ENGINES, OURS, POSTGRES, SHAPES, SQLITE
from .results import Results, number
from .targets import BACK_ENDS

NAMES = {engine: BACK_ENDS.get(engine, engine.title()) for engine in ENGINES}
COSTS = {
    "engine_us": "Engine CPU, µs",
    "server_us": "PostgreSQL CPU, µs",
    "wal_bytes": "WAL bytes",
    "batch": "Commands a commit",
}
RATE = {"rate": "instances a second", "p99_ms": "p99, ms"}
SIZES = {"tenth_ms": "a tenth, ms", "full_ms": "all, ms", "ratio": "ratio"}
SOAK = {
    "rate": "instances a second",
    "memory_mib": "memory, MiB",
    "log_mib": "log, MiB",
    "stored": "stored",
}


def tables(results: Results) -> dict[str, str]:
    """Each by the name of its place in the manual. One for which nothing was measured is empty."""
    server = RATE | {"launch_ms": "launch, ms", "memory_mib": "memory, MiB"}
    return {
        "rates": _shapes(results, "rate"),
        "latency": _shapes(results, "p99_ms"),
        "costs": _plain(results, "shapes", "Shape and callers", COSTS, [POSTGRES]),
        "disk": _plain(results, "disk", "Shape", {"bytes": "bytes"}, ENGINES),
        "server": _plain(results, "server", "Measure", server, ENGINES),
        "bridge": _plain(results, "bridge", "Shape and callers", RATE, OURS),
        "full": _plain(results, "full", "Approval", RATE, OURS),
        "lists": _plain(results, "lists", "List", SIZES, OURS),
        "console": _plain(results, "console", "List", {"ms": "ms"}, OURS),
        "growth": _plain(results, "growth", "Work", SIZES | {"limit": "limit"}, [SQLITE]),
        "features": _plain(
            results,
            "features",
            "Feature",
            {"median_ms": "median, ms", "worst_ms": "worst, ms"},
            OURS,
        ),
        "soak": _plain(results, "soak", "Minute", SOAK, OURS),
        "targets": _targets(results),
    }


def write_into(page: Path, results: Results) -> None:
    """Replace what stands between `<!-- NAME -->` and `<!-- end -->`, for each table that has rows."""
    text = page.read_text()
    for name, table in tables(results).items():
        if table:
            before, after = re.split(f"(?s)(?<=<!-- {name} -->).*?(?=<!-- end -->)", text)
            text = f"{before}\n{table}\n{after}"
    page.write_text(text)


def _targets(results: Results) -> str:
    rows = []
    for it in targets.all_targets(results):
        unit = "×" if it.goal else ""
        goal = f"{'at most ' * (it.is_limit and it.goal > 0)}{it.goal:g}{unit}"
        rows.append([it.measure, number(it.value) + unit, goal, "met" if it.met else "**missed**"])
    return _table(["Measure", "Result", "Goal", ""], rows)


def _shapes(results: Results, name: str) -> str:
    columns = [
        (engine, callers)
        for engine in ENGINES
        for callers in sorted({int(row.split()[1]) for row in results.rows("shapes", engine)})
    ]
    rows = [
        [
            shape,
            *(
                number(results.figure("shapes", engine, f"{shape} {n}", name))
                for engine, n in columns
            ),
        ]
        for shape in SHAPES
    ]
    return _table(["Shape", *(f"{NAMES[engine]} ({callers})" for engine, callers in columns)], rows)


def _plain(
    results: Results, table: str, subject: str, figures: dict[str, str], engines: list[str]
) -> str:
    """A row for each row, and a column for each figure of each engine."""
    engines = [engine for engine in engines if results.rows(table, engine)]

    def cell(engine: str, row: str, name: str) -> str:
        found = results.rows(table, engine).get(row, {})
        return number(targets.growth_of(found) if found and name == "ratio" else found.get(name))

    names = dict.fromkeys(row for engine in engines for row in results.rows(table, engine))
    header = [
        f"{NAMES[engine]}: {title}" if len(engines) > 1 else title[0].upper() + title[1:]
        for engine in engines
        for title in figures.values()
    ]
    rows = [
        [
            f"`{row}`" if table == "lists" else row,
            *(cell(e, row, name) for e in engines for name in figures),
        ]
        for row in names
    ]
    return _table([subject, *header], rows)


def _table(header: list[str], rows: list[list[str]]) -> str:
    rows = [row for row in rows if any(row[1:])]
    alignment = ["---"] + ["--:"] * (len(header) - 1)
    return (
        "\n".join(f"| {' | '.join(cells)} |" for cells in [header, alignment, *rows])
        if rows
        else ""
    )
