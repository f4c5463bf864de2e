"""Ten Java delegates in a row, in a JVM that also starts the instances through the bridge."""

import json

from . import engines, postgres, web
from .plan import AGENDUM_CALLERS, MODELS, Findings, Plan
from .shapes import PEERS_PROJECT

SHAPE = "straight"


def measure(plan: Plan) -> Findings:
    for engine in [] if plan.quick else plan.ours:
        engines.package(PEERS_PROJECT, "--activate-profiles=bridge", "-Dmaven.test.skip")
        jvm = engines.java(PEERS_PROJECT / "bridge", engines.JVM_OPTIONS)
        with (
            engines.database(plan, engine) as database,
            web.agendum(plan, database, "--deploy", MODELS / f"{SHAPE}.bpmn") as server,
        ):
            request = {
                "url": f"http://{postgres.HOST}:{server.connection.port}",
                "password": web.PASSWORD,
                "process": SHAPE,
                "callers": AGENDUM_CALLERS,
                "warmSeconds": plan.warm_seconds,
                "seconds": plan.seconds,
            }
            for line in engines.lines([*jvm, "agendum.bench.Bridged"], json.dumps(request)):
                yield "bridge", engine, f"{SHAPE} {line['callers']}", engines.throughput(line)
