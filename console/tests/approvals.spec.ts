import { readFileSync } from 'node:fs'
import { expect, test } from './fixtures'
import { act, button, COMPANY, dialog, openTask, pick, rows, submit, timeline } from './steps'

test.beforeEach(({ agendum }) => agendum.call('PUT /organisation', COMPANY))

test('a leave request goes by way of a deputy, who withdraws and approves again', async ({ page, agendum }) => {
  await agendum.deploy('examples/approvals/timeoff.snaker', 'examples/approvals/timeoff.policy.yaml')
  await agendum.open(page, 'employee', '/start')
  await page.getByRole('link', { name: '请假' }).click()
  await expect(page.getByRole('group', { name: 'Diagram' })).toContainText('经理审批')
  const route = page.getByRole('list', { name: 'Route' }).getByRole('listitem')
  await page.getByLabel('days').fill('2')
  await expect(route).toHaveText([/You/, /经理审批.*manager/, /End/])
  await page.getByLabel('days').fill('5')
  await expect(route).toHaveText([/You/, /经理审批.*manager/, /总监审批.*director/, /End/])
  expect((await agendum.call('GET /instances')).items).toEqual([])

  const request = await submit(page)
  await expect(page.getByText(/LV\d{8}-001/)).toBeVisible()
  expect((await agendum.call('GET /instances')).items).toHaveLength(1)
  await act(page, 'Urge')
  await expect(timeline(page)).toContainText('Urged')
  await expect(button(page, 'Urge')).toBeHidden()

  await agendum.open(page, 'manager', '/account')
  await button(page, 'Add a proxy').click()
  await pick(page, 'Deputy', 'deputy')
  await button(page, 'Save').click()
  await expect(rows(page).first()).toContainText('acts for')
  await page.getByRole('link', { name: 'To-do' }).click()
  await expect(rows(page)).toHaveText([/经理审批/])
  await agendum.open(page, 'lead', request)
  await expect(page.getByRole('alert')).toContainText('may not see it')

  await openTask(page, agendum, 'deputy')
  await act(page, 'Approve')
  await act(page, 'Withdraw my answer')
  await act(page, 'Approve')
  const acts = timeline(page).getByRole('listitem').filter({ hasText: 'deputy for manager' })
  await expect(acts).toHaveText([/Approved\s*Superseded/, /Withdrew/, /Approved(?!\s*Superseded)/])

  await openTask(page, agendum, 'director')
  await act(page, 'Approve', () => dialog(page).getByLabel('Comment').fill('同意'))
  await expect(page.locator('.page-header')).toContainText('Approved')

  await agendum.open(page, 'hr', '/inbox/copies')
  await expect(rows(page)).toHaveText([/Unread/])
  await rows(page).click()
  await expect(timeline(page)).toContainText('同意')
  await page.goBack()
  await expect(rows(page)).toHaveText([/^(?!.*Unread).*Approved/])

  await agendum.open(page, 'deputy', request)
  await expect(timeline(page)).toBeVisible()
  await expect(button(page, 'Withdraw my answer')).toBeHidden()
})

test('an expense claim is countersigned, returned three times and paid', async ({ page, agendum }) => {
  await agendum.deploy('examples/approvals/expense.bpmn', 'examples/approvals/expense.policy.yaml')
  const answer = async (user: string, operation: string) => {
    const [task] = (await agendum.call('GET /me/to-do', undefined, user)).items
    await agendum.call(`POST /tasks/${task.id}/actions`, { operation }, user)
  }
  const sendBack = (target: string, comment: string) =>
    act(page, 'Return', async () => {
      await page.getByLabel('Return to').selectOption({ label: target })
      await page.getByLabel('Once it is resubmitted').selectOption('continue')
      await dialog(page).getByLabel('Comment').fill(comment)
    })

  await agendum.open(page, 'employee', '/start/expense')
  await page.getByLabel('金额').fill('8000')
  await page.getByLabel('account', { exact: true }).fill('"6222 0000"')
  await submit(page)

  await openTask(page, agendum, 'manager')
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('8,000')
  await expect(page.getByRole('main')).not.toContainText('6222')
  await expect(page.getByLabel('金额')).toBeHidden()
  await act(page, 'Add approvers', () => pick(page, 'People', 'lead'))
  await expect(page.getByText('waits for the people who were added')).toBeVisible()
  await expect(button(page, 'Approve')).toBeHidden()
  await answer('lead', 'approve')
  await page.reload()
  await act(page, 'Approve')

  await answer('accountant1', 'approve')
  await openTask(page, agendum, 'accountant2')
  await act(page, 'Reject')
  await expect(timeline(page)).toContainText('1 for, 1 against')

  await openTask(page, agendum, 'auditor')
  await sendBack('The starter', '请补发票')
  await openTask(page, agendum, 'employee')
  await expect(page.getByRole('region', { name: 'Your task' })).toContainText('请补发票')
  const receipt = { name: 'receipt.txt', mimeType: 'text/plain', buffer: Buffer.from('8000.00') }
  await act(page, 'Resubmit', () => dialog(page).locator('[type=file]').setInputFiles(receipt))
  await expect(timeline(page)).toContainText('1 for, 1 against')

  await openTask(page, agendum, 'auditor')
  const saving = page.waitForEvent('download')
  await timeline(page).getByRole('button', { name: 'receipt.txt' }).click()
  expect(readFileSync(await (await saving).path(), 'utf8')).toBe('8000.00')
  await sendBack('The starter', 'The sum is wrong')
  await openTask(page, agendum, 'employee')
  await page.getByLabel('金额').fill('12000')
  await act(page, 'Resubmit')
  await expect(timeline(page)).toContainText(/Approvals start over.*amount/)
  await expect(timeline(page)).toContainText('Superseded')
  await expect(timeline(page)).toContainText('Director 总监审批')

  await answer('manager', 'approve')
  await Promise.all(['accountant1', 'accountant2', 'auditor'].map((user) => answer(user, 'approve')))
  await openTask(page, agendum, 'director')
  await sendBack('Compliance 合规审核', 'Please look again')
  await answer('auditor', 'approve')
  await page.reload()
  await act(page, 'Approve')
  await openTask(page, agendum, 'cashier')
  await act(page, 'Approve')
  await expect(page.locator('.page-header')).toContainText('Approved')
  await expect(timeline(page).getByText('Returned', { exact: true })).toHaveCount(3)
})

test('a seat is lent and handed over, and the starter recalls and cancels', async ({ page, agendum }) => {
  await agendum.deploy('examples/approvals/expense.bpmn', 'examples/approvals/expense.policy.yaml')
  const { instance } = await agendum.call(
    'POST /instances',
    { process: 'expense', variables: { amount: 1 } },
    'employee',
  )
  await agendum.open(page, 'manager', `/requests/${instance}`)
  await act(page, 'Delegate', () => pick(page, 'Person', 'lead'))
  await agendum.open(page, 'lead', `/requests/${instance}`)
  await act(page, 'Give my opinion')
  await agendum.open(page, 'manager', `/requests/${instance}`)
  await act(page, 'Transfer', () => pick(page, 'Person', 'deputy'))
  await agendum.open(page, 'employee', `/requests/${instance}`)
  await act(page, 'Copy to…', () => pick(page, 'People', 'hr'))
  await act(page, 'Recall')
  await expect(page.getByLabel('金额')).toHaveValue('1')
  await act(page, 'Cancel request')
  const happened = ['Started', 'Delegated', 'Gave an opinion', 'Transferred', 'Copied', 'Recalled', 'Cancelled']
  await expect(timeline(page).locator('.what')).toHaveText(happened)
})
