// The server that `run` started, and its two accounts.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

// Some of the clients would otherwise call their maker's cloud.
export const url = new URL(process.env.AGENDUM_URL).origin;
export const robot = { username: "robot", password: process.env.AGENDUM_PASSWORD };

/** Gets from Camunda's API as the shop or, given a body, posts to it. */
export async function call(path, body) {
  const reply = await fetch(`${url}/engine-rest${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Basic ${btoa(`shop:${robot.password}`)}` },
    body: JSON.stringify(body),
  });
  assert.equal(reply.status, 200);
  return reply.json();
}

export async function start(key, topic, variables) {
  const body = { variables: { topic: { value: topic }, ...variables } };
  return (await call(`/process-definition/key/${key}/start`, body)).id;
}

export async function variablesOf(instance) {
  const found = await call(`/history/variable-instance?processInstanceId=${instance}`);
  return Object.fromEntries(found.map(({ name, type, value }) => [name, [type, value]]));
}

/** Waits until this is the last activity that an instance has come to. */
export async function reaches(instance, activity) {
  const path = `/history/activity-instance?processInstanceId=${instance}`;
  for (const deadline = Date.now() + 60_000; (await call(path)).at(-1).activityId !== activity;) {
    assert.ok(Date.now() < deadline, `${instance} did not come to ${activity}`);
    await setTimeout(20);
  }
}
