"""Compares Agendum with the peers, and writes the result as Markdown."""

from dataclasses import dataclass

from .plan import ENGINES, OURS, PEERS, POSTGRES, SQLITE, Measurement

# Against the peers' best, and with one caller each.
TARGETS = {SQLITE: (10, 3), POSTGRES: (8, 2)}

COSTS = {
    "engine_us": "Engine CPU, µs",
    "server_us": "PostgreSQL CPU, µs",
    "wal_bytes": "WAL bytes",
    "batch": "Commands a commit",
}


@dataclass(frozen=True)
class Ratio:
    value: float
    target: float

    @property
    def met(self) -> bool:
        return self.value >= self.target

    def __str__(self) -> str:
        return f"{self.value:.1f}× {'met' if self.met else '**missed**'}"


@dataclass(frozen=True)
class Row:
    """Everything measured for one shape."""

    shape: str
    measurements: list[Measurement]

    def rate(self, engine: str, callers: int) -> str:
        rates = (m.rate for m in self.measurements if (m.engine, m.callers) == (engine, callers))
        return next(map(format_rate, rates), "")

    def ratios(self, engine: str) -> list[Ratio]:
        """Our most callers against the peers' best, then one caller against one."""
        ours = sorted((m for m in self.measurements if m.engine == engine), key=lambda m: m.callers)
        theirs = [m for m in self.measurements if m.engine in PEERS]
        if not ours or not theirs:
            return []
        loaded, alone = TARGETS[engine]
        return [
            Ratio(ours[-1].rate / max(m.rate for m in theirs), loaded),
            Ratio(ours[0].rate / max(m.rate for m in theirs if m.callers == 1), alone),
        ]


class Report:
    def __init__(self, measurements: list[Measurement]) -> None:
        shapes = dict.fromkeys(m.shape for m in measurements)
        self._measurements = measurements
        self._rows = [Row(s, [m for m in measurements if m.shape == s]) for s in shapes]
        self._columns = sorted(
            {(m.engine, m.callers) for m in measurements},
            key=lambda column: (ENGINES.index(column[0]), column[1]),
        )
        self._compared = [e for e in OURS if any(row.ratios(e) for row in self._rows)]

    def targets_met(self) -> bool:
        return all(ratio.met for row in self._rows for ratio in self._ratios(row))

    def markdown(self) -> str:
        return "\n\n".join(filter(None, [self._rates(), self._costs()]))

    def _rates(self) -> str:
        header = ["Shape", *(f"{engine.title()} ({callers})" for engine, callers in self._columns)]
        for engine in self._compared:
            loaded, alone = TARGETS[engine]
            header += [
                f"{engine.title()} against the peers' best (target {loaded}×)",
                f"One caller each (target {alone}×)",
            ]
        title = "Instances a second, by engine (and number of callers)."
        return _table(title, header, list(map(self._cells, self._rows)))

    def _costs(self) -> str:
        rows = [
            [m.shape, str(m.callers), *(format_rate(m.cost[name]) for name in COSTS)]
            for m in self._measurements
            if m.cost
        ]
        title = "What a command costs on PostgreSQL, with its share of the queries."
        return _table(title, ["Shape", "Callers", *COSTS.values()], rows) if rows else ""

    def _ratios(self, row: Row) -> list[Ratio]:
        return [ratio for engine in self._compared for ratio in row.ratios(engine)]

    def _cells(self, row: Row) -> list[str]:
        rates = (row.rate(engine, callers) for engine, callers in self._columns)
        return [row.shape, *rates, *map(str, self._ratios(row))]


def _table(title: str, header: list[str], rows: list[list[str]]) -> str:
    alignment = ["---"] + ["--:"] * (len(header) - 1)
    lines = (f"| {' | '.join(cells)} |" for cells in [header, alignment, *rows])
    return "\n".join([title, "", *lines])


def format_rate(rate: float) -> str:
    return f"{rate:,.0f}" if rate >= 100 else f"{rate:.3g}"
