"""An engine's database, which holds one scenario at a time.

Scenarios share process keys and signal names, and a database each would be slow to create.
So the rows of each are put aside under its number, and brought back unchanged to be imported.
"""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from .servers import Server

SCENARIO_TABLES = ("ACT_RU_", "ACT_HI_", "ACT_RE_", "ACT_GE_BYTEARRAY")


class Source:
    def __init__(self, server: Server, engine: str) -> None:
        self.server, self.engine = server, engine
        self.name = f"{engine}-{server.name}"
        self.kept = f"{engine}_kept"
        self.url = server.reader_url(engine)

    @cached_property
    def _cursor(self) -> Any:
        cursor = self.server.connect(self.engine).cursor()
        cursor.execute(self.server.without_foreign_keys)
        return cursor

    def sql(self, statement: str, *values: object) -> list[tuple[Any, ...]]:
        self._cursor.execute(statement, values or None)
        return list(self._cursor.fetchall()) if self._cursor.description else []

    @cached_property
    def tables(self) -> dict[str, list[str]]:
        """The columns of each table that scenarios fill."""
        tables: dict[str, list[str]] = {}
        for table, column in self.sql(
            "select upper(table_name), upper(column_name) from information_schema.columns"
            " where table_schema in ('public', %s) order by table_name, ordinal_position",
            self.engine,
        ):
            if table.startswith(SCENARIO_TABLES):
                tables.setdefault(table, []).append(column)
        return tables

    def prepare(self) -> None:
        for table in self.tables:
            self.sql(f"create table {self.kept}.{table} as select 0 scenario, t.* from {table} t")
            self.sql(f"create index {table}_scenario on {self.kept}.{table} (scenario)")

    def put_aside(self, number: int) -> None:
        for table in self.tables:
            self.sql(f"insert into {self.kept}.{table} select {number}, t.* from {table} t")

    def empty(self) -> None:
        for table in self.tables:
            self.sql(f"delete from {table}")

    @contextmanager
    def holding(self, number: int) -> Iterator[None]:
        """Brings a scenario back, and keeps other runs on the same folder waiting meanwhile."""
        with (self.server.home / f"{self.engine}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.empty()
            for table, columns in self.tables.items():
                rows = f"{self.kept}.{table} where scenario = {number}"
                self.sql(f"insert into {table} select {', '.join(columns)} from {rows}")
            yield
