"""What the other chapters have left behind."""

from ..pair import Pair

INSTANCES, TASKS = "/history/historic-process-instances", "/history/historic-task-instances"
ACTIVITIES = "/history/historic-activity-instances"
VARIABLES = "/history/historic-variable-instances"
DAYS = [{"name": "days", "operation": "equals", "value": 4}]


def read(api: Pair, leave: str) -> None:
    _instances(api, leave)
    _tasks(api, leave)
    of_leave = f"processInstanceId={leave}"
    api.lists(
        ACTIVITIES,
        of_leave,
        "activityId=review",
        "activityType=exclusiveGateway",
        "activityName=Check",
    )
    api.lists(
        ACTIVITIES,
        "taskAssignee=mei",
        "finished=false",
        "tenantId=acme",
        "activityType=callActivity",
    )
    api(
        "POST /query/historic-activity-instances",
        {"processInstanceId": leave, "sort": "activityId"},
    )
    api("GET /runtime/activity-instances?tenantId=acme")
    api.lists(
        VARIABLES,
        of_leave,
        "variableName=days",
        "variableNameLike=d%",
        f"{of_leave}&excludeTaskVariables=true",
    )
    api("POST /query/historic-variable-instances", {"variables": DAYS})
    api(f"GET {VARIABLES}/{api.first(f'{VARIABLES}?variableName=scan')['id']}/data")

    prompt = api.first(f"{INSTANCES}?processDefinitionKey=prompt")["id"]
    api(f"GET /history/historic-detail?processInstanceId={prompt}")
    api(f"DELETE {INSTANCES}/{prompt}")
    api(
        f"POST {INSTANCES}/delete",
        {"action": "delete", "instanceIds": [api.first(f"{INSTANCES}?businessKey=O-1")["id"]]},
    )
    api(f"GET {INSTANCES}/{prompt}", status=404)


def _instances(api: Pair, leave: str) -> None:
    for part in "", "/variables/scan/data":
        api(f"GET {INSTANCES}/{leave}{part}")
    api.lists(
        INSTANCES, "", f"processInstanceId={leave}&includeProcessVariables=true", "finished=true"
    )
    api.lists(
        INSTANCES,
        "finished=false",
        "businessKey=L-1",
        "businessKeyLike=O%",
        "processDefinitionKey=outer",
    )
    api.lists(
        INSTANCES,
        "finishedAfter=2020-01-01&sort=startTime",
        "finishedBefore=2020-01-01",
        "startedBy=mei",
    )
    api.lists(INSTANCES, "involvedUser=li", "activeActivityId=review", "processInstanceName=Spring")
    api.lists(INSTANCES, "finished=true&excludeSubprocesses=true&sort=endTime&order=desc")
    api("POST /query/historic-process-instances", {"variables": DAYS, "processBusinessKey": "L-1"})
    api("POST /query/historic-process-instances", {"processDefinitionKeyIn": ["billing", "prompt"]})
    waiting = f"{INSTANCES}/{api.first(f'{INSTANCES}?businessKey=L-2')['id']}"
    api(f"GET {waiting}/identitylinks")
    comments = f"{waiting}/comments"
    comment = api(f"POST {comments}", {"message": "Soon, please"})["id"]
    api(f"GET {comments}/{comment}")
    api(f"DELETE {comments}/{comment}")
    api(f"GET {comments}")


def _tasks(api: Pair, leave: str) -> None:
    review = api.first(f"{TASKS}?processInstanceId={leave}&sort=startTime")["id"]
    api(f"GET {TASKS}/{review}")
    api(f"GET {TASKS}/unknown", status=404)
    api.lists(TASKS, "processDefinitionKey=leave", "processBusinessKey=L-1&sort=endTime&order=desc")
    api.lists(
        TASKS, "taskDefinitionKey=file", "taskName=Look", "taskNameLike=F%", "taskAssignee=mei"
    )
    api.lists(
        TASKS, "taskOwner=mei", "taskInvolvedUser=yan", "taskCandidateGroup=hr", "finished=false"
    )
    api.lists(
        TASKS, "processFinished=false", "taskCompletedBefore=2020-01-01", "taskDeleteReason=tidy"
    )
    api.lists(TASKS, f"taskId={review}&includeTaskLocalVariables=true&includeProcessVariables=true")
    remark = [{"name": "remark", "operation": "like", "value": "f%"}]
    for query in (
        {"processVariables": DAYS},
        {"taskVariables": remark},
        {"withoutDeleteReason": True},
    ):
        api("POST /query/historic-task-instances", query)
