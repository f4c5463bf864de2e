"""The approval shape in the large database."""

import os
import subprocess
from pathlib import Path

from . import engines, fill, postgres
from .plan import MANY_CALLERS, POSTGRES, Findings, Plan


def measure(plan: Plan) -> Findings:
    for engine in plan.ours:
        with plan.scratch() as scratch:
            # On a copy, so that the next run finds the same old tasks.
            subprocess.run(["cp", "-aT", fill.kept(plan, engine), scratch], check=True)
            if not plan.quick:
                os.sync()
            with fill.databases(engine, Path(scratch)) as databases:
                if engine == POSTGRES:
                    postgres.run_in(plan, databases["full"].partition("&schema=")[0])
                load = ["--approval", databases["full"], "--seconds", plan.seconds]
                load += ["--callers", 4 if plan.quick else MANY_CALLERS]
                for row, options in (("new instances", []), ("random old tasks", ["--old"])):
                    [line] = engines.drive(plan, *load, *options)
                    yield "full", engine, row, engines.throughput(line)
