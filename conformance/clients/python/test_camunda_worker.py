"""camunda-external-task-client-python3."""

import unittest
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from camunda.client.engine_client import EngineClient
from camunda.external_task.external_task_worker import ExternalTaskWorker
from server import CAMUNDA, ROBOT, SHOP, last_activity, variables_of


def signed_in(account: tuple[str, str]) -> dict[str, object]:
    return {"auth_basic": {"username": account[0], "password": account[1]}}


def reserve(task: Any) -> Any:
    if not task.get_variable("items"):
        return task.bpmn_error("NO_STOCK", "nothing to reserve")
    return task.complete(
        {"shelf": task.get_extension_property("shelf"), "first": task.get_variable("items")[0]}
    )


class CamundaWorker(unittest.TestCase):
    def setUp(self) -> None:
        self.engine = EngineClient(CAMUNDA, signed_in(SHOP))
        self.worker = ExternalTaskWorker("python", CAMUNDA, signed_in(ROBOT))
        self.topic = self.id()

    def order(self, items: list[object]) -> str:
        return str(self.engine.start_process("order", {"topic": self.topic, "items": items})["id"])

    def test_a_long_poll_gets_a_task_and_a_message_moves_its_instance_on(self) -> None:
        with ThreadPoolExecutor() as threads:
            work = threads.submit(self.worker.fetch_and_execute, self.topic, reserve)
            instance = self.order([{"name": "茶"}])
            work.result()
        [result] = self.engine.correlate_message("paid", process_instance_id=instance)

        self.assertEqual(result["execution"]["processInstanceId"], instance)
        self.assertEqual(last_activity(instance), "approve")
        self.assertEqual(
            [variables_of(instance)[name] for name in ("shelf", "first")], ["B2", {"name": "茶"}]
        )
        self.assertEqual(self.engine.get_jobs(0, 10, process_instance_id=instance), [])

    def test_a_failed_task_comes_back_and_an_error_reaches_its_boundary_event(self) -> None:
        instance = self.order([])

        self.worker.fetch_and_execute(self.topic, lambda task: task.failure("busy", "trace", 3, 0))
        self.assertEqual(last_activity(instance), "reserve")
        self.worker.fetch_and_execute(self.topic, reserve)

        self.assertEqual(last_activity(instance), "soldOut")
