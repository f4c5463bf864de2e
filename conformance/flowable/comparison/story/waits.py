"""Executions, and resuming them with triggers, messages and signals."""

from ..pair import Pair
from .instances import INSTANCES, named

EXECUTIONS, SUBSCRIPTIONS = "/runtime/executions", "/runtime/event-subscriptions"


def resume(api: Pair) -> None:
    start = {"message": "ordered", "businessKey": "O-1", "variables": named(total=5)}
    order = api(f"POST {INSTANCES}", start)["id"]
    api.lists(EXECUTIONS, f"processInstanceId={order}", f"parentId={order}", f"id={order}")
    api.lists(
        EXECUTIONS, "processDefinitionKey=order", "processInstanceBusinessKey=O-1", "tenantId=acme"
    )
    total = [{"name": "total", "operation": "equals", "value": 5}]
    api("POST /query/executions", {"variables": total})
    api("POST /query/executions", {"processInstanceVariables": total})
    execution = f"{EXECUTIONS}/{api.first(f'{EXECUTIONS}?activityId=check')['id']}"
    api(f"GET {execution}")
    api(f"GET {EXECUTIONS}/{order}/activities")
    api(f"GET {EXECUTIONS}/unknown", status=404)
    api(f"PUT {execution}", {"action": "dance"}, status=400)
    api(f"PUT {execution}", {"action": "trigger", "variables": named(checked=True)})

    api(f"GET {EXECUTIONS}?messageEventSubscriptionName=paid")
    api(f"GET {SUBSCRIPTIONS}/{api.first(f'{SUBSCRIPTIONS}?eventName=paid')['id']}")
    message = {"action": "messageEventReceived", "messageName": "paid", "variables": named(paid=5)}
    api(f"PUT {execution}", message | {"messageName": None}, status=400)
    api(f"PUT {execution}", message | {"messageName": "other"}, status=500, ours=409)
    api(f"PUT {execution}", message)

    api(f"GET {EXECUTIONS}?signalEventSubscriptionName=restocked")
    api.lists(SUBSCRIPTIONS, "eventType=signal", f"processInstanceId={order}")
    api("POST /runtime/signals", {}, status=400)
    api("POST /runtime/signals", {"signalName": "unheard", "async": True})
    api(f"PUT {EXECUTIONS}", {"action": "signalEventReceived", "signalName": "unheard"})
    api("POST /runtime/signals", {"signalName": "restocked", "variables": named(stock=9)})
    api(f"GET {INSTANCES}/{order}/variables")

    api(f"GET {EXECUTIONS}?processInstanceId={order}")
    boundary = api.first(f"{EXECUTIONS}?messageEventSubscriptionName=withdrawn")["id"]
    api(f"PUT {EXECUTIONS}/{boundary}", message | {"messageName": "withdrawn"})
    api(f"GET {INSTANCES}/{order}", status=404)
