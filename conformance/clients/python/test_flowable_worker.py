"""flowable-external-worker-client."""

import unittest
from typing import Any

from flowable.external_worker_client import ExternalWorkerClient
from flowable.external_worker_client.restclient import FlowableExternalWorkerRestClient
from server import ROBOT, URL, call, eventually, last_activity, start, variables_of


def charge(job: Any, result: Any) -> Any:
    amount = next(variable.value for variable in job.variables if variable.name == "amount")
    if amount > 100:
        return result.bpmn_error().error_code("DECLINED")
    if job.retries == 3:
        return result.failure().error_message("busy").error_details("trace").retry_timeout("PT0S")
    return (
        result.success()
        .variable_int("charged", amount)
        .variable_string("after", job.exception_message)
    )


class FlowableWorker(unittest.TestCase):
    def test_a_subscription_fails_retries_completes_and_raises_errors(self) -> None:
        small, large = (start("bill", topic="flowable-python", amount=sum) for sum in (5, 500))
        client = ExternalWorkerClient(flowable_host=URL, auth=ROBOT)

        subscription = client.subscribe("flowable-python", charge, wait_period_seconds=0.02)
        self.addCleanup(subscription.unsubscribe)
        eventually(lambda: not call(f"/process-instance?processInstanceIds={small},{large}"))

        self.assertEqual([last_activity(small), last_activity(large)], ["paid", "unpaid"])
        self.assertEqual([variables_of(small)[name] for name in ("charged", "after")], [5, "busy"])

    def test_jobs_are_listed_with_dates_that_it_can_read(self) -> None:
        instance = start("bill", topic="flowable-python-list")
        client = FlowableExternalWorkerRestClient(URL, "lister", auth=ROBOT)

        [acquired] = client.acquire_jobs("flowable-python-list", "PT10M")
        job = client.get_job(acquired.id)

        self.assertEqual((job.process_instance_id, job.lock_owner), (instance, "lister"))
        self.assertGreater(job.lock_expiration_time, job.create_time)
        self.assertIn(job.id, [listed.id for listed in client.list_jobs().data])
