"""What is measured, and what a driver reports."""

import json
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent
MODELS = BENCH / "models"
SHAPES: list[str] = list(json.loads((MODELS / "shapes.json").read_bytes())["shapes"])

SQLITE, POSTGRES = "agendum", "agendum-postgres"
OURS = [SQLITE, POSTGRES]
PEERS = ["flowable", "operaton"]
ENGINES = [*OURS, *PEERS]

AGENDUM_CALLERS = [1, 64]
PEER_CALLERS = [1, 8]
ONE_CALLER_SHAPES = ["countersign"]


class SetupError(Exception):
    """The machine lacks something that the benchmark needs."""


@dataclass(frozen=True)
class Plan:
    shapes: list[str]
    peer_callers: list[int]
    seconds: float
    warm_seconds: float

    def callers(self, engine: str, shape: str) -> list[int]:
        if shape in ONE_CALLER_SHAPES:
            return [1]
        return AGENDUM_CALLERS if engine in OURS else self.peer_callers


@dataclass(frozen=True)
class Measurement:
    """One line of a driver's output."""

    engine: str
    shape: str
    callers: int
    instances: int
    seconds: float
    p99_ms: float
    # What a command costs, for Agendum on PostgreSQL.
    cost: dict[str, float] | None = None

    @property
    def rate(self) -> float:
        """Instances a second."""
        return self.instances / self.seconds
