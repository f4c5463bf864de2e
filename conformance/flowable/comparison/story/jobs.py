"""A timer, and a job that fails until an operator mends its instance."""

from ..pair import Pair
from .instances import FILLED_IN, INSTANCES, begin, named

JOBS, TIMERS = "/management/jobs", "/management/timer-jobs"
DEAD, SUSPENDED = "/management/deadletter-jobs", "/management/suspended-jobs"

# Once a job has failed or been moved, this comes from the clock.
CLOCKED = ["dueDate"]


def manage(api: Pair) -> None:
    billing = begin(api, "billing")
    timer = api.first(TIMERS)
    api(f"GET {TIMERS}/{timer['id']}")
    api.lists(
        TIMERS,
        f"processInstanceId={billing}",
        f"processDefinitionId={timer['processDefinitionId']}",
    )
    api.lists(
        TIMERS, "elementId=pause", "dueBefore=2039-01-01", "dueAfter=2039-01-01", "timersOnly=true"
    )
    api.lists(TIMERS, "withException=true", "executable=true", "handlerType=trigger-timer")
    api(f"GET {JOBS}")
    api(f"POST {TIMERS}/{timer['id']}", {"action": "dance"}, status=400)
    api(f"POST {TIMERS}/{timer['id']}", {"action": "reschedule", "dueDate": "2041-01-01T00:00:00Z"})
    timer = api.first(TIMERS)
    api(f"PUT {INSTANCES}/{billing}", {"action": "suspend"}, ignoring=FILLED_IN)
    api(f"GET {SUSPENDED}")
    api(f"PUT {INSTANCES}/{billing}", {"action": "activate"}, ignoring=FILLED_IN)
    api(f"POST {TIMERS}/{timer['id']}", {"action": "move"})
    api(f"GET {JOBS}/{timer['id']}", ignoring=CLOCKED)
    api(f"POST {JOBS}/{timer['id']}", {"action": "execute"})

    charge = api.first(f"{JOBS}?messagesOnly=true")["id"]
    api(f"POST {JOBS}/{charge}", {"action": "execute"}, status=500)
    dead = api.first(f"{DEAD}?withException=true", CLOCKED)["id"]
    api(f"GET {DEAD}/{dead}", ignoring=CLOCKED)
    api(f"GET {DEAD}/{dead}/exception-stacktrace", ignoring="*")
    api(f"GET {JOBS}/{dead}", status=404)
    api(f"POST {INSTANCES}/{billing}/variables", named(amount=2))
    api(f"POST {DEAD}/{dead}", {"action": "move"})
    api(f"POST {JOBS}/{api.first(JOBS, CLOCKED)['id']}", {"action": "execute"})
    api(f"GET {INSTANCES}/{billing}", status=404)

    begin(api, "billing")
    api(f"DELETE {TIMERS}/{api.first(TIMERS)['id']}")
    api(f"GET {TIMERS}")
