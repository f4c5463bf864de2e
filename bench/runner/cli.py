"""Measure Agendum on SQLite and on PostgreSQL against Flowable and Operaton on PostgreSQL.

Prints a Markdown table. Exits with 1 if a target is missed, and with 2 if the run fails.
"""

import argparse
import json
import math
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path

from . import engines
from .plan import ENGINES, PEER_CALLERS, SHAPES, Measurement, Plan, SetupError
from .report import Report, format_rate

SECONDS, WARM_SECONDS = 5.0, 40.0
QUICK_SECONDS, QUICK_WARM_SECONDS = 1.0, 2.0


def main() -> int:
    options = _parser().parse_args()
    # Unwind as for Ctrl-C, so that no server or scratch directory is left behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        measurements = _measure(options.engines, _plan(options), options.dir.resolve())
        report = Report(measurements)
        print(report.markdown())
        if options.json:
            options.json.write_text(json.dumps(list(map(asdict, measurements)), indent=2) + "\n")
    except subprocess.CalledProcessError as error:
        return _fail(f"{Path(error.cmd[0]).name} ended with status {error.returncode}")
    except (SetupError, OSError) as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return _fail("interrupted")
    return 0 if options.quick or report.targets_met() else 1


def _measure(names: list[str], plan: Plan, disk: Path) -> list[Measurement]:
    measurements = []
    for engine in names:
        print(f"{engine}:", file=sys.stderr)
        with closing(engines.measure(engine, plan, disk)) as results:
            for m in results:
                progress = f"{format_rate(m.rate)}/s, p99 {m.p99_ms:.1f} ms"
                print(f"  {m.shape} ({m.callers}): {progress}", file=sys.stderr)
                measurements.append(m)
    return measurements


def _fail(message: str) -> int:
    print(f"error: {message}", file=sys.stderr)
    return 2


def _plan(options: argparse.Namespace) -> Plan:
    return Plan(
        shapes=options.shapes,
        peer_callers=sorted({*PEER_CALLERS, *options.peer_callers}),
        seconds=options.seconds or (QUICK_SECONDS if options.quick else SECONDS),
        warm_seconds=options.warm or (QUICK_WARM_SECONDS if options.quick else WARM_SECONDS),
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    add = parser.add_argument
    add("--shapes", type=_some_of(SHAPES), default=SHAPES, help=f"default: {','.join(SHAPES)}")
    add("--engines", type=_some_of(ENGINES), default=ENGINES, help=f"default: {','.join(ENGINES)}")
    add("--seconds", type=_seconds, help=f"length of a measurement (default: {SECONDS:g})")
    add("--warm", type=_seconds, help=f"seconds to warm each JVM (default: {WARM_SECONDS:g})")
    add(
        "--peer-callers",
        type=_counts,
        default=[],
        metavar="N,N",
        help=f"numbers of callers to try on the peers besides {PEER_CALLERS}",
    )
    add(
        "--quick",
        action="store_true",
        help="only check the set-up: short runs, targets not enforced",
    )
    add("--json", type=Path, metavar="FILE", help="also write every measurement to this file")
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


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(text)) < math.inf:
            return seconds
    raise argparse.ArgumentTypeError(f"{text!r} is not a positive number of seconds")


def _counts(text: str) -> list[int]:
    with suppress(ValueError):
        if min(counts := [int(count) for count in text.split(",")]) > 0:
            return counts
    raise argparse.ArgumentTypeError(f"{text!r} is not a list of positive integers, such as 16,64")
