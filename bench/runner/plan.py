"""What is measured."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

BENCH = Path(__file__).resolve().parent.parent
ROOT = BENCH.parent
MODELS = BENCH / "models"
SHAPES: list[str] = list(json.loads((MODELS / "shapes.json").read_bytes())["shapes"])

SQLITE, POSTGRES = "agendum", "agendum-postgres"
OURS = [SQLITE, POSTGRES]
PEERS = ["flowable", "operaton"]
ENGINES = [*OURS, *PEERS]

MANY_CALLERS = 64
AGENDUM_CALLERS = [1, MANY_CALLERS]
PEER_CALLERS = [1, 8, MANY_CALLERS]
ONE_CALLER_SHAPES = ["countersign"]

# What a part yields for each measurement: its table, the engine, its row, and the figures by name.
Figures = dict[str, float]
Findings = Iterator[tuple[str, str, str, Figures]]


class RunError(Exception):
    """The machine lacks something that the benchmark needs, or an engine has not done its work."""


@dataclass(frozen=True)
class Plan:
    engines: list[str]
    shapes: list[str]
    peer_callers: list[int]
    seconds: float
    warm_seconds: float
    minutes: float
    only: str
    quick: bool
    programs: Path
    disk: Path
    kept: Path
    corpus: Path | None

    @property
    def ours(self) -> list[str]:
        return [engine for engine in OURS if engine in self.engines]

    def callers(self, engine: str, shape: str) -> list[int]:
        if shape in ONE_CALLER_SHAPES:
            return [1]
        if engine not in OURS:
            # With more callers than connections, Flowable's pool deadlocks on jobs.
            return [n for n in self.peer_callers if shape != "async" or n < MANY_CALLERS]
        return [8] if self.quick else AGENDUM_CALLERS

    def scratch(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory(prefix="agendum-bench-", dir=self.disk)


def expect(what: str, found: object, expected: object) -> None:
    if found != expected:
        raise RunError(f"{what}: found {found!r}, and not {expected!r}")
