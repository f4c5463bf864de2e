"""Large databases, made of copies of a seed that the engine has run, and kept between runs.

Each copy has families, positions and business keys of its own, and lies 50 days after the last,
in its rows and its journal alike. The people stay the same, so their lists grow with the database.
"""

import hashlib
import shutil
import sqlite3
import sys
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from . import engines, postgres
from .plan import BENCH, MODELS, POSTGRES, ROOT, SQLITE, Findings, Plan

SIZES = ["tenth", "full"]

# As the driver writes them: the upper half of every time, and the beginning of each unique text.
EPOCH = 300
MARK = "c{:03}x"

POSITIONS = {"position", "previous", "head"}
TIMES = {"started", "ended", "created", "claimed", "due", "ready", "changed", "sent", "read"}
TEXTS = {"business_key", "text"}
ENCODED = {"entry", "state"}
CHECKSUM_BYTES = 4

# A fill that is cut short is made again, so it need not be durable.
LOADING = {"fsync": "off", "wal_level": "minimal", "max_wal_senders": "0", "max_wal_size": "256MB"}


def measure(plan: Plan) -> Findings:
    for engine in plan.ours:
        folder = kept(plan, engine)
        size = sum(file.stat().st_size for file in folder.rglob("*"))
        yield "fill", engine, "kept", {"gigabytes": size / 1e9}


def copies(plan: Plan, size: str) -> int:
    return ([1, 2] if plan.quick else [10, 100])[SIZES.index(size)]


def seed_thousands(plan: Plan) -> int:
    return 1 if plan.quick else 10


def kept(plan: Plan, engine: str) -> Path:
    """The folder that has both sizes, which is filled unless it fits today's schema and seed."""
    back_end = "postgres" if engine == POSTGRES else "sqlite"
    folder = plan.kept / f"{back_end}-{_seed(plan).stem}"
    if not (folder / "complete").exists():
        print(f"  filling {folder}", file=sys.stderr)
        for stale in plan.kept.glob(f"{back_end}-*"):
            shutil.rmtree(stale)
        folder.mkdir()
        (_fill_postgres if engine == POSTGRES else _fill_sqlite)(plan, folder)
        (folder / "complete").touch()
    return folder


@contextmanager
def databases(engine: str, folder: Path, **settings: str) -> Iterator[dict[str, str]]:
    """The path or URL of each size."""
    if engine == POSTGRES:
        with postgres.server(folder, **settings) as url:
            yield {size: f"{url}&schema=at_{size}" for size in SIZES}
    else:
        yield {size: f"{folder}/{size}.db" for size in SIZES}


def _seed(plan: Plan) -> Path:
    sources = [*ROOT.glob("crates/*/migrations/*"), *MODELS.glob("office/*")]
    sources += [BENCH / "driver" / "src" / "office.rs"]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources)))
    seed = plan.kept / f"{digest.hexdigest()[:12]}.seed"
    if not seed.exists():
        plan.kept.mkdir(parents=True, exist_ok=True)
        for stale in plan.kept.glob("*.seed"):
            stale.unlink()
        with plan.scratch() as folder:
            new = f"{folder}/seed.db"
            list(engines.drive(plan, "--seed", new, "--thousands", seed_thousands(plan)))
            shutil.move(new, seed)
    return seed


def _fill_sqlite(plan: Plan, folder: Path) -> None:
    seed = _seed(plan)
    for size in SIZES:
        shutil.copy(seed, folder / f"{size}.db")
        with closing(sqlite3.connect(folder / f"{size}.db")) as connection:
            connection.create_function("for_copy", 2, _for_copy)
            connection.executescript(
                f"""PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000;
                {_multiply(seed, copies(plan, size))} PRAGMA journal_mode = WAL"""
            )


def _fill_postgres(plan: Plan, folder: Path) -> None:
    files = kept(plan, SQLITE)
    with postgres.server(folder, **LOADING) as url:
        for size in SIZES:
            engines.command_line(plan, "copy", files / f"{size}.db", f"{url}&schema=at_{size}")
        postgres.execute(url, "VACUUM (FREEZE, ANALYZE)")


def _for_copy(encoded: bytes, copy: int) -> bytes:
    body = encoded[:-CHECKSUM_BYTES]
    for old, new in zip(_signs(0), _signs(copy), strict=True):
        body = body.replace(old, new)
    return body + zlib.crc32(body).to_bytes(CHECKSUM_BYTES)


@cache
def _signs(copy: int) -> tuple[bytes, bytes]:
    """How a copy's times and unique texts begin. In CBOR, 1b begins an integer of eight bytes."""
    return b"\x1b" + (EPOCH + copy).to_bytes(4), MARK.format(copy).encode()


def _multiply(seed: Path, count: int) -> str:
    """The statements that turn a seed into this many copies of it."""
    with closing(sqlite3.connect(seed)) as connection:
        tables: dict[str, list[str]] = {}
        for table, column in connection.execute(
            """SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
            WHERE t.type = 'table' ORDER BY t.name, c.cid"""
        ):
            tables.setdefault(table, []).append(column)
        [(families, positions)] = connection.execute(
            "SELECT last_family, (SELECT max(position) FROM journal) FROM counters"
        )

    def value(column: str, copy: int) -> str:
        if column == "family" or column in POSITIONS:
            return f"{column} + {copy * (families if column == 'family' else positions)}"
        if column in TIMES:
            return f"{column} + CASE {column} >> 32 WHEN {EPOCH} THEN {copy << 32} ELSE 0 END"
        if column in TEXTS:
            return f"replace({column}, '{MARK.format(0)}', '{MARK.format(copy)}')"
        return f"for_copy({column}, {copy})" if column in ENCODED else column

    statements = [
        f"""INSERT INTO {table} ({", ".join(columns)})
        SELECT {", ".join(value(column, copy) for column in columns)} FROM {table}
        WHERE {f"position <= {positions}" if table == "journal" else f"family <= {families}"};"""
        for table, columns in tables.items()
        if "family" in columns
        for copy in range(1, count)
    ]
    return "\n".join([*statements, f"UPDATE counters SET last_family = {families * count};"])
