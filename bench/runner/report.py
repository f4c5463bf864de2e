"""Compares Agendum with the peers, and writes the result as Markdown."""

from dataclasses import dataclass

from .plan import AGENDUM, ENGINES, Measurement

LOADED_TARGET = 10
ONE_CALLER_TARGET = 3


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

    def ratios(self) -> list[Ratio]:
        """Our most callers against the peers' best, then one caller against one."""
        ours = sorted(
            (m for m in self.measurements if m.engine == AGENDUM), key=lambda m: m.callers
        )
        theirs = [m for m in self.measurements if m.engine != AGENDUM]
        if not ours or not theirs:
            return []
        return [
            Ratio(ours[-1].rate / max(m.rate for m in theirs), LOADED_TARGET),
            Ratio(ours[0].rate / max(m.rate for m in theirs if m.callers == 1), ONE_CALLER_TARGET),
        ]


class Report:
    def __init__(self, measurements: list[Measurement]) -> None:
        shapes = dict.fromkeys(m.shape for m in measurements)
        self._rows = [Row(s, [m for m in measurements if m.shape == s]) for s in shapes]
        self._columns = sorted(
            {(m.engine, m.callers) for m in measurements},
            key=lambda column: (ENGINES.index(column[0]), column[1]),
        )

    def targets_met(self) -> bool:
        return all(ratio.met for row in self._rows for ratio in row.ratios())

    def markdown(self) -> str:
        header = ["Shape", *(f"{engine.title()} ({callers})" for engine, callers in self._columns)]
        if any(row.ratios() for row in self._rows):
            header += [
                f"Against the peers' best (target {LOADED_TARGET}×)",
                f"One caller each (target {ONE_CALLER_TARGET}×)",
            ]
        alignment = ["---"] + ["--:"] * (len(header) - 1)
        table = [header, alignment, *map(self._cells, self._rows)]
        lines = (f"| {' | '.join(cells)} |" for cells in table)
        return "\n".join(["Instances a second, by engine (and number of callers).", "", *lines])

    def _cells(self, row: Row) -> list[str]:
        rates = (row.rate(engine, callers) for engine, callers in self._columns)
        return [row.shape, *rates, *map(str, row.ratios())]


def format_rate(rate: float) -> str:
    return f"{rate:,.0f}" if rate >= 100 else f"{rate:.3g}"
