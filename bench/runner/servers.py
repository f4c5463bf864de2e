"""`agendum serve` against Flowable's REST server, over Flowable's protocol."""

import statistics
import sys
import time
from collections import Counter
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from . import engines, postgres, web
from .plan import MANY_CALLERS, ROOT, SQLITE, Figures, Findings, Plan

SHAPES = ["straight", "approval"]
PEER_PROJECT = ROOT / "conformance" / "flowable" / "server"
SMALLEST_HEAP = ["-Xmx96m", "-XX:+UseSerialGC"]

# Few, so that the JIT compiler gets its share of a small machine.
WARM_CALLERS = 2
WARM_TURN_SECONDS = 3
# Warming goes on, to this many times its length at most, while compiling takes more of the JVM's time.
LONGEST_WARMING = 4
SETTLED_COMPILER_SHARE = 0.1

ANALYZED_INSTANCES = 100
EMPTY_TABLES = """SELECT 'TRUNCATE ' || string_agg(tablename, ', ') FROM pg_tables
    WHERE tablename ~ '^act_(ru|hi)_' \\gexec"""


def measure(plan: Plan) -> Findings:
    if SQLITE in plan.engines:
        yield from _agendum(plan)
    if "flowable" in plan.engines:
        yield from _flowable(plan)


def _agendum(plan: Plan) -> Findings:
    launches, peaks = [], []
    for shape in SHAPES:
        with engines.database(plan, SQLITE) as database:
            with web.agendum(plan, database) as server:
                yield (
                    "server",
                    SQLITE,
                    shape,
                    _load(plan, server, shape, MANY_CALLERS, plan.seconds),
                )
                peaks.append(_peak_mib(server))
            with web.agendum(plan, database) as server:
                launches.append(server.launch_seconds)
    footprint = {"launch_ms": statistics.mean(launches) * 1e3, "memory_mib": max(peaks)}
    yield "server", SQLITE, "footprint", footprint


def _flowable(plan: Plan) -> Findings:
    engines.package(PEER_PROJECT)
    with plan.scratch() as folder, postgres.server(Path(folder)) as url:
        postgres.run_in(plan, url)
        with _flowable_server(engines.JVM_OPTIONS, url) as server:
            _warm(plan, server, url)
            for shape in SHAPES:
                loads = []
                for callers in (4, 8, 16):
                    postgres.execute(url, EMPTY_TABLES)
                    loads.append(_load(plan, server, shape, callers, plan.seconds))
                yield "server", "flowable", shape, max(loads, key=lambda load: load["rate"])
        with _flowable_server(engines.JVM_OPTIONS, url) as server:
            launch = server.launch_seconds
        with _flowable_server(SMALLEST_HEAP, url) as server:
            _load(plan, server, "approval", MANY_CALLERS, plan.seconds)
            launch = min(launch, server.launch_seconds)
            footprint = {"launch_ms": launch * 1e3, "memory_mib": _peak_mib(server)}
            yield "server", "flowable", "footprint", footprint


def _warm(plan: Plan, server: web.Server, url: str) -> None:
    began, share = time.monotonic(), 1.0
    while (spent := time.monotonic() - began) < plan.warm_seconds * LONGEST_WARMING and (
        spent < plan.warm_seconds or share > SETTLED_COMPILER_SHARE
    ):
        before = _ticks(server)
        rates = [_load(plan, server, s, WARM_CALLERS, WARM_TURN_SECONDS)["rate"] for s in SHAPES]
        ticks = _ticks(server) - before
        share = ticks["compiling"] / ticks.total()
        print(f"  warming: {rates[0]:.0f}/s, {share:.0%} of the time compiling", file=sys.stderr)
        _analyze(server, url)


def _analyze(server: web.Server, url: str) -> None:
    """Live tables that are analysed while empty get plans that read whole indexes."""
    start = {"processDefinitionKey": "approval", "variables": [{"name": "amount", "value": 1}]}
    for _ in range(ANALYZED_INSTANCES):
        server.call(f"{web.FLOWABLE}/runtime/process-instances", start)
    postgres.execute(url, f"ANALYZE;\n{EMPTY_TABLES}")


def _load(plan: Plan, server: web.Server, shape: str, callers: int, seconds: float) -> Figures:
    url = f"http://admin:{web.PASSWORD}@{postgres.HOST}:{server.connection.port}{web.FLOWABLE}"
    # The server may close a connection that is idle meanwhile.
    server.connection.close()
    load = ["--shape", shape, "--callers", callers, "--seconds", seconds]
    [line] = engines.drive(plan, *load, "--url", url)
    return engines.throughput(line)


def _ticks(server: web.Server) -> Counter[str]:
    """The JVM's CPU time."""
    ticks = Counter[str]()
    for thread in Path(f"/proc/{server.pid}/task").iterdir():
        with suppress(OSError):
            name, _, fields = (thread / "stat").read_text().rpartition(")")
            work = "compiling" if "Compiler" in name else "running"
            ticks[work] += sum(map(int, fields.split()[11:13]))
    return ticks


def _peak_mib(server: web.Server) -> float:
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def _flowable_server(jvm_options: list[str], url: str) -> AbstractContextManager[web.Server]:
    port = postgres.free_port()
    command = [
        *engines.java(PEER_PROJECT, jvm_options),
        "agendum.conformance.FlowableServer",
        f"--server.port={port}",
        "--server.tomcat.max-keep-alive-requests=-1",
        f"--spring.datasource.url={postgres.jdbc(url)}",
        "--spring.datasource.hikari.maximum-pool-size=16",
        "--spring.datasource.hikari.auto-commit=false",
        "--flowable.async-executor-activate=false",
        "--flowable.eventregistry.enabled=false",
        "--flowable.idm.enabled=false",
    ]
    return web.running(command, port)
