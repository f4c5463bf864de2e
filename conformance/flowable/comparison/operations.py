"""The operations that every client relies on. The story must use each of them with success."""

import re

_METHODS_BY_PATH = {
    "/repository/deployments": "GET POST",
    "/repository/deployments/*": "GET DELETE",
    "/repository/deployments/*/resources": "GET",
    "/repository/deployments/*/resourcedata/*": "GET",
    "/repository/process-definitions": "GET",
    "/repository/process-definitions/*": "GET PUT",
    "/repository/process-definitions/*/resourcedata": "GET",
    "/runtime/process-instances": "GET POST",
    "/runtime/process-instances/*": "GET PUT DELETE",
    "/runtime/process-instances/*/variables": "GET POST PUT",
    "/runtime/process-instances/*/variables/*": "GET PUT DELETE",
    "/runtime/executions": "GET",
    "/runtime/executions/*": "GET PUT",
    "/runtime/tasks": "GET",
    "/runtime/tasks/*": "GET POST PUT",
    "/runtime/tasks/*/variables": "GET POST",
    "/runtime/tasks/*/variables/*": "GET PUT DELETE",
    "/runtime/tasks/*/identitylinks": "GET POST",
    "/runtime/tasks/*/identitylinks/*": "GET",
    "/runtime/tasks/*/identitylinks/*/*/*": "DELETE",
    "/runtime/tasks/*/comments": "GET POST",
    "/runtime/signals": "POST",
    "/query/tasks": "POST",
    "/query/process-instances": "POST",
    "/query/executions": "POST",
    "/query/historic-process-instances": "POST",
    "/query/historic-task-instances": "POST",
    "/query/historic-activity-instances": "POST",
    "/query/historic-variable-instances": "POST",
    "/history/historic-process-instances": "GET",
    "/history/historic-process-instances/*": "GET",
    "/history/historic-task-instances": "GET",
    "/history/historic-task-instances/*": "GET",
    "/history/historic-activity-instances": "GET",
    "/history/historic-variable-instances": "GET",
    "/identity/users": "GET POST",
    "/identity/users/*": "GET PUT DELETE",
    "/identity/groups": "GET POST",
    "/identity/groups/*": "GET PUT DELETE",
    "/identity/groups/*/members": "POST",
    "/identity/groups/*/members/*": "DELETE",
    "/management/jobs": "GET",
    "/management/jobs/*": "GET POST",
    "/management/timer-jobs": "GET",
    "/management/timer-jobs/*": "GET POST",
    "/management/deadletter-jobs": "GET",
    "/management/deadletter-jobs/*": "GET POST",
    "/management/deadletter-jobs/*/exception-stacktrace": "GET",
    "/management/engine": "GET",
}

REQUIRED = [
    f"{method} {path}" for path, methods in _METHODS_BY_PATH.items() for method in methods.split()
]


def unanswered(succeeded: list[str]) -> list[str]:
    def was_answered(operation: str) -> bool:
        return any(map(re.compile(operation.replace("*", "[^/]+")).fullmatch, succeeded))

    return [operation for operation in REQUIRED if not was_answered(operation)]
