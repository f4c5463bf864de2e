"""pycamunda, which insists on every key of a reply."""

import unittest
from pathlib import Path
from typing import Any

import pycamunda
from pycamunda import (
    deployment,
    externaltask,
    incident,
    message,
    processdef,
    processinst,
    signal,
    task,
)
from server import CAMUNDA, ROBOT, SHOP, call

MODEL = Path(__file__).parent.parent / "models" / "order.bpmn"


def send(request: Any, account: tuple[str, str] = SHOP) -> Any:
    request.auth = account
    return request()


def fetch(topic: str) -> Any:
    request = externaltask.FetchAndLock(CAMUNDA, "pycamunda", max_tasks=1)
    request.add_topic(topic, lock_duration=60_000)
    [locked] = send(request, ROBOT)
    return locked


class Pycamunda(unittest.TestCase):
    def test_an_order_goes_from_its_deployment_to_its_end(self) -> None:
        create = deployment.Create(CAMUNDA, name="pycamunda")
        with MODEL.open("rb") as file:
            create.add_resource(file)
            deployed = send(create)
        [resource] = send(deployment.GetResources(CAMUNDA, deployed.id_))
        self.assertEqual(resource.name, "order.bpmn")
        [definition] = send(processdef.GetList(CAMUNDA, deployment_id=deployed.id_))

        start = processdef.StartInstance(CAMUNDA, id_=definition.id_, business_key="P-1")
        start.add_variable("topic", "pycamunda")
        instance = send(start).id_

        locked = fetch("pycamunda")
        send(
            externaltask.HandleFailure(CAMUNDA, locked.id_, "pycamunda", "down", "trace", 0, 0),
            ROBOT,
        )
        [stuck] = send(incident.GetList(CAMUNDA, process_instance_id=instance))
        self.assertEqual(stuck.incident_message, "down")
        send(externaltask.SetRetries(CAMUNDA, locked.id_, 1))
        # It would ask for the details without its credentials.
        retried = send(externaltask.Get(CAMUNDA, locked.id_, request_error_details=False))
        self.assertEqual((retried.retries, retried.error_message), (1, "down"))
        complete = externaltask.Complete(CAMUNDA, fetch("pycamunda").id_, "pycamunda")
        complete.add_variable("held", 2, type_="Long")
        send(complete, ROBOT)
        self.assertEqual(send(processinst.VariablesGet(CAMUNDA, instance, "held")).type_, "Long")

        send(message.CorrelateSingle(CAMUNDA, "paid", business_key="P-1", result_enabled=True))
        tree = send(processinst.GetActivityInstance(CAMUNDA, instance))
        self.assertEqual(
            [child.activity_id for child in tree.child_activity_instances], ["approve"]
        )
        [approval] = send(
            task.GetList(CAMUNDA, process_instance_id=instance, candidate_group="sales")
        )
        send(task.Claim(CAMUNDA, approval.id_, "mei"))
        self.assertEqual(send(task.CommentCreate(CAMUNDA, approval.id_, "fine")).user_id, "shop")
        self.assertEqual(send(task.Get(CAMUNDA, approval.id_)).assignee, "mei")
        send(task.Complete(CAMUNDA, approval.id_))

        send(signal.EventAll(CAMUNDA, "shipped"))
        with self.assertRaises(pycamunda.NotFound):
            send(processinst.Get(CAMUNDA, instance))
        self.assertEqual(call(f"/history/process-instance/{instance}")["state"], "COMPLETED")

    def test_a_worker_may_not_start_instances(self) -> None:
        with self.assertRaises(pycamunda.Forbidden):
            send(processdef.StartInstance(CAMUNDA, key="order"), ROBOT)
