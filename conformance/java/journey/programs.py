"""The application and the server, as running programs."""

import os
import re
import secrets
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from .engines import Engine


class Database:
    """A new database on the PostgreSQL server."""

    def __init__(self, server: str, name: str) -> None:
        name = f"{name}_{secrets.token_hex(4)}"
        subprocess.run(["psql", "-Xq", "-c", f"create database {name}", server], check=True)
        parts = urlsplit(server)
        self.url = parts._replace(path=name).geturl()
        self.settings = {
            "spring.datasource.url": f"jdbc:postgresql://{parts.hostname}:{parts.port}/{name}",
            "spring.datasource.username": parts.username or "",
            "spring.datasource.password": parts.password or "",
        }

    def copy_ledger(self, source: "Database") -> None:
        """The application's own table, which no import touches."""
        dump = subprocess.check_output(["pg_dump", "--table", "ledger", source.url])
        subprocess.run(["psql", "-Xq", "-o", os.devnull, self.url], input=dump, check=True)


class Server:
    """`agendum serve` on a file."""

    def __init__(self, program: Path, file: Path) -> None:
        self.command = [str(program), "--db", str(file), "serve", "--listen"]
        self.password = secrets.token_urlsafe()
        self.log = file.with_suffix(".log")
        self.start("127.0.0.1:0")

    def start(self, address: str) -> None:
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, address],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=os.environ | {"AGENDUM_ADMIN_PASSWORD": self.password},
            )
        assert self.process.stdout
        found = re.search(r"http://(\S+)", self.process.stdout.readline())
        if not found:
            raise RuntimeError(f"the server did not start: {self.log.read_text()}")
        self.address = found[1]

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def restart(self) -> None:
        self.kill()
        self.start(self.address)

    @property
    def settings(self) -> dict[str, str]:
        url = f"http://{self.address}"
        return {"agendum.url": url, "agendum.username": "admin", "agendum.password": self.password}


class Application:
    """The office application, which tells the chapters that it is asked for."""

    def __init__(self, process: "subprocess.Popen[str]", log: Path) -> None:
        self.process = process
        self.log = log
        self.listen()

    def tell(self, chapter: str) -> list[str]:
        assert self.process.stdin
        print(chapter, file=self.process.stdin, flush=True)
        return self.listen()

    def listen(self) -> list[str]:
        assert self.process.stdout
        told: list[str] = []
        with self.log.open("a") as log:
            for line in self.process.stdout:
                log.write(line)
                if line == "|.\n":
                    return told
                if line.startswith("| "):
                    told.append(line[2:].rstrip())
        raise RuntimeError(f"the application has stopped; see {self.log}")


@contextmanager
def running(
    engine: Engine, class_path: str, settings: dict[str, str], log: Path
) -> Iterator[Application]:
    java = f"{os.environ['JAVA_8_HOME']}/bin/java" if engine.is_on_java_8 else "java"
    options = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Duser.timezone=UTC"]
    options += ["-Dfile.encoding=UTF-8", "-cp", class_path]
    arguments = [f"--{name}={value}" for name, value in (engine.settings | settings).items()]
    log.unlink(missing_ok=True)
    with subprocess.Popen(
        [java, *options, "office.Application", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        try:
            yield Application(process, log)
        finally:
            process.kill()


@contextmanager
def serving(program: Path, file: Path) -> Iterator[Server]:
    server = Server(program, file)
    try:
        yield server
    finally:
        server.kill()
