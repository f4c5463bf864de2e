"""The command line."""

import argparse
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import build
from .engines import ENGINES, Engine
from .move import Move


def main() -> int:
    parser = argparse.ArgumentParser(epilog="JAVA_8_HOME must name a Java 8.")
    parser.add_argument("agendum", type=Path, help="the program")
    parser.add_argument("postgres", help="the URL of a throwaway PostgreSQL server")
    parser.add_argument("--only", choices=[engine.name for engine in ENGINES])
    arguments = parser.parse_args()

    starter = build.library()

    def failures(engine: Engine) -> int:
        with tempfile.TemporaryDirectory() as scratch:
            move = Move(engine, starter, arguments.agendum, arguments.postgres, Path(scratch))
            move.run()
            return move.verdicts.failures

    chosen = [engine for engine in ENGINES if arguments.only in (None, engine.name)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 1 if sum(pool.map(failures, chosen)) else 0
