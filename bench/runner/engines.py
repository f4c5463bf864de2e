"""Builds and runs each engine's driver."""

import json
import os
import subprocess
import sys
from collections.abc import Generator, Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from . import postgres
from .plan import BENCH, MODELS, POSTGRES, SQLITE, Measurement, Plan, SetupError

JAVA_VERSION = 25
JVM_OPTIONS = ["-Xms2g", "-Xmx2g", "-XX:+UseParallelGC"]
PEERS_PROJECT = BENCH / "peers"


def measure(engine: str, plan: Plan, disk: Path) -> Generator[Measurement, None, None]:
    """Measure one engine, keeping its database under `disk`."""
    if engine == SQLITE:
        yield from _agendum(plan, disk, [])
    elif engine == POSTGRES:
        with scratch(disk) as folder, postgres.server(Path(folder)) as url:
            yield from _agendum(plan, disk, ["--postgres", f"postgres:{url}"])
    else:
        yield from _peer(engine, plan, disk)


def _agendum(plan: Plan, disk: Path, database: list[str]) -> Iterator[Measurement]:
    driver = [str(programs() / "agendum-bench"), *database]
    for shape in plan.shapes:
        for callers in plan.callers(SQLITE, shape):
            load = ["--shape", shape, "--callers", str(callers), "--seconds", f"{plan.seconds:g}"]
            with scratch(disk) as folder:
                yield from _drive([*driver, *load, "--dir", folder])


def _peer(engine: str, plan: Plan, disk: Path) -> Iterator[Measurement]:
    package(PEERS_PROJECT)
    jvm = java(PEERS_PROJECT / engine, JVM_OPTIONS)
    with scratch(disk) as folder, postgres.server(Path(folder)) as url:
        request = {
            "engine": engine,
            "jdbcUrl": f"jdbc:postgresql:{url}",
            "models": str(MODELS),
            "callers": {shape: plan.callers(engine, shape) for shape in plan.shapes},
            "warmSeconds": plan.warm_seconds,
            "seconds": plan.seconds,
        }
        yield from _drive([*jvm, f"agendum.bench.{engine.title()}"], json.dumps(request))


def _drive(command: list[str], request: str = "") -> Iterator[Measurement]:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=BENCH.parent, stdin=pipe, stdout=pipe, text=True) as driver:
        assert driver.stdin and driver.stdout
        try:
            with driver.stdin:
                driver.stdin.write(request)
            for line in driver.stdout:
                yield Measurement(**json.loads(line))
            if status := driver.wait():
                raise subprocess.CalledProcessError(status, command)
        finally:
            driver.kill()


def scratch(disk: Path) -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="agendum-bench-", dir=disk)


def java(project: Path, options: list[str]) -> list[str]:
    """The command for a packaged Maven project, less its main class."""
    target = project / "target"
    classpath = os.pathsep.join([str(target / "classes"), (target / "classpath").read_text()])
    return [str(_jdk() / "bin" / "java"), *options, "-cp", classpath]


@cache
def programs() -> Path:
    """Build the driver and the server, and return their folder."""
    build = ["cargo", "build", "--release", "--locked", "-q", "--workspace", "--bins"]
    subprocess.run(build, cwd=BENCH.parent, check=True)
    return Path(os.environ.get("CARGO_TARGET_DIR", BENCH.parent / "target")).resolve() / "release"


@cache
def package(project: Path) -> None:
    environment = os.environ | {"JAVA_HOME": str(_jdk())}
    maven = ["mvn", "--batch-mode", "--quiet", "package"]
    subprocess.run(maven, cwd=project, env=environment, stdout=sys.stderr, check=True)


def _jdk() -> Path:
    homes = sorted(Path("/usr/lib/jvm").glob("*"))
    if chosen := os.environ.get("JAVA_HOME"):
        homes.insert(0, Path(chosen))
    for home in homes:
        if (home / "bin" / "javac").exists() and _has_java_version(home):
            return home
    raise SetupError(f"no JDK {JAVA_VERSION} in JAVA_HOME or under /usr/lib/jvm")


def _has_java_version(home: Path) -> bool:
    release = home / "release"
    return release.exists() and f'JAVA_VERSION="{JAVA_VERSION}' in release.read_text()
