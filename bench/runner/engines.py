"""Builds and runs each engine's programs."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from . import postgres
from .plan import POSTGRES, ROOT, Plan, RunError

JAVA_VERSION = 25
JVM_OPTIONS = ["-Xms2g", "-Xmx2g", "-XX:+UseParallelGC"]


def build(quick: bool) -> Path:
    """Build the driver and the server, and return their folder."""
    # With all targets a debug build shares its work with `cargo test`.
    profile = ["--all-targets"] if quick else ["--release", "--bins"]
    subprocess.run(
        ["cargo", "build", "--locked", "-q", "--workspace", *profile], cwd=ROOT, check=True
    )
    target = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
    return target / ("debug" if quick else "release")


def drive(plan: Plan, *arguments: object) -> Iterator[dict[str, Any]]:
    """The lines of Agendum's driver."""
    return lines([str(plan.programs / "agendum-bench"), *map(str, arguments)])


def lines(command: list[str], request: str = "") -> Iterator[dict[str, Any]]:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True) as driver:
        assert driver.stdin and driver.stdout
        try:
            with driver.stdin:
                driver.stdin.write(request)
            yield from map(json.loads, driver.stdout)
            if status := driver.wait():
                raise subprocess.CalledProcessError(status, command)
        finally:
            driver.kill()


def throughput(line: dict[str, Any]) -> dict[str, float]:
    rate = line["instances"] / line["seconds"]
    return {"rate": rate, "p99_ms": line["p99_ms"], **(line.get("cost") or {})}


def command_line(plan: Plan, *arguments: object) -> Any:
    """What the `agendum` binary answers."""
    command = [str(plan.programs / "agendum"), "--json", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RunError(f"`agendum {arguments[0]}` failed: {done.stdout}{done.stderr}")
    return json.loads(done.stdout)


@contextmanager
def database(plan: Plan, engine: str, **settings: str) -> Iterator[str]:
    """The path or URL of a new database for Agendum. The settings are PostgreSQL's."""
    with plan.scratch() as folder:
        if engine == POSTGRES:
            with postgres.server(Path(folder), **settings) as url:
                yield url
        else:
            yield f"{folder}/agendum.db"


def java(project: Path, options: list[str]) -> list[str]:
    """The command for a packaged Maven project, less its main class."""
    target = project / "target"
    classpath = os.pathsep.join([str(target / "classes"), (target / "classpath").read_text()])
    return [str(_jdk() / "bin" / "java"), *options, "-cp", classpath]


@cache
def package(project: Path, *options: str) -> None:
    environment = os.environ | {"JAVA_HOME": str(_jdk())}
    maven = ["mvn", "--batch-mode", "--quiet", *options, "package"]
    subprocess.run(maven, cwd=project, env=environment, stdout=sys.stderr, check=True)


def _jdk() -> Path:
    homes = sorted(Path("/usr/lib/jvm").glob("*"))
    if chosen := os.environ.get("JAVA_HOME"):
        homes.insert(0, Path(chosen))
    for home in homes:
        if (home / "bin" / "javac").exists() and _has_java_version(home):
            return home
    raise RunError(f"no JDK {JAVA_VERSION} in JAVA_HOME or under /usr/lib/jvm")


def _has_java_version(home: Path) -> bool:
    release = home / "release"
    return release.exists() and f'JAVA_VERSION="{JAVA_VERSION}' in release.read_text()
