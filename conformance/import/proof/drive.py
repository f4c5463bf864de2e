"""The first half of each scenario, on the real engine."""

import json
import subprocess
from pathlib import Path

from .cases import Case, Json
from .source import Source
from .stubs import stubbed

DRIVER = Path(__file__).resolve().parents[1] / "driver"
JAVA = ["java", "-Duser.timezone=UTC", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]


def drive(source: Source, cases: list[Case], log: Path) -> list[Case]:
    """Those that the engine took halfway. Their rows are put aside under their place in that list."""
    source.server.create_database(source.engine)
    command = [*JAVA, "-cp", _class_path(source.engine), "groovy.ui.GroovyMain", "Driver.groovy"]
    pipe = subprocess.PIPE
    driven: list[Case] = []
    with (
        log.open("w") as errors,
        subprocess.Popen(
            command, cwd=DRIVER, stdin=pipe, stdout=pipe, stderr=errors, text=True
        ) as driver,
    ):

        def ask(request: Json) -> Json:
            assert driver.stdin and driver.stdout
            print(json.dumps(request), file=driver.stdin, flush=True)
            if line := driver.stdout.readline():
                return dict(json.loads(line))
            raise RuntimeError(f"the driver of {source.name} stopped:\n{log.read_text()[-4000:]}")

        ask({"engine": source.engine, "database": source.server.for_engine(source.engine)})
        source.prepare()
        for case in cases:
            reply = ask(_request(case))
            if "error" in reply:
                print(f"{source.name}: not driven: {case.name}: {reply['error'][:300]}", flush=True)
            else:
                case.clock, case.variables = reply["clock"], reply["variables"]
                _restore_files(source, case)
                source.put_aside(len(driven))
                driven.append(case)
            source.empty()
    return driven


def _class_path(engine: str) -> str:
    file = DRIVER / "target" / f"{engine}.classpath"
    if not file.exists() or file.stat().st_mtime < (DRIVER / "pom.xml").stat().st_mtime:
        goal = ["dependency:build-classpath", f"-Dmdep.outputFile={file}"]
        subprocess.run(["mvn", "-q", "-B", f"-P{engine}", *goal], cwd=DRIVER, check=True)
    return f"{file.read_text()}:{DRIVER}"


def _request(case: Case) -> Json:
    names: list[str] = []
    files = {Path(file).name: stubbed(file, names) for file in case.files}
    handlers = case.scenario["handlers"]
    steps = case.scenario["steps"][: case.cut]
    return {
        "files": files,
        "behaviours": [{} if handlers == "stub" else handlers.get(name, {}) for name in names],
        "clock": case.scenario["clock"],
        "steps": steps,
        "variables": _variable_names(steps),
    }


def _variable_names(steps: list[Json]) -> list[str]:
    """Those that the recording speaks of, which leaves out the engine's own counters."""
    if steps[-1]["expect"].get("ended") is not False:
        return []
    holders = [holder for step in steps for holder in (step, step["expect"])]
    return [name for it in holders for key in ("variables", "set") for name in it.get(key, {})]


def _restore_files(source: Source, case: Case) -> None:
    """The engine ran stubs, but an application's database names its classes."""
    for file in map(Path, case.files):
        statement = "update ACT_GE_BYTEARRAY set BYTES_ = %s where NAME_ = %s"
        source.sql(statement, file.read_bytes(), file.name)
