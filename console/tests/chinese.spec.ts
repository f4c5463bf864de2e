// What the server says in English is read in Chinese.

import { expect, MARKUP, read, test } from './fixtures'
import { approve, claim, loadCompany, tasksOf } from './models'
import { button, COMPANY, dialog, openTask } from './steps'

const ORDER = 'console/tests/models/order.bpmn'

test.use({ locale: 'zh-CN' })

test('an employee reads why they are refused', async ({ page, agendum }) => {
  const users = COMPANY.users.map((user) => (user.id === 'manager' ? { ...user, name: '王经理' } : user))
  await agendum.call('PUT /organisation', { ...COMPANY, users })
  const model = claim(['check', MARKUP, 'manager'])
  const start = `<startEvent id="start"><extensionElements xmlns:c="http://camunda.org/schema/1.0/bpmn"><c:formData>
    <c:formField id="days" label="天数" type="long"><c:validation><c:constraint name="min" config="2"/></c:validation></c:formField>
  </c:formData></extensionElements></startEvent>`
  await agendum.deploy({
    ...model,
    content: model.content.replace('><startEvent id="start"/>', ` isExecutable="true">${start}`),
  })

  await test.step('a field is named by its label', async () => {
    await agendum.open(page, 'employee', '/start/claim')
    await page.getByLabel('天数').fill('1')
    await button(page, '提交').click()
    await expect(page.getByRole('alert').first()).toHaveText('“天数”不能小于 2。')
  })

  await test.step('a person by their name, and markup stays text', async () => {
    await page.getByLabel('天数').fill('2')
    await button(page, '提交').click()
    await expect(page).toHaveURL(/requests/)
    await openTask(page, agendum, 'manager')
    await button(page, '加签').click()
    await dialog(page).getByRole('combobox').first().fill('manager')
    await page.getByRole('option', { name: '王经理' }).click()
    await dialog(page).getByRole('button', { name: '加签', exact: true }).click()
    await expect(dialog(page).getByRole('alert')).toHaveText(`王经理 已经是“${MARKUP}”的审批人。`)
  })

  await test.step('a refusal without a phrase is worded by its code, and keeps its English folded away', async () => {
    const [{ id }] = (await agendum.call('GET /instances')).items
    await agendum.call(`POST /repairs/${id}`, { action: 'suspend' })
    await dialog(page).getByRole('button', { name: '加签', exact: true }).click()
    await expect(dialog(page).getByRole('alert')).toContainText('流程已挂起，恢复后才能继续。')
    await expect(page.getByText(`instance ${id} is suspended`)).toBeHidden()
    await page.getByText('英文原文').click()
    await expect(page.getByText(`instance ${id} is suspended`)).toBeVisible()
  })
})

test('an operator reads why an instance waits, and the plans of a move and a migration', async ({ page, agendum }) => {
  await loadCompany(agendum)
  const { definitions } = await agendum.deploy(ORDER)
  const { instance } = await agendum.call('POST /instances', { process: 'order', variables: { amount: 900 } })
  const [job] = (await agendum.call('POST /work/fetch', { worker: 'w', topics: ['budget'] })).items
  await agendum.call(`POST /work/${job.id}/complete`, { worker: 'w' })
  await expect.poll(() => tasksOf(agendum, instance)).toHaveLength(1)
  await approve(agendum, instance, 'finance')

  await test.step('why', async () => {
    await agendum.open(page, 'admin', `/operations/instances/${instance}`)
    await expect(page.getByRole('region', { name: '为什么在等待？' })).toContainText(
      '“Both”已等到“Finance”，仍在等待：“Compliance”（没有可用的审批人）。',
    )
  })

  await test.step('a move', async () => {
    await button(page, '跳转节点').click()
    await page.getByRole('checkbox', { name: 'Compliance' }).check()
    await expect(page.getByRole('region', { name: '计划' })).toContainText(
      '汇聚节点“Both”将永远无法通过，因为来自“Compliance”的分支不会到达。',
    )
  })

  await test.step('a migration', async () => {
    await agendum.deploy({ name: 'order.bpmn', content: read(ORDER).replaceAll('"compliance"', '"legal"') })
    await agendum.open(page, 'admin', `/operations/processes/${definitions[0].id}/migrate`)
    await expect(page.getByText('新版本中没有与“Compliance”对应的节点，请为其指定目标节点。')).toBeVisible()
  })
})

test('a modeller reads the findings', async ({ page, agendum }) => {
  const content = read(ORDER).replace('parallelGateway id="fork"', 'exclusiveGateway id="fork"')

  const { definitions } = await agendum.deploy({ name: 'order.bpmn', content })
  await agendum.open(page, 'admin', `/modeller/definitions/${definitions[0].id}`)
  await page.getByRole('button', { name: /^检查/ }).click()
  const finding = (code: string) => page.getByRole('listitem').filter({ hasText: code }).first()

  await expect(finding('no-flow-matched')).toContainText(
    '当 amount 为 500 时，“Amount?”没有可走的连线。用条件覆盖这种情况',
  )
  await expect(finding('deadlock')).toContainText('“Both”可能永远等待：来自“Compliance”的分支不会到达。')
  await expect(finding('unconditional-flow')).toContainText('排他网关的这条连线没有条件。')
})

test('a modeller reads the cause of each finding', async ({ page, agendum }) => {
  await loadCompany(agendum)
  const content = read(ORDER)
    .replace('parallelGateway id="fork"', 'exclusiveGateway id="fork"')
    .replace('id="join" name="Both"', 'id="join"')
  const policy = {
    name: 'order.policy.yaml',
    content: 'process: order\nsteps: {finance: {approvers: {role: finanse}}}',
  }
  const { definitions } = await agendum.deploy({ name: 'order.bpmn', content }, policy)
  await agendum.open(page, 'admin', `/modeller/definitions/${definitions[0].id}`)
  await page.getByRole('button', { name: /^检查/ }).click()
  const finding = (code: string) => page.getByRole('listitem').filter({ hasText: code }).first()

  await expect(finding('not-in-directory')).toContainText('“Finance”的审批规则中，用户组 finanse 不存在或没有成员。')
  await expect(finding('unconditional-flow').locator('[lang=en]')).toBeVisible()
  const sentence = finding('deadlock').getByText('“join”可能永远等待')
  expect(await sentence.evaluate((it) => getComputedStyle(it, '::first-letter').textTransform)).toBe('none')

  await agendum.open(page, 'admin', '/modeller')
  const buffer = Buffer.from(read(ORDER).replace(/\$\{amount [^}]*\}/, () => '${amount ＞ 3}'))
  await page.locator('input[type=file]').setInputFiles({ name: 'order.bpmn', mimeType: 'text/xml', buffer })
  await page.getByRole('button', { name: /^检查/ }).click()
  await expect(finding('bad-expression')).toContainText('“＞”是全角符号，请改用半角的“>”。')
})

test('a failure over a hidden field sends the approver to an administrator, who reads its cause', async ({
  page,
  agendum,
}) => {
  await loadCompany(agendum)
  const { name, content } = claim(['check', 'Check', 'manager'], ['double', 'Double', 'hr'])
  const double = '<serviceTask id="double" xmlns:f="http://flowable.org/bpmn" f:expression="${salary * 2}"/>'
  await agendum.deploy(
    { name, content: content.replace(/<userTask id="double".*?>/, () => double) },
    { name: 'claim.policy.yaml', content: 'process: claim\nsteps: {check: {fields: {salary: hidden}}}' },
  )
  const start = { process: 'claim', variables: { salary: '73519元' } }
  const { instance } = await agendum.call('POST /instances', start, 'employee')
  const route = page.getByRole('list', { name: '审批记录' })

  await openTask(page, agendum, 'manager')
  await expect(route).toContainText('流程到这里会失败：表达式出错。')
  expect(JSON.stringify(await agendum.call(`GET /instances/${instance}/route`, undefined, 'manager'))).not.toContain(
    '73519',
  )
  await button(page, '同意').click()
  await dialog(page).getByRole('button', { name: '同意', exact: true }).click()
  await expect(page.getByRole('alert').first()).toContainText('流程中的表达式或脚本出错，请联系管理员。')

  await agendum.open(page, 'admin', `/requests/${instance}`)
  await expect(route).toContainText(/\$\{salary \* 2\}: .*73519元/)
})
