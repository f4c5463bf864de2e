"""Drive recorded scenarios halfway on real engines, import them, and finish them on Agendum."""

import argparse
import json
import os
import re
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

from .cases import ENGINES, Case, choose
from .drive import drive
from .features import FEATURES, features
from .finish import Agendum, Verdict
from .growth import is_linear
from .servers import SERVERS
from .source import Source

MIN_FINISHED = 0.9
"""The share of a sample that must be driven, placed and finished."""


def main() -> int:
    options = _options()
    print(f"The seed is {options.seed}.", flush=True)
    with ExitStack() as stack:
        work = (options.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))).resolve()
        work.mkdir(exist_ok=True)
        work.chmod(0o711)
        servers = [SERVERS[name](work) for name in options.servers]
        for server in servers:
            stack.enter_context(server.running())
        trials = [
            Trial(Source(server, engine), work, options)
            for server in servers
            for engine in options.engines
        ]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(Trial.run, trials))
        print(*trials, sep="\n", flush=True)
        faults = [fault for trial in trials for fault in trial.faults()]
        if not options.only:
            faults += [fault for trial in trials for fault in trial.growth_faults()]
            seen = {feature for trial in trials for feature in trial.features}
            faults += [f"no finished scenario has {name}" for name in FEATURES if name not in seen]
    for fault in faults:
        print(f"FAILED: {fault}")
    return 1 if faults else 0


class Trial:
    """One engine on one kind of database."""

    def __init__(self, source: Source, work: Path, options: argparse.Namespace) -> None:
        self.source, self.work, self.options = source, work, options
        self.agendum = Agendum(options.agendum.resolve())
        self.verdicts: Counter[Verdict] = Counter()
        self.finished: dict[int, set[str]] = {}
        """The features of each finished scenario, by its number."""

    def run(self) -> None:
        for number, case in enumerate(self._cases()):
            if self.options.only and not re.search(self.options.only, case.name):
                continue
            with self.source.holding(number):
                verdict, reason = self.agendum.finish(self.source, case)
                self.verdicts[verdict] += 1
                if verdict == Verdict.FINISHED:
                    self.finished[number] = features(self.source, case)
                else:
                    where = f"{self.source.name} {number}: {case.name} after step {case.cut}"
                    print(f"{where}: {verdict.value}: {reason.strip()}", flush=True)

    def _cases(self) -> list[Case]:
        kept = self.work / f"{self.source.name}.json"
        if not kept.exists():
            seed = f"{self.options.seed} {self.source.name}"
            chosen = choose(self.options.scenarios, self.source.engine, self.options.count, seed)
            driven = drive(self.source, chosen, kept.with_suffix(".log"))
            kept.write_text(json.dumps([asdict(case) for case in driven]))
        return [Case(**case) for case in json.loads(kept.read_text())]

    @property
    def features(self) -> Counter[str]:
        return Counter(feature for found in self.finished.values() for feature in found)

    def faults(self) -> list[str]:
        if self.verdicts[Verdict.WRONG]:
            return [f"{self.source.name} has wrong results"]
        if len(self.finished) < MIN_FINISHED * (1 if self.options.only else self.options.count):
            return [f"{self.source.name} finished too few"]
        return []

    def growth_faults(self) -> list[str]:
        if not self.finished or not self.options.copies:
            return []
        richest = max(self.finished, key=lambda number: len(self.finished[number]))
        if is_linear(self.agendum, self.source, richest, self.options.copies):
            return []
        return [f"the cost of importing from {self.source.name} grows too fast"]

    def __str__(self) -> str:
        verdicts = ", ".join(f"{self.verdicts[verdict]} {verdict.value}" for verdict in Verdict)
        found = ", ".join(f"{name} {self.features[name]}" for name in FEATURES)
        return f"{self.source.name}: {verdicts}\n  in flight among the finished: {found}"


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("agendum", type=Path, help="the program")
    add("scenarios", type=Path, help="the folder of recorded scenarios")
    add("--seed", default="1", help="chooses the scenarios, and where each is cut")
    add("--count", type=int, default=300, help="scenarios for each engine on each database")
    add("--copies", type=int, default=2000, help="instances in the smaller timed import, or 0")
    add("--engines", nargs="+", choices=ENGINES, default=ENGINES)
    add("--servers", nargs="+", choices=SERVERS, default=list(SERVERS))
    add("--keep", type=Path, help="keep the databases in this folder, and reuse those in it")
    add("--only", metavar="REGEX", help="finish only the scenarios of such names")
    return parser.parse_args()
