import assert from "node:assert/strict";
import test from "node:test";

import { BasicAuthInterceptor, Client, Variables } from "camunda-external-task-client-js";

import { reaches, robot, start, url, variablesOf } from "./server.js";

/** Works on a topic until the test ends. The promise fails as soon as the client or the handler does. */
function subscribe(context, topic, handler) {
  const client = new Client({
    baseUrl: `${url}/engine-rest`,
    interceptors: new BasicAuthInterceptor(robot),
    asyncResponseTimeout: 500,
    interval: 10,
  });
  context.after(() => client.stop());
  client.subscribe(topic, { includeExtensionProperties: true }, handler);
  return new Promise((_, reject) => client.on("poll:error", reject).on("handler:error", reject));
}

test("Camunda's worker reads and writes each type, files among them", async (context) => {
  const failed = subscribe(context, context.name, async ({ task, taskService }) => {
    const { list, due, cart } = task.variables.getAll();
    await taskService.extendLock(task, 60_000);
    const result = new Variables().setAll({
      list: await list.load(),
      text: list.content.toString(),
      later: new Date(due.getTime() + 1),
      copy: { ...cart, shelf: task.extensionProperties.shelf },
      large: 2 ** 40,
    });
    await taskService.complete(task, result);
  });

  const instance = await start("order", context.name, {
    list: { type: "File", value: btoa("tea"), valueInfo: { filename: "list.txt" } },
    due: { type: "Date", value: "2026-03-01T10:00:00.000+0100" },
    cart: { type: "Json", value: '{"size":2}' },
  });
  await Promise.race([failed, reaches(instance, "payment")]);

  const { list, text, later, copy, large } = await variablesOf(instance);
  assert.deepEqual(
    [list, text, later, copy, large],
    [
      ["File", null],
      ["String", "tea"],
      ["Date", "2026-03-01T09:00:00.001+0000"],
      ["Json", '{"size":2,"shelf":"B2"}'],
      ["Long", 2 ** 40],
    ],
  );
});

test("Camunda's worker unlocks, fails, locks and raises errors", async (context) => {
  const seen = [];
  const failed = subscribe(context, context.name, async ({ task, taskService }) => {
    seen.push([task.retries, task.errorDetails]);
    if (seen.length === 1) return taskService.unlock(task);
    if (seen.length === 2) {
      return taskService.handleFailure(task, {
        errorDetails: "trace",
        retries: 1,
        retryTimeout: 50,
      });
    }
    await taskService.lock(task, 60_000);
    await taskService.handleBpmnError(task, "NO_STOCK", "none left");
  });

  await Promise.race([failed, reaches(await start("order", context.name), "soldOut")]);

  assert.deepEqual(seen, [
    [null, null],
    [null, null],
    [1, "trace"],
  ]);
});
