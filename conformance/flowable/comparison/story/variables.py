"""The variables of instances, executions and tasks."""

from ..client import Upload
from ..pair import Pair
from .instances import INSTANCES, named

TYPED = {
    "string": "请假",
    "integer": 7,
    "short": 70000,
    "long": 7,
    "double": 1.5,
    "boolean": True,
    "date": "2026-03-01T10:00:00+01:00",
    "localDate": "2026-03-01",
    "localDateTime": "2026-03-01T10:00:00",
    "bigDecimal": "1.50",
    "bigInteger": "123456789012345678901234567890",
    "json": {"lines": [1, 2]},
}


def edit(api: Pair, leave: str) -> None:
    own = f"{INSTANCES}/{leave}/variables"
    api(f"POST {own}", [{"name": kind, "type": kind, "value": it} for kind, it in TYPED.items()])
    api(f"PUT {own}", named(days=4, large=12345678901, nothing=None))
    for kind, value in ("colour", 1), ("integer", "1"), ("date", "soon"), ("string", 1):
        api(f"POST {own}", [{"name": "wrong", "type": kind, "value": value}], status=400)
    api(f"POST {own}", [{"name": "far", "value": 1, "scope": "global"}], status=400)
    task = api.first(f"/runtime/tasks?processInstanceId={leave}")
    outer = (
        f"/runtime/executions/{task['executionId']}/variables",
        f"/runtime/tasks/{task['id']}/variables",
    )
    for variables in own, *outer:
        _edit_locals(api, variables)
    for number, variables in enumerate(outer):
        name = f"shared{number}"
        api(f"POST {variables}", [{"name": name, "value": 1, "scope": "global"}])
        api(f"PUT {variables}/{name}", {"name": name, "value": 2, "scope": "global"})
        api(f"GET {variables}/{name}")
        api(f"DELETE {variables}/{name}", status=404)
        api(f"DELETE {variables}/{name}?scope=global")
        api(f"DELETE {variables}")
        api(f"GET {variables}?scope=local")
    api(f"POST {outer[1]}", named(days=99))
    for scope in "", "?scope=local", "?scope=global":
        api(f"GET {outer[1]}/days{scope}")
    api(f"GET /runtime/variable-instances?processInstanceId={leave}")
    api("POST /query/variable-instances", {"taskId": task["id"]})


def _edit_locals(api: Pair, variables: str) -> None:
    api(f"POST {variables}", named(draft=1))
    api(f"POST {variables}", named(draft=1), status=409)
    api(f"POST {variables}", [], status=400)
    api(f"PUT {variables}/draft", {"name": "draft", "value": "two"})
    api(f"PUT {variables}/draft", {"name": "other", "value": 2}, status=400)
    api(f"PUT {variables}/other", {"name": "other", "value": 2}, status=404)
    api(f"POST {variables}", Upload("scan.bin", b"\x00\xff", {"name": "scan"}))
    for part in "", "?scope=local", "?scope=global", "/draft", "/scan", "/scan/data":
        api(f"GET {variables}{part}")
    api(f"GET {variables}?scope=elsewhere", status=400)
    api(f"GET {variables}/draft/data", status=404)
    api(f"DELETE {variables}/draft")
    api(f"DELETE {variables}/draft", status=404)
