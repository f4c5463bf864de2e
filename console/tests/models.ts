import { parse } from 'yaml'
import { expect, read, type Agendum } from './fixtures'

export const loadCompany = (agendum: Agendum) =>
  agendum.call('PUT /organisation', parse(read('examples/approvals/company.yaml')))

/** The process `claim`, which goes through these steps. Each is an id, a name and its approver. */
export function claim(...steps: [string, string, string][]) {
  const text = (name: string) => name.replaceAll('<', '&lt;')
  const tasks = steps.map(
    ([id, name, user]) => `<userTask id="${id}" name="${text(name)}" a:approvers="users: ${user}"/>`,
  )
  const ids = ['start', ...steps.map(([id]) => id), 'end']
  const flows = ids.slice(1).map((id, at) => `<sequenceFlow id="to-${id}" sourceRef="${ids[at]}" targetRef="${id}"/>`)
  const content = `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:a="urn:agendum" targetNamespace="t">
    <process id="claim" name="Expense claim"><startEvent id="start"/><endEvent id="end"/>${[...tasks, ...flows].join('')}</process>
  </definitions>`
  return { name: 'claim.bpmn', content }
}

export const tasksOf = async (agendum: Agendum, instance: string) =>
  (await agendum.call(`GET /tasks?instance=${instance}`)).items as { id: string; node: string; assignee: string }[]

export async function approve(agendum: Agendum, instance: string, node: string) {
  const task = (await tasksOf(agendum, instance)).find((task) => task.node === node)
  expect(task, `a task at ${node}`).toBeDefined()
  await agendum.call(`POST /tasks/${task!.id}/actions`, { operation: 'approve' }, task!.assignee)
}
