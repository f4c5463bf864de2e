"""Measure `agendum serve` against Flowable's REST server, over Flowable's protocol.

Prints a Markdown table. Exits with 1 if a target is missed.
"""

import argparse
import base64
import json
import os
import secrets
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from . import engines, postgres
from .plan import BENCH, Measurement, SetupError
from .report import Ratio, format_rate

SHAPES = ["straight", "approval"]
PEER_PROJECT = BENCH.parent / "conformance" / "flowable" / "server"
PASSWORD = secrets.token_hex()
SMALLEST_HEAP = ["-Xmx96m", "-XX:+UseSerialGC"]
EMPTY_HISTORY = (
    "TRUNCATE act_hi_procinst, act_hi_actinst, act_hi_taskinst, act_hi_varinst, act_hi_identitylink"
)


@dataclass(frozen=True)
class Server:
    pid: int
    port: int
    launch_seconds: float

    def load(self, shape: str, callers: int, seconds: float) -> Measurement:
        url = f"http://admin:{PASSWORD}@{postgres.HOST}:{self.port}/process-api"
        load = ["--shape", shape, "--callers", str(callers), "--seconds", f"{seconds:g}"]
        command = [str(engines.programs() / "agendum-bench"), *load, "--url", url, "--dir", "."]
        line = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
        measurement = Measurement(**json.loads(line))
        print(f"  {shape} ({callers}): {format_rate(measurement.rate)}/s", file=sys.stderr)
        return measurement

    def peak_mib(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024


@dataclass(frozen=True)
class Figures:
    rates: dict[str, float]
    launch_seconds: float
    peak_mib: float


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/serve", description=__doc__)
    parser.add_argument("--seconds", type=float, default=5, help="length of a measurement")
    parser.add_argument("--warm", type=float, default=40, help="seconds to warm the JVM")
    parser.add_argument("--dir", type=Path, default="/var/tmp", help="where the databases go")
    options = parser.parse_args()
    ours = _agendum(options.dir, options.seconds)
    theirs = _flowable(options.dir, options.seconds, options.warm)

    rows = [(f"{s}, a second", ours.rates[s], theirs.rates[s], 8, 1) for s in SHAPES]
    rows.append(("Launch, ms", ours.launch_seconds * 1e3, theirs.launch_seconds * 1e3, 20, -1))
    rows.append(("Peak memory, MiB", ours.peak_mib, theirs.peak_mib, 2, -1))
    print("| Measure | Agendum | Flowable | Better by |\n| --- | --: | --: | --: |")
    ratios = [Ratio((own / peer) ** sign, target) for _, own, peer, target, sign in rows]
    for (name, own, peer, *_), ratio in zip(rows, ratios, strict=True):
        print(f"| {name} | {format_rate(own)} | {format_rate(peer)} | {ratio} |")
    return 0 if all(ratio.met for ratio in ratios) else 1


def _agendum(disk: Path, seconds: float) -> Figures:
    print("agendum:", file=sys.stderr)
    rates, launches, peak = {}, [], 0.0
    for shape in SHAPES:
        with engines.scratch(disk) as scratch:
            port = postgres.free_port()
            command = [
                str(engines.programs() / "agendum"),
                "serve",
                "--db",
                f"{scratch}/agendum.db",
            ]
            command += ["--listen", f"{postgres.HOST}:{port}"]
            with _running(command, port) as server:
                rates[shape] = server.load(shape, 64, seconds).rate
                peak = max(peak, server.peak_mib())
            with _running(command, port) as server:
                launches.append(server.launch_seconds)
    return Figures(rates, statistics.mean(launches), peak)


def _flowable(disk: Path, seconds: float, warm_seconds: float) -> Figures:
    print("flowable:", file=sys.stderr)
    engines.package(PEER_PROJECT)
    with engines.scratch(disk) as scratch, postgres.server(Path(scratch)) as url:
        port, rates = postgres.free_port(), dict.fromkeys(SHAPES, 0.0)
        with _running(_flowable_command(engines.JVM_OPTIONS, url, port), port) as server:
            for shape in SHAPES:
                server.load(shape, 8, warm_seconds / len(SHAPES))
            postgres.execute(url, "ANALYZE")
            for shape, callers in ((shape, count) for shape in SHAPES for count in (8, 16)):
                postgres.execute(url, EMPTY_HISTORY)
                rates[shape] = max(rates[shape], server.load(shape, callers, seconds).rate)
        with _running(_flowable_command(SMALLEST_HEAP, url, port), port) as server:
            server.load("approval", 64, seconds)
            return Figures(rates, server.launch_seconds, server.peak_mib())


def _flowable_command(jvm_options: list[str], database: str, port: int) -> list[str]:
    return [
        *engines.java(PEER_PROJECT, jvm_options),
        "agendum.conformance.FlowableServer",
        f"--server.port={port}",
        "--server.tomcat.max-keep-alive-requests=-1",
        f"--spring.datasource.url=jdbc:postgresql:{database}",
        "--spring.datasource.hikari.maximum-pool-size=16",
        "--flowable.async-executor-activate=false",
        "--flowable.eventregistry.enabled=false",
    ]


@contextmanager
def _running(command: list[str], port: int) -> Iterator[Server]:
    variables, began = os.environ | {"AGENDUM_ADMIN_PASSWORD": PASSWORD}, time.monotonic()
    with subprocess.Popen(command, stdout=sys.stderr, env=variables) as process:
        try:
            while not _answers(port):
                if process.poll() is not None:
                    raise SetupError(f"{command[0]} did not start")
                time.sleep(0.002)
            yield Server(process.pid, port, time.monotonic() - began)
        finally:
            process.terminate()


def _answers(port: int) -> bool:
    credentials = base64.b64encode(f"admin:{PASSWORD}".encode()).decode()
    connection, headers = (
        HTTPConnection(postgres.HOST, port),
        {"Authorization": f"Basic {credentials}"},
    )
    with suppress(OSError, HTTPException):
        connection.request("GET", "/process-api/management/engine", headers=headers)
        return connection.getresponse().status == 200
    return False
