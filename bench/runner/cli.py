"""Measure Agendum against Flowable and Operaton, and judge each result by its goal.

Prints Markdown tables. Exits with 1 if a goal is missed, and with 2 if the run fails or an engine
has not done all its work.
"""

import argparse
import math
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from . import (
    alone,
    bridge,
    chart,
    console,
    engines,
    features,
    fill,
    full,
    lists,
    report,
    servers,
    shapes,
    targets,
)
from .plan import ENGINES, OURS, PEER_CALLERS, ROOT, SHAPES, Findings, Plan, RunError
from .results import Results, number

PARTS: dict[str, Callable[[Plan], Findings]] = {
    "shapes": shapes.measure,
    "server": servers.measure,
    "bridge": bridge.measure,
    "fill": fill.measure,
    "full": full.measure,
    "lists": lists.measure,
    "console": console.measure,
    "growth": alone.growth,
    "features": features.measure,
    "soak": alone.soak,
}
USUAL_PARTS = [part for part in PARTS if part != "soak"]
QUICK_PARTS = [part for part in PARTS if part != "console"]
PAGE = ROOT / "docs" / "performance.md"

SECONDS, WARM_SECONDS, MINUTES = 4.0, 40.0, 30.0
QUICK_SECONDS, QUICK_MINUTES = 0.1, 0.025


def main() -> int:
    options = _parser().parse_args()
    # Unwind as for Ctrl-C, so that no server or scratch directory is left behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        results = Results(options.json)
        if options.publish:
            _publish(results)
        else:
            _measure(options, results)
    except subprocess.CalledProcessError as error:
        return _fail(f"{Path(error.cmd[0]).name} ended with status {error.returncode}")
    except (RunError, OSError) as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return _fail("interrupted")
    if options.quick:
        return 0
    print(
        "\n\n".join(
            f"{name}:\n\n{table}" for name, table in report.tables(results).items() if table
        )
    )
    return 0 if all(target.met for target in targets.all_targets(results)) else 1


def _measure(options: argparse.Namespace, results: Results) -> None:
    with ExitStack() as stack:
        plan = _plan(options)
        if plan.quick:
            plan = replace(plan, kept=Path(stack.enter_context(plan.scratch())))
            # PostgreSQL may run as another user.
            plan.kept.chmod(0o755)
        for part in [*chain(*options.parts)] or (QUICK_PARTS if plan.quick else USUAL_PARTS):
            began, rows = time.monotonic(), 0
            for table, engine, row, figures in PARTS[part](plan):
                if table == "soak" and not rows:
                    results.forget(table, engine)
                results.add(table, engine, row, figures)
                rows += 1
                if not plan.quick:
                    shown = ", ".join(f"{name} {number(it)}" for name, it in figures.items())
                    print(f"  {engine}, {row}: {shown}", file=sys.stderr)
            print(
                f"{part}: {rows} measurements in {time.monotonic() - began:.0f} s", file=sys.stderr
            )


def _publish(results: Results) -> None:
    report.write_into(PAGE, results)
    if drawing := chart.svg(results):
        PAGE.with_suffix(".svg").write_text(drawing)


def _fail(message: str) -> int:
    print(f"error: {message}", file=sys.stderr)
    return 2


def _plan(options: argparse.Namespace) -> Plan:
    return Plan(
        engines=options.engines or (OURS if options.quick else ENGINES),
        shapes=options.shapes,
        peer_callers=options.peer_callers,
        seconds=options.seconds or (QUICK_SECONDS if options.quick else SECONDS),
        warm_seconds=options.warm,
        minutes=options.minutes or (QUICK_MINUTES if options.quick else MINUTES),
        only=options.only,
        quick=options.quick,
        programs=(options.programs or engines.build(options.quick)).resolve(),
        disk=options.dir.resolve(),
        kept=options.dir.resolve() / "agendum-bench-kept",
        corpus=options.corpus and options.corpus.resolve(),
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    add = parser.add_argument
    add(
        "parts",
        nargs="*",
        type=_some_of(list(PARTS)),
        help=f"of {', '.join(PARTS)} (default: all but soak)",
    )
    add("--shapes", type=_some_of(SHAPES), default=SHAPES, help=f"default: {','.join(SHAPES)}")
    add("--engines", type=_some_of(ENGINES), help=f"default: {','.join(ENGINES)}")
    add(
        "--only",
        default="",
        metavar="TEXT",
        help="only the lists and growth cases that contain this",
    )
    add("--seconds", type=_positive, help=f"length of a measurement (default: {SECONDS:g})")
    add("--minutes", type=_positive, help=f"length of the soak (default: {MINUTES:g})")
    add(
        "--warm",
        type=_positive,
        default=WARM_SECONDS,
        help="seconds to warm each JVM (default: %(default)g)",
    )
    add(
        "--peer-callers",
        type=_counts,
        default=PEER_CALLERS,
        metavar="N,N",
        help="default: %(default)s",
    )
    add("--corpus", type=Path, metavar="DIR", help="process files for the features to draw from")
    add(
        "--quick",
        action="store_true",
        help="only check that the parts work, but console unless named: a debug build, no JVM, no goals",
    )
    add("--json", type=Path, metavar="FILE", help="add the results to those in this file")
    add(
        "--publish",
        action="store_true",
        help="measure nothing; write the results of --json into the manual",
    )
    add(
        "--programs",
        type=Path,
        metavar="DIR",
        help="use the binaries in this folder, and build none",
    )
    # Not /tmp, which is often in memory, where a flush costs nothing.
    add(
        "--dir", type=Path, default="/var/tmp", help="where all databases go (default: %(default)s)"
    )
    return parser


def _some_of(known: list[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        names = list(dict.fromkeys(text.split(",")))
        for name in names:
            if name not in known:
                raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(known)}")
        return names

    return parse


def _positive(text: str) -> float:
    with suppress(ValueError):
        if 0 < (number := float(text)) < math.inf:
            return number
    raise argparse.ArgumentTypeError(f"{text!r} is not a positive number")


def _counts(text: str) -> list[int]:
    with suppress(ValueError):
        if min(counts := [int(count) for count in text.split(",")]) > 0:
            return counts
    raise argparse.ArgumentTypeError(f"{text!r} is not a list of positive integers, such as 16,64")
