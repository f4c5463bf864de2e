"""Measure ten Java delegates in a row: through the bridge, and inside Flowable.

Prints a Markdown table. Exits with 1 if 64 callers of the bridge are slower than Flowable's best.
"""

import argparse
import json
import os
import secrets
import subprocess
from collections.abc import Iterator
from pathlib import Path

from . import engines
from .plan import AGENDUM_CALLERS, MODELS, Measurement, Plan
from .report import Ratio, format_rate

SHAPE = "straight"
FLOWABLE_CALLERS = [1, 8, 16]


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/bridge", description=__doc__)
    parser.add_argument("--seconds", type=float, default=5, help="length of a measurement")
    parser.add_argument("--warm", type=float, default=40, help="seconds to warm each JVM")
    parser.add_argument("--dir", type=Path, default="/var/tmp", help="where the databases go")
    parser.add_argument("--binary", type=Path, help="an `agendum` to use instead of building one")
    options = parser.parse_args()
    plan = Plan([SHAPE], FLOWABLE_CALLERS, options.seconds, options.warm)
    ours = list(_bridge(options.binary or engines.programs() / "agendum", plan, options.dir))
    theirs = list(engines.measure("flowable", plan, options.dir))

    print("| Engine | Callers | Instances a second | p99, ms |\n| --- | --: | --: | --: |")
    for m in ours + theirs:
        print(f"| {m.engine} | {m.callers} | {format_rate(m.rate)} | {m.p99_ms:.1f} |")
    ratio = Ratio(ours[-1].rate / max(m.rate for m in theirs), 1)
    print(f"\n{ours[-1].callers} callers of the bridge against Flowable's best: {ratio}")
    return 0 if ratio.met else 1


def _bridge(binary: Path, plan: Plan, disk: Path) -> Iterator[Measurement]:
    engines.package(engines.PEERS_PROJECT, "--activate-profiles=bridge", "-Dmaven.test.skip")
    jvm = engines.java(engines.PEERS_PROJECT / "bridge", engines.JVM_OPTIONS)
    password = secrets.token_hex()
    with engines.scratch(disk) as folder:
        serve = [str(binary), "serve", f"--db={folder}/agendum.db", "--listen=127.0.0.1:0"]
        serve.append(f"--deploy={MODELS / SHAPE}.bpmn")
        variables = os.environ | {"AGENDUM_ADMIN_PASSWORD": password}
        with subprocess.Popen(serve, stdout=subprocess.PIPE, env=variables, text=True) as server:
            assert server.stdout
            try:
                request = {
                    "url": next(line for line in server.stdout if "http://" in line).split()[-1],
                    "password": password,
                    "process": SHAPE,
                    "callers": AGENDUM_CALLERS,
                    "warmSeconds": plan.warm_seconds,
                    "seconds": plan.seconds,
                }
                yield from engines.drive([*jvm, "agendum.bench.Bridged"], json.dumps(request))
            finally:
                server.terminate()
