"""A page of each list in `models/lists.txt`, over HTTP, at full size and at a tenth of it."""

from contextlib import ExitStack
from typing import Any

from . import fill, web
from .plan import MODELS, Findings, Plan, RunError, expect
from .web import API, Server

FETCH = {"worker": "bench", "topics": ["billing"], "limit": 1, "lease_seconds": 1}
DEEPEST = 10_000

# A time is the best of this many requests, or of as many as fit the budget.
REQUESTS = 15
BUDGET_MS = 200


def measure(plan: Plan) -> Findings:
    lines = (MODELS / "lists.txt").read_text().splitlines()
    rows = [line for line in lines if line and not line.startswith("#") and plan.only in line]
    for engine in plan.ours:
        with fill.databases(engine, fill.kept(plan, engine)) as databases, ExitStack() as stack:
            servers = {}
            for size, database in databases.items():
                server = stack.enter_context(web.agendum(plan, database, "--no-auth"))
                servers[size] = server, survey(plan, server, size)
            for row in rows:
                times = {f"{size}_ms": _time(plan, *servers[size], row) for size in servers}
                yield "lists", engine, row, times


def survey(plan: Plan, server: Server, size: str) -> dict[str, object]:
    """Check that the database is what it should be, and find what the lists ask about."""
    thousands = fill.seed_thousands(plan) * fill.copies(plan, size)
    for query, expected in (
        ("instances?state=ended", 1000),
        ("instances?state=open", 100),
        ("tasks?assignee=cashier", 10),
        ("tasks?candidate_group=finance", 10),
    ):
        expect(query, server.call(f"{API}/{query}&total=true")["total"], expected * thousands)

    def newest(query: str) -> Any:
        return server.call(f"{API}/instances?descending=true&limit=1&{query}")["items"][0]

    approval, claim = newest("process=approval"), newest("process=claim&state=ended")
    [folded] = server.call(f"{API}/instances/{claim['id']}/history")["instances"]
    for field in ("business_key", "started", "ended"):
        expect(f"`{field}` in the journal of a copy", folded[field], claim[field])
    [task] = server.call(f"{API}/tasks?process=claim&node=review&limit=1")["items"]
    return {
        "manager": task["assignee"],
        "employee": server.call(f"{API}/instances/{task['instance']}")["starter"],
        "open": approval["id"],
        "definition": approval["definition"],
        "key": approval["business_key"],
        "invoice": claim["business_key"],
        "offset": 10 if plan.quick else 5000,
    }


def _time(plan: Plan, server: Server, names: dict[str, object], row: str) -> float:
    words = row.format(**names).split()
    user = None if row.startswith("/") else words.pop(0)
    path, body = words[0], FETCH if words[0].endswith("fetch") else None
    # The other server may have kept this one's connection idle for too long.
    server.connection.close()
    if "deep" in words:
        path += "&" if "?" in path else "?"
        depth = min(server.call(f"{path}limit=1&total=true", user=user)["total"] // 2, DEEPEST)
        path += "after=" + server.call(f"{path}limit={depth}", user=user)["next"]
    if _has_matches(server.call(path, body, user)) == ("empty" in words):
        raise RunError(f"{path} has {'' if 'empty' in words else 'no '}matches for {user}")
    times = [server.last_ms]
    while not plan.quick and len(times) < REQUESTS and sum(times[1:]) < BUDGET_MS:
        server.call(path, body, user)
        times.append(server.last_ms)
    return min(times)


def _has_matches(reply: Any) -> bool:
    if isinstance(reply, dict):
        reply = next(
            reply[field] for field in ("items", "data", "count", "running") if field in reply
        )
    return bool(reply)
