"""Compares what the application saw, and prints the outcome."""

import difflib
import re
from pathlib import Path

from .engines import Engine

DIFFERENCES = Path(__file__).parent.parent / "differences.txt"
SHOWN = 60
CALLBACKS = ("listener at ", "heard ")


class Verdicts:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.failures = 0
        self.unsupported = 0
        lines = DIFFERENCES.read_text().splitlines()
        rows = [line.split(maxsplit=1) for line in lines if line and not line.startswith("#")]
        self.known = [what for engines, what in rows if re.fullmatch(engines, engine.name)]

    def equal(self, what: str, expected: object, seen: object) -> None:
        self.report(what, [] if expected == seen else [f"-{expected}", f"+{seen}"])

    def same(self, chapter: str, real: list[str], ours: list[str]) -> None:
        """Leaves out the methods that say they are unsupported, and those known to differ."""
        if failures := [line for line in real + ours if label(line) == "FAILED"]:
            return self.report(chapter, failures)
        refused = {label(line) for line in ours if line.endswith(": unsupported")}
        differing = {label(line[1:]) for line in differences(real, ours)} - refused
        known = set(filter(self.is_known, differing))
        self.unsupported += len(refused)
        real, ours = (
            [it for it in lines if label(it) not in refused | known] for lines in (real, ours)
        )
        faults = differences(real, ours)
        note = f", {len(refused)} methods unsupported, {len(known)} known to differ"
        self.report(f"{chapter}: {len(real)} lines{note if refused or known else ''}", faults)

    def told(self, chapter: str, expected: list[str], ours: list[str]) -> None:
        """For what only Agendum can do. A refusal has the vendor's general exception."""
        general = re.compile("(Flowable|Activiti|ProcessEngine)Exception")
        ours = [line for line in ours if not line.startswith(CALLBACKS)]
        self.report(chapter, differences(expected, [general.sub("refused", line) for line in ours]))

    def check_support(self) -> None:
        """Or else a method that stopped working would only be left out."""
        self.equal("how many methods are unsupported", self.engine.unsupported, self.unsupported)

    def is_known(self, method: str) -> bool:
        return any(re.fullmatch(pattern, method) for pattern in self.known)

    def report(self, what: str, faults: list[str]) -> None:
        self.failures += bool(faults)
        head = f"{'FAIL' if faults else 'ok  '} {self.engine.name} {what}"
        print("\n     ".join([head, *faults[:SHOWN]]) + "\n", end="", flush=True)


def label(line: str) -> str:
    return line.split(": ")[0]


def differences(expected: list[str], seen: list[str]) -> list[str]:
    lines = list(difflib.unified_diff(expected, seen, n=0, lineterm=""))[2:]
    return [line for line in lines if not line.startswith("@@")]
