"""PostgreSQL and MariaDB from Debian's packages, each with its files in a folder of its own."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

import psycopg
import pymysql

HOST = "127.0.0.1"
OWNER = "engine"
READER = "reader"
"""The user that imports. It may do nothing but select."""


class Server(ABC):
    name: ClassVar[str]
    account: ClassVar[str]
    """Neither runs as root, so root borrows the package's account."""
    scheme: ClassVar[str]
    jdbc: ClassVar[tuple[str, str]]
    without_foreign_keys: ClassVar[str]
    analyse: ClassVar[str]
    stop_signal: ClassVar[signal.Signals]
    """One that does not wait for clients to leave."""

    def __init__(self, work: Path) -> None:
        self.home = work / self.name
        self.user = self.account if os.geteuid() == 0 else None

    @contextmanager
    def running(self) -> Iterator[None]:
        """Starts the server, unless another run on the same folder has."""
        if not self.home.exists():
            self.home.mkdir()
            (self.home / "password").write_text(secrets.token_hex())
            if self.user:
                shutil.chown(self.home, self.user)
            self._create()
        if (self.home / "port").exists():
            yield
            return
        with socket.socket() as probe:
            probe.bind((HOST, 0))
            (self.home / "port").write_text(str(probe.getsockname()[1]))
        with (self.home / "log").open("w") as log:
            process = subprocess.Popen(self._command(), cwd=self.home, user=self.user, stderr=log)
        try:
            self._await(process)
            yield
        finally:
            (self.home / "port").unlink()
            process.send_signal(self.stop_signal)
            process.wait()

    @property
    def port(self) -> int:
        return int((self.home / "port").read_text())

    @property
    def password(self) -> str:
        return (self.home / "password").read_text()

    def reader_url(self, database: str) -> str:
        return f"{self.scheme}://{READER}:{self.password}@{HOST}:{self.port}/{database}"

    def for_engine(self, database: str) -> dict[str, str]:
        protocol, driver = self.jdbc
        url = f"jdbc:{protocol}://{HOST}:{self.port}/{database}"
        login = {"user": OWNER, "password": self.password}
        return {"type": self.scheme, "driver": driver, "url": url, **login}

    def _await(self, process: subprocess.Popen[bytes]) -> None:
        while process.poll() is None:
            try:
                self.connect(self.scheme).close()
                return
            except (psycopg.OperationalError, pymysql.OperationalError):
                time.sleep(0.2)
        raise RuntimeError(f"{self.name} did not start:\n{(self.home / 'log').read_text()}")

    def _run(self, *command: str | Path, script: str = "") -> None:
        subprocess.run(
            command,
            input=script.encode(),
            cwd=self.home,
            user=self.user,
            stdout=subprocess.DEVNULL,
            check=True,
        )

    @abstractmethod
    def connect(self, database: str) -> Any:
        """A connection as the owner, which commits each statement."""

    @abstractmethod
    def create_database(self, name: str) -> None:
        """Makes it anew, with a schema `NAME_kept` beside the engine's own."""

    @abstractmethod
    def _create(self) -> None: ...

    @abstractmethod
    def _command(self) -> list[str]: ...


class Postgres(Server):
    name = account = scheme = "postgres"
    jdbc = ("postgresql", "org.postgresql.Driver")
    without_foreign_keys = "set session_replication_role = replica"
    analyse = "analyze"
    stop_signal = signal.SIGINT

    def connect(self, database: str) -> Any:
        login = f"user={OWNER} password={self.password} dbname={database}"
        return psycopg.connect(f"host={HOST} port={self.port} {login}", autocommit=True)

    def create_database(self, name: str) -> None:
        with self.connect("postgres") as connection:
            connection.execute(f"drop database if exists {name}")
            connection.execute(f"create database {name}")
        with self.connect(name) as connection:
            connection.execute(f"create schema {name}_kept")
            connection.execute(
                f"alter default privileges in schema public grant select on tables to {READER}"
            )

    def _create(self) -> None:
        login = [f"--username={OWNER}", "--pwfile=password", "--auth=scram-sha-256"]
        self._run(self._program("initdb"), *login, "--encoding=UTF8", "--locale=C", "-N", "data")
        script = f"create user {READER} password '{self.password}'\n"
        self._run(self._program("postgres"), "--single", "-D", "data", "postgres", script=script)

    def _command(self) -> list[str]:
        address = ["-h", HOST, "-p", str(self.port), "-k", ""]
        return [self._program("postgres"), "-D", "data", *address, "--fsync=off"]

    @staticmethod
    def _program(name: str) -> str:
        return str(max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}")))


class MariaDb(Server):
    name = "mariadb"
    account = scheme = "mysql"
    jdbc = ("mariadb", "org.mariadb.jdbc.Driver")
    without_foreign_keys = "set foreign_key_checks = 0"
    analyse = "analyze table"
    stop_signal = signal.SIGTERM

    def connect(self, database: str) -> Any:
        return pymysql.connect(
            host=HOST,
            port=self.port,
            user=OWNER,
            password=self.password,
            database=database,
            autocommit=True,
        )

    def create_database(self, name: str) -> None:
        with self.connect("mysql") as connection:
            for schema in (name, f"{name}_kept"):
                connection.query(f"drop database if exists {schema}")
                connection.query(f"create database {schema} character set utf8 collate utf8_bin")
            connection.query(f"grant select on {name}.* to {READER}@'{HOST}'")

    def _create(self) -> None:
        self._run("mariadb-install-db", *self._options(), "--skip-test-db")
        (self.home / "users.sql").write_text(
            f"grant all on *.* to {OWNER}@'{HOST}' identified by '{self.password}'"
            " with grant option;\n"
            f"create user if not exists {READER}@'{HOST}' identified by '{self.password}';\n"
        )

    def _command(self) -> list[str]:
        return [
            "/usr/sbin/mariadbd",
            *self._options(),
            f"--bind-address={HOST}",
            f"--port={self.port}",
            f"--socket={self.home}/socket",
            f"--init-file={self.home}/users.sql",
            "--default-time-zone=+00:00",
            "--transaction-isolation=READ-COMMITTED",
            "--innodb-flush-log-at-trx-commit=0",
        ]

    def _options(self) -> list[str]:
        return ["--no-defaults", f"--datadir={self.home}/data", "--skip-name-resolve"]


SERVERS = {server.name: server for server in (Postgres, MariaDb)}
