"""How long each feature takes for one caller, through the library, the command line and each API."""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from . import engines, web
from .plan import MODELS, SQLITE, Findings, Plan, expect
from .web import API, CAMUNDA, FLOWABLE

FILES = [
    MODELS / "approval.bpmn",
    MODELS / "office" / "order.bpmn",
    MODELS / "growth" / "signal.bpmn",
]
REPEATS = 20

# Takes the feature's name, and then a command's arguments or a request's path, body and user.
Timed = Callable[..., Any]


def measure(plan: Plan) -> Findings:
    options = ["--quick"] * plan.quick + (["--corpus", str(plan.corpus)] if plan.corpus else [])
    for engine in plan.ours:
        with engines.database(plan, engine) as database:
            for line in engines.drive(plan, "--features", database, *options):
                yield "features", engine, f"Library: {line.pop('row')}", line
    if SQLITE in plan.engines:
        with engines.database(plan, SQLITE) as database:
            for row, times in _from_outside(plan, database).items():
                figures = {"median_ms": statistics.median(times), "worst_ms": max(times)}
                yield "features", SQLITE, row, figures


def _from_outside(plan: Plan, database: str) -> dict[str, list[float]]:
    times, repeats = defaultdict[str, list[float]](list), range(1 if plan.quick else REPEATS)

    def command(feature: str, *arguments: object) -> Any:
        began = time.perf_counter()
        reply = engines.command_line(plan, *arguments, "--db", database)
        times[f"Command line: {feature}"].append((time.perf_counter() - began) * 1e3)
        return reply

    def requests(interface: str, base: str) -> Timed:
        def request(feature: str, path: str, body: object = None, user: str | None = None) -> Any:
            reply = server.call(base + path, body, user)
            times[f"{interface}: {feature}"].append(server.last_ms)
            return reply

        return request

    for _ in repeats:
        _command_line(command, Path(database).parent)
    with web.agendum(plan, database) as server:
        for _ in repeats:
            _api(requests("API", API))
            _flowable(requests("Flowable", FLOWABLE))
            _camunda(requests("Camunda", CAMUNDA))
        expect("open instances", server.call(f"{API}/instances")["items"], [])
    return times


def _command_line(run: Timed, folder: Path) -> None:
    run("Check", "check", FILES[0])
    run("Draw", "draw", FILES[0], "-o", folder / "drawing.svg")
    run("Deploy", "deploy", *FILES)
    instance = run("Start", "start", "approval", "--var", "approved=true")["instance"]
    [task] = run("List to-do", "todo", "--as", "manager")
    [task] = run("Approve", "approve", task["id"], "--as", "manager")["tasks"]
    run("Complete", "complete", task["id"])
    run("Show an instance", "show", instance)
    run("Cancel", "cancel", instance)
    run("Erase", "erase", instance)
    run("Start", "start", "signal")
    run("Signal", "signal", "go")


def _api(call: Timed) -> None:
    """With the requests that the console makes to show one request."""
    start = {"process": "approval", "variables": {"approved": True}}
    instance = call("Start", "/instances", start)["instance"]
    for user in ("manager", "auditor"):
        [task] = call("List to-do", "/me/to-do", None, user)["items"]
        call("Read a form", f"/tasks/{task['id']}/form", None, user)
        for part in ("history", "timeline", "offers", "route", "diagram"):
            call(f"Read an instance's {part}", f"/instances/{instance}/{part}", None, user)
        call("Approve", f"/tasks/{task['id']}/actions", {"operation": "approve"}, user)
    [task] = call("List an instance's tasks", f"/tasks?instance={instance}")["items"]
    call("Complete", f"/tasks/{task['id']}/complete", {})
    call("Export", f"/exports/tasks/csv?instance={instance}")
    call("Start", "/instances", {"process": "order"})
    [job] = call("Fetch a job", "/work/fetch", {"worker": "w", "topics": ["billing"]})["items"]
    call("Complete a job", f"/work/{job['id']}/complete", {"worker": "w"})
    call("Correlate a message", "/messages", {"name": "paid"})
    call("Start", "/instances", {"process": "signal"})
    call("Signal", "/signals", {"name": "go"})


def _flowable(call: Timed) -> None:
    instance = call("Start", "/runtime/process-instances", {"processDefinitionKey": "approval"})[
        "id"
    ]
    of_instance = f"?processInstanceId={instance}"
    [task] = call("List an instance's tasks", f"/runtime/tasks{of_instance}")["data"]
    call("Read variables", f"/runtime/process-instances/{instance}/variables")
    refusal = {"action": "complete", "variables": [{"name": "approved", "value": False}]}
    call("Complete", f"/runtime/tasks/{task['id']}", refusal)
    call("Read history", f"/history/historic-activity-instances{of_instance}")
    call("Start", "/runtime/process-instances", {"processDefinitionKey": "signal"})
    call("Signal", "/runtime/signals", {"signalName": "go"})


def _camunda(call: Timed) -> None:
    instance = call("Start", "/process-definition/key/approval/start", {})["id"]
    [task] = call("List an instance's tasks", f"/task?processInstanceId={instance}")
    call("Read variables", f"/process-instance/{instance}/variables")
    call("Complete", f"/task/{task['id']}/complete", {"variables": {"approved": {"value": False}}})
    call("Read history", f"/history/activity-instance?processInstanceId={instance}")
    call("Start", "/process-definition/key/order/start", {})
    fetch = {
        "workerId": "w",
        "maxTasks": 1,
        "topics": [{"topicName": "billing", "lockDuration": 9000}],
    }
    [job] = call("Fetch a job", "/external-task/fetchAndLock", fetch)
    call("Complete a job", f"/external-task/{job['id']}/complete", {"workerId": "w"})
    call("Correlate a message", "/message", {"messageName": "paid"})
