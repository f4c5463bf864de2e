"""The shapes on every engine, embedded and in an empty database, and what they leave on disk."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from . import engines, postgres
from .plan import BENCH, MANY_CALLERS, MODELS, OURS, POSTGRES, Findings, Plan

PEERS_PROJECT = BENCH / "peers"
SIZED_SHAPE = "approval"


def measure(plan: Plan) -> Findings:
    for engine in plan.engines:
        yield from _agendum(plan, engine) if engine in OURS else _peer(plan, engine)


def _agendum(plan: Plan, engine: str) -> Findings:
    with engines.database(plan, engine) as database:
        server = ["--postgres", database] if engine == POSTGRES else []
        if server:
            postgres.run_in(plan, database)
        for shape in [SIZED_SHAPE] if plan.quick and server else plan.shapes:
            for callers in plan.callers(engine, shape):
                load = ["--shape", shape, "--callers", callers, "--seconds", plan.seconds]
                with plan.scratch() as folder:
                    [line] = engines.drive(plan, *load, *server, "--dir", folder)
                yield "shapes", engine, f"{shape} {callers}", engines.throughput(line)
        if SIZED_SHAPE in plan.shapes:
            yield "disk", engine, SIZED_SHAPE, {"bytes": _bytes_each(plan, engine, database)}


def _bytes_each(plan: Plan, engine: str, database: str) -> float:
    """What more instances add, so that empty tables and the deployment do not count."""
    list(engines.drive(plan, "--approval", database, "--callers", 1, "--seconds", 0))
    before = _compact(engine, database)
    load = ["--callers", MANY_CALLERS, "--seconds", plan.seconds / 2]
    [line] = engines.drive(plan, "--approval", database, *load)
    return (_compact(engine, database) - before) / int(line["instances"])


def _compact(engine: str, database: str) -> int:
    if engine == POSTGRES:
        tables = "FROM pg_tables WHERE schemaname = 'agendum'"
        script = f"""SELECT 'VACUUM FULL agendum.' || tablename {tables} \\gexec
            SELECT sum(pg_total_relation_size('agendum.' || tablename)) {tables}"""
        return int(postgres.execute(database, script))
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("VACUUM")
    return Path(database).stat().st_size


def _peer(plan: Plan, engine: str) -> Findings:
    engines.package(PEERS_PROJECT)
    jvm = engines.java(PEERS_PROJECT / engine, engines.JVM_OPTIONS)
    with plan.scratch() as folder, postgres.server(Path(folder)) as url:
        postgres.run_in(plan, url)
        request = {
            "engine": engine,
            "jdbcUrl": postgres.jdbc(url),
            "models": str(MODELS),
            "callers": {shape: plan.callers(engine, shape) for shape in plan.shapes},
            "warmSeconds": plan.warm_seconds,
            "seconds": plan.seconds,
            "sizedShape": SIZED_SHAPE,
        }
        for line in engines.lines([*jvm, f"agendum.bench.{engine.title()}"], json.dumps(request)):
            if "bytes" in line:
                yield "disk", engine, SIZED_SHAPE, line
            else:
                row = f"{line['shape']} {line['callers']}"
                yield "shapes", engine, row, engines.throughput(line)
