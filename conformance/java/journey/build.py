"""Compiles the one application against an engine's interfaces."""

import shutil
import subprocess
from pathlib import Path

from .engines import Engine

HERE = Path(__file__).parent.parent
LIBRARY = HERE.parent.parent / "java"

# Where the others keep what Flowable has in these packages. The first that fits counts.
PACKAGES = {
    "org.flowable.task.api.history": ".history",
    "org.flowable.task.api": ".task",
    "org.flowable.task.service": "",
    "org.flowable.idm.api": ".identity",
    "org.flowable.common.engine.api": "",
    "org.flowable.engine": "",
}


def maven(project: Path, *arguments: str) -> None:
    subprocess.run(["mvn", "--batch-mode", "--quiet", "--file", project, *arguments], check=True)


def library() -> str:
    """The class path that the starter adds to an application."""
    listing = "dependency:build-classpath -DincludeScope=runtime -Dmdep.outputFile=target/classpath"
    maven(LIBRARY, "package", "-DskipTests", *listing.split())
    built = LIBRARY / "spring-boot-starter/target"
    return f"{built / 'classes'}:{(built / 'classpath').read_text()}"


def application(engine: Engine, added: str) -> tuple[Path, str]:
    """Gives the folder of its sources and process files, and its class path without the starter."""
    target = HERE / "target" / engine.name
    sources, classes, jars = target / "sources", target / "classes", target / "classpath"
    if not jars.exists() or jars.stat().st_mtime < (HERE / "pom.xml").stat().st_mtime:
        properties = [f"-D{name}={value}" for name, value in engine.maven.items()]
        maven(HERE, "dependency:build-classpath", f"-Dmdep.outputFile={jars}", *properties)
    for folder in sources, classes:
        shutil.rmtree(folder, ignore_errors=True)
    for folder in HERE / "office", HERE / "resources", HERE / "vendors" / engine.vendor:
        shutil.copytree(folder, sources, dirs_exist_ok=True)
    for file in sources.rglob("*.*"):
        file.write_text(substituted(file.read_text(), engine))
    shutil.copytree(sources, classes, ignore=shutil.ignore_patterns("*.java"))
    options = ["--release", "8" if engine.is_on_java_8 else "17", "-encoding", "UTF-8", "-nowarn"]
    options += ["-proc:none", "-d", str(classes), "-cp", f"{jars.read_text()}:{added}"]
    subprocess.run(["javac", *options, *sources.rglob("*.java")], check=True)
    return sources, f"{classes}:{jars.read_text()}"


def substituted(text: str, engine: Engine) -> str:
    for package, below in PACKAGES.items() if engine.package else ():
        text = text.replace(f"{package}.", f"{engine.package}{below}.")
    return text.replace("http://flowable.org/bpmn", engine.namespace)
