"""Finding tasks and working on them."""

from ..client import Upload
from ..pair import Pair
from .instances import named

TASKS = "/runtime/tasks"


def work(api: Pair, leave: str) -> None:
    task = f"{TASKS}/{api.first(f'{TASKS}?processInstanceId={leave}')['id']}"
    api(f"GET {task}")
    api(f"GET {TASKS}/unknown", status=404)
    api(
        f"PUT {task}",
        {"name": "Look", "priority": 80, "dueDate": "2039-05-01T00:00:00Z", "category": None},
    )
    _link(api, task)
    _remark(api, task)
    api(f"POST {task}", {"action": "claim", "assignee": "omar"})
    api(f"POST {task}", {"action": "claim", "assignee": "mei"}, status=409)
    api(f"POST {task}", {"action": "claim", "assignee": None})
    api(f"POST {task}", {"action": "claim", "assignee": "mei"})
    api(f"POST {task}", {"action": "delegate"}, status=400)
    api(f"POST {task}", {"action": "delegate", "assignee": "li"})
    api(f"GET {task}/identitylinks")
    _search(api, leave)
    api(f"POST {task}", {"action": "resolve"})
    api(f"POST {task}", {"action": "dance"}, status=400)
    api(f"DELETE {task}", status=403)
    api(f"POST {task}", {"action": "complete"}, status=500)
    remark = {"name": "remark", "value": "fine", "scope": "local"}
    api(f"POST {task}", {"action": "complete", "variables": [*named(approved=True), remark]})
    api(f"POST {task}", {"action": "complete"}, status=404)
    api(f"GET {task}/comments")
    filing = api.first(f"{TASKS}?assignee=mei")["id"]
    api(f"POST {TASKS}/{filing}", {"action": "complete", "transientVariables": named(x=1)})


def _link(api: Pair, task: str) -> None:
    links = f"{task}/identitylinks"
    api(f"POST {links}", {"group": "audit", "type": "candidate"})
    api(f"POST {links}", {"user": "yan", "type": "watcher"})
    for wrong in {"user": "yan"}, {"type": "candidate"}, {"user": "a", "group": "b", "type": "c"}:
        api(f"POST {links}", wrong, status=400)
    for part in "", "/users", "/groups", "/groups/audit/candidate":
        api(f"GET {links}{part}")
    api(f"GET {links}/robots", status=400)
    api(f"DELETE {links}/groups/audit/candidate")
    api(f"DELETE {links}/groups/audit/candidate", status=404)


def _remark(api: Pair, task: str) -> None:
    comments, files = f"{task}/comments", f"{task}/attachments"
    for text in "Wrong task", "同意":
        comment = api(f"POST {comments}", {"message": text, "saveProcessInstanceId": True})["id"]
        api(f"GET {comments}/{comment}")
    api(f"POST {comments}", {}, status=400)
    api(f"DELETE {comments}/{api(f'GET {comments}?sort=')[1]['id']}")
    link = api(f"POST {files}", {"name": "Policy", "externalUrl": "https://example.com/p"})["id"]
    fields = {"name": "Scan", "description": "Signed", "type": "image/png"}
    scan = api(f"POST {files}", Upload("scan.png", b"\x89PNG", fields))["id"]
    for part in "", f"/{scan}", f"/{scan}/content":
        api(f"GET {files}{part}")
    api(f"GET {files}/{link}/content", status=404)
    api(f"DELETE {files}/{link}")
    api(f"GET {files}/{link}", status=404)


def _search(api: Pair, leave: str) -> None:
    api.lists(
        TASKS, "", "assignee=li", "assigneeLike=l%", "owner=mei", "ownerLike=x%", "unassigned=true"
    )
    api.lists(
        TASKS, "candidateUser=mei", "candidateUser=omar&ignoreAssignee=true", "candidateGroup=hr"
    )
    api.lists(
        TASKS, "candidateGroups=a,hr", "candidateGroup=hr&ignoreAssignee=true", "candidateUser=li"
    )
    api.lists(TASKS, "candidateOrAssigned=li", "candidateOrAssigned=mei", "involvedUser=yan")
    api.lists(
        TASKS, "name=Look", "nameLike=R%", "nameLikeIgnoreCase=r%", "descriptionLike=%calendar"
    )
    api.lists(
        TASKS, "category=people", "categoryIn=a,people", "categoryNotIn=a", "withoutCategory=true"
    )
    api.lists(
        TASKS, "priority=80", "minimumPriority=61", "maximumPriority=60", "delegationState=pending"
    )
    api.lists(
        TASKS, "taskDefinitionKey=review", "taskDefinitionKeyLike=f%", "taskDefinitionKeys=review,x"
    )
    api.lists(
        TASKS, "processInstanceBusinessKey=L-2", "processInstanceBusinessKeyLike=L%", "active=true"
    )
    api.lists(TASKS, "processDefinitionKey=leave", "processDefinitionNameLike=L%", "tenantId=acme")
    api.lists(TASKS, "createdBefore=2020-01-01", "createdAfter=2020-01-01", "dueBefore=2040-01-01")
    api.lists(
        TASKS, "dueAfter=2040-01-01", "dueDate=2039-05-01T00:00:00Z", "sort=createTime&order=desc"
    )
    api.lists(
        TASKS, "withoutTenantId=true&sort=priority", "withoutTenantId=true&sort=name&order=desc"
    )
    api.lists(TASKS, "includeProcessVariables=true&includeTaskLocalVariables=true")
    days = [{"name": "days", "operation": "greaterThan", "value": 5}]
    for query in (
        {"taskVariables": days},
        {"processInstanceVariables": days},
        {"candidateGroupIn": ["hr"], "withoutDueDate": True},
        {"processInstanceId": leave, "assignee": None},
        {"sort": "createTime", "start": 1, "size": 1},
    ):
        api("POST /query/tasks", query)


def stand_alone(api: Pair) -> None:
    parent = api(f"POST {TASKS}", {"name": "Call back", "assignee": "mei", "priority": 10})["id"]
    part = api(f"POST {TASKS}", {"name": "Find the number", "parentTaskId": parent, "owner": "li"})[
        "id"
    ]
    api(f"GET {TASKS}/{parent}/subtasks")
    api.lists(
        TASKS, "withoutProcessInstanceId=true", "withoutProcessInstanceId=true&excludeSubTasks=true"
    )
    api(f"POST {TASKS}/{parent}/variables", named(number="110"))
    api(
        f"POST {TASKS}/{parent}/variables",
        [{"name": "n", "value": 1, "scope": "global"}],
        status=400,
    )
    api(f"POST {TASKS}/{part}", {"action": "complete"})
    api(f"GET /history/historic-task-instances?parentTaskId={parent}")
    api(f"DELETE /history/historic-task-instances/{part}")
    api(f"DELETE {TASKS}/{parent}?cascadeHistory=true")
    api("GET /history/historic-task-instances?withoutProcessInstanceId=true")
