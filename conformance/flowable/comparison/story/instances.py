"""Starting, finding and steering instances."""

from typing import Any

from ..pair import Pair

INSTANCES = "/runtime/process-instances"

# Flowable leaves these null in some replies, and Agendum fills them in all.
FILLED_IN = "processDefinitionName", "processDefinitionDescription", "superProcessInstanceId"


def named(**values: Any) -> list[dict[str, Any]]:
    return [{"name": name, "value": value} for name, value in values.items()]


def begin(api: Pair, key: str, **more: Any) -> str:
    return str(api(f"POST {INSTANCES}", {"processDefinitionKey": key} | more)["id"])


def start(api: Pair) -> str:
    """Return the instance that later chapters work on."""
    request = named(days=3, city="Wuhan")
    leave = begin(
        api, "leave", businessKey="L-1", name="Spring", variables=request, returnVariables=True
    )
    begin(api, "leave", businessKey="L-2", variables=named(days=10), transientVariables=named(x=1))
    begin(api, "leave", tenantId="acme")
    begin(api, "prompt", variables=named(n=1), returnVariables=True)
    begin(api, "prompt", variables=named(n=2))
    for wrong in (
        {},
        {"processDefinitionKey": "none"},
        {"processDefinitionKey": "leave", "message": "m"},
    ):
        api(f"POST {INSTANCES}", wrong, status=400)
    definition = api(f"GET {INSTANCES}/{leave}")["processDefinitionId"]
    api(f"GET {INSTANCES}/unknown", status=404)

    api.lists(INSTANCES, "", f"id={leave}", "id=unknown", "name=Spring", "nameLikeIgnoreCase=s%")
    api.lists(INSTANCES, "businessKey=L-2", "businessKeyLike=L-%&sort=businessKey&order=desc")
    api.lists(INSTANCES, f"processDefinitionId={definition}", "processDefinitionKeyLike=l%")
    api.lists(INSTANCES, "processDefinitionNameLike=Leave%", "processDefinitionCategory=office")
    api.lists(
        INSTANCES, "processDefinitionVersion=1", "startedBy=admin&sort=startTime", "startedBy=mei"
    )
    api.lists(INSTANCES, "startedBefore=2020-01-01", "startedAfter=2020-01-01T10:00:00Z")
    api.lists(INSTANCES, "involvedUser=omar", "activeActivityId=review", "activeActivityId=file")
    api.lists(INSTANCES, "includeProcessVariables=true", "tenantId=acme", "withoutTenantId=true")
    api(f"GET {INSTANCES}?startedBefore=soon", status=500, ours=400)
    api(f"GET {INSTANCES}?callbackId=1", ours=400)
    api("POST /query/process-instances", {"processInstanceIds": [leave], "size": 5})
    api("POST /query/process-instances", {"excludeProcessDefinitionKeys": ["leave"]})
    _filter_by_variables(api)
    return leave


def _filter_by_variables(api: Pair) -> None:
    def search(status: int | None = None, **test: Any) -> None:
        api("POST /query/process-instances", {"variables": [test]}, status=status)

    for operation in [
        "equals",
        "notEquals",
        "greaterThan",
        "greaterThanOrEquals",
        "lessThan",
        "lessThanOrEquals",
    ]:
        search(name="days", operation=operation, value=3)
    for operation in ["equalsIgnoreCase", "notEqualsIgnoreCase", "like", "likeIgnoreCase"]:
        search(name="city", operation=operation, value="WUHAN")
        search(name="city", operation=operation, value="Wu%")
    search(operation="equals", value="Wuhan")
    search(400, operation="like", value="Wuhan")
    search(400, name="days", operation="like", value=3)
    search(400, name="days", value=3)
    search(400, name="days", operation="equals")


def steer(api: Pair) -> None:
    outer = begin(api, "outer")
    called = api(f"GET {INSTANCES}?superProcessInstanceId={outer}", ignoring=FILLED_IN)
    inner = called["data"][0]["id"]
    api(f"GET {INSTANCES}/{inner}")
    api(f"GET /runtime/executions/{inner}")
    api.lists(
        INSTANCES,
        f"subProcessInstanceId={inner}",
        "excludeSubprocesses=true",
    )
    api(f"DELETE {INSTANCES}/{outer}?deleteReason=no longer needed")
    api(f"DELETE {INSTANCES}/{outer}", status=404)

    instance = f"{INSTANCES}/{begin(api, 'leave')}"
    api(f"PUT {instance}", {"name": "Renamed", "businessKey": "L-9"}, ignoring=FILLED_IN)
    api(f"PUT {instance}", {"action": "suspend"}, ignoring=FILLED_IN)
    api(f"PUT {instance}", {"action": "suspend"}, status=409)
    api(f"GET {INSTANCES}?suspended=true")
    api("GET /runtime/tasks?active=false")
    api(f"PUT {instance}", {"action": "activate"}, ignoring=FILLED_IN)
    api(f"PUT {instance}", {"action": "dance"}, status=400)
    api(f"POST {instance}/identitylinks", {"user": "li", "type": "watcher"})
    api(f"POST {instance}/identitylinks", {"group": "hr", "type": "watcher"}, status=400)
    api(f"GET {instance}/identitylinks")
    api(f"GET {instance}/identitylinks/users/li/watcher")
    api(f"DELETE {instance}/identitylinks/users/li/watcher")

    definition = api(f"GET {instance}")["processDefinitionId"]
    for action in "suspend", "activate":
        change = {"action": action, "includeProcessInstances": True}
        api(f"PUT /repository/process-definitions/{definition}", change)
        api(f"GET {INSTANCES}?suspended=true")
    fields = [{"id": "days", "value": "2"}, {"id": "kind", "value": "sick"}]
    formed = api(
        "POST /form/form-data",
        {"processDefinitionId": definition, "properties": fields},
        ignoring=FILLED_IN,
    )["id"]
    task = api.first(f"/runtime/tasks?processInstanceId={formed}")["id"]
    api(f"GET /form/form-data?taskId={task}")
    api(
        "POST /form/form-data",
        {"taskId": task, "properties": [{"id": "approved", "value": "true"}]},
    )
    api(f"GET {INSTANCES}/{formed}/variables")
    api(f"GET /history/historic-detail?taskId={task}&selectOnlyFormProperties=true")
    moving = {"cancelActivityIds": ["file"], "startActivityIds": ["review"]}
    api(f"POST {INSTANCES}/{formed}/change-state", moving)
    api(f"GET /runtime/executions/{formed}/activities")
    api(
        f"POST {INSTANCES}/delete",
        {"action": "delete", "instanceIds": [formed], "deleteReason": "tidy"},
    )


def migrate(api: Pair) -> None:
    instance = begin(api, "leave")
    document = {"toProcessDefinitionKey": "leave", "toProcessDefinitionVersion": 1}
    api(f"POST {INSTANCES}/{instance}/migrate", document | {"processInstanceVariables": {"n": 1}})
    api(f"GET {INSTANCES}/{instance}")
    api(f"GET {INSTANCES}/{instance}/variables")
    api(f"GET /runtime/tasks?processInstanceId={instance}")
