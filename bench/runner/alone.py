"""The parts that Agendum's driver measures by itself."""

from . import engines
from .plan import MANY_CALLERS, SQLITE, Findings, Plan

# As in service: dead rows are vacuumed, and the log has its usual limit.
SOAK_SETTINGS = {"autovacuum": "on", "max_wal_size": "1GB"}


def growth(plan: Plan) -> Findings:
    with plan.scratch() as folder:
        options = ["--dir", folder, "--only", plan.only, *["--quick"] * plan.quick]
        for line in engines.drive(plan, "--growth", *options):
            yield "growth", SQLITE, line.pop("row"), line


def soak(plan: Plan) -> Findings:
    """On one back end: SQLite, unless only PostgreSQL is chosen."""
    for engine in plan.ours[:1]:
        with engines.database(plan, engine, **SOAK_SETTINGS) as database:
            load = ["--minutes", plan.minutes, "--callers", 4 if plan.quick else MANY_CALLERS]
            for line in engines.drive(plan, "--soak", database, *load):
                yield "soak", engine, line.pop("row"), line
