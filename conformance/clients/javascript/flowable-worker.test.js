import assert from "node:assert/strict";
import test from "node:test";

import flowable from "@flowable-oss/external-worker-client";

import { reaches, robot, start, url, variablesOf } from "./server.js";

function charge(job, result) {
  const amount = job.variables.find(({ name }) => name === "amount").value;
  if (amount > 100) return result.bpmnError().errorCode("DECLINED");
  if (job.retries === 3) return result.failure().errorMessage("busy");
  return result.success().variable("receipt", { amount, after: job.exceptionMessage }, "json");
}

test("Flowable's worker fails, retries, completes and raises errors", async (context) => {
  const topic = "flowable-javascript";
  const small = await start("bill", topic, { amount: { value: 5 } });
  const large = await start("bill", topic, { amount: { value: 500 } });
  const client = new flowable.ExternalWorkerClient({ flowableHost: url, auth: robot });

  const subscription = client.subscribe({
    topic,
    callbackHandler: charge,
    waitPeriodSeconds: 0.02,
  });
  context.after(() => subscription.unsubscribe());
  await reaches(small, "paid");
  await reaches(large, "unpaid");

  assert.deepEqual((await variablesOf(small)).receipt, ["Json", '{"amount":5,"after":"busy"}']);
});
