"""Importing ten times the instances must take ten times as long, in the same memory."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .finish import Agendum
from .source import Source

FACTOR = 10
MAX_SLOWDOWN = 1.5
MAX_MEMORY_GROWTH = 1.5

SHARED_TABLES = ("ACT_RE_", "ACT_RU_JOBDEF")
REFERENCES = ("ID_", "SUPER_EXEC_", "VAR_SCOPE_", "CONFIGURATION_")


@dataclass
class Cost:
    instances: int
    seconds: float
    processor_seconds: float
    """Without the source's server."""
    mebibytes: float

    def __str__(self) -> str:
        time = f"{self.seconds:.1f} s ({self.processor_seconds:.1f} s of processor)"
        return f"{self.instances} instances in {time} and {self.mebibytes:.0f} MiB"


def is_linear(agendum: Agendum, source: Source, number: int, copies: int) -> bool:
    """Imports many copies of one scenario's instances, and then ten times as many."""
    small, large = (_cost(agendum, source, number, count) for count in (copies, copies * FACTOR))
    print(f"{source.name}: {small}; {large}", flush=True)
    return (
        large.instances == small.instances * FACTOR > 0
        and large.seconds <= small.seconds * FACTOR * MAX_SLOWDOWN
        and large.mebibytes <= small.mebibytes * MAX_MEMORY_GROWTH
    )


def _cost(agendum: Agendum, source: Source, number: int, copies: int) -> Cost:
    with source.holding(number), tempfile.TemporaryDirectory() as folder:
        _multiply(source, copies)
        usage = Path(folder, "usage")
        timed: list[str | Path] = ["/usr/bin/time", "--format=%e %U %S %M", f"--output={usage}"]
        command = timed + agendum.importing(source, Path(folder, "imported.db"))
        report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        seconds, user, system, kibibytes = map(float, usage.read_text().split())
    return Cost(report["running"]["imported"], seconds, user + system, kibibytes / 1024)


def _multiply(source: Source, copies: int) -> None:
    """Each copy of a row has the copy's number appended to its id, and to those that it refers to."""
    rows = {
        table: f"{table} where DEPLOYMENT_ID_ is null" if table == "ACT_GE_BYTEARRAY" else table
        for table in source.tables
        if not table.startswith(SHARED_TABLES) and source.sql(f"select 1 from {table}")
    }
    ids = [id for selected in rows.values() for (id,) in source.sql(f"select ID_ from {selected}")]
    among = ", ".join(f"'{id}'" for id in ids)
    source.sql("create temporary table copies (suffix char(7))")
    source.sql("insert into copies values " + ", ".join(f"('{n:07}')" for n in range(1, copies)))
    for table, selected in rows.items():
        values = ", ".join(
            f"case when {column} in ({among}) then concat({column}, suffix) else {column} end"
            if column.endswith(REFERENCES)
            else column
            for column in source.tables[table]
        )
        source.sql(f"insert into {table} select {values} from copies, {selected}")
        source.sql(f"{source.server.analyse} {table}")
    source.sql("drop table copies")
