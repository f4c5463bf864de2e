"""The second half of a scenario: import what the real engine left, and take the other steps."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from .cases import Case, Json
from .source import Source

STATE = ("tasks", "timers", "messages", "signals", "waiting", "incidents", "ended", "instances")


class Verdict(Enum):
    FINISHED = "finished"
    UNPLACED = "cannot be placed"
    WRONG = "wrong"


@dataclass
class Agendum:
    program: Path

    def importing(self, source: Source, database: Path) -> list[str | Path]:
        origin = ["--from", source.url, "--source-zone", "UTC"]
        return [self.program, "import", *origin, "--db", database, "--json"]

    def finish(self, source: Source, case: Case) -> tuple[Verdict, str]:
        """Imports the scenario that `source` holds: as a dry run, in earnest, and once more."""
        with tempfile.TemporaryDirectory() as folder:
            command = self.importing(source, Path(folder, "imported.db"))
            dry, first, second = (_run(*command, *more) for more in (["--dry-run"], [], []))
            if "error" in first:
                return Verdict.WRONG, f"the import failed: {first['error']}"
            if dry | {"dry_run": False} != first:
                return Verdict.WRONG, f"the dry run said {dry}, and the import {first}"
            if first["problems"]:
                return Verdict.UNPLACED, "; ".join(it["reason"] for it in first["problems"])
            if "error" in second or _total(second, "present") != _total(first, "imported"):
                return Verdict.WRONG, f"the second import did not find the first: {second}"
            if _total(second, "imported"):
                return Verdict.WRONG, f"the second import added something: {second}"
            scenario = Path(folder, "rest.scenario.yaml")
            scenario.write_text(json.dumps(_rest(case), ensure_ascii=False))
            tested = subprocess.run(
                [self.program, "test", scenario], check=False, capture_output=True, text=True
            )
            return Verdict.WRONG if tested.returncode else Verdict.FINISHED, tested.stdout


def _rest(case: Case) -> Json:
    """Its first step only looks: all must be as the real engine left it, and nothing may run."""
    steps = case.scenario["steps"]
    state = {key: value for key, value in steps[case.cut - 1]["expect"].items() if key in STATE}
    state |= {"variables": case.variables, "calls": [], "completed": {}}
    return {
        "database": "imported.db",
        "clock": case.clock,
        "handlers": case.scenario["handlers"],
        "steps": [{"advance": "PT0S", "expect": state}, *steps[case.cut :]],
    }


def _run(*command: str | Path) -> Json:
    ran = subprocess.run(command, check=False, capture_output=True, text=True)
    return dict(json.loads(ran.stdout)) if ran.stdout else {"error": ran.stderr}


def _total(report: Json, outcome: str) -> int:
    return sum(tally[outcome] for tally in report.values() if isinstance(tally, dict))
