import type { Page } from '@playwright/test'
import { expect, MARKUP, test, type Agendum } from './fixtures'
import { approve, claim, loadCompany, tasksOf } from './models'
import { button, giveReason } from './steps'

const goTo = (page: Page, name: string) => page.getByRole('navigation').getByRole('link', { name, exact: true }).click()

async function pick(page: Page, label: string, text: string) {
  await page.getByRole('combobox', { name: label }).fill(text)
  await page.getByRole('option', { name: text }).first().click()
}

/** Does all that waits for the budget service. Gives how many jobs there were. */
async function serve(agendum: Agendum, outcome: 'complete' | 'fail') {
  const { items } = await agendum.call('POST /work/fetch', { worker: 'w', topics: ['budget'], limit: 100 })
  const failure = outcome === 'fail' && { error: 'The budget service is down', attempts_left: 0 }
  for (const { id } of items) await agendum.call(`POST /work/${id}/${outcome}`, { worker: 'w', ...failure })
  return items.length
}

test('an operator repairs stuck instances', async ({ page, agendum }) => {
  await loadCompany(agendum)
  await agendum.deploy('console/tests/models/order.bpmn')
  const order = async (business_key: string, amount: number): Promise<string> =>
    (await agendum.call('POST /instances', { process: 'order', business_key, variables: { amount } }, 'employee'))
      .instance
  const [vacant, undecided] = [await order('PO-vacant', 900), await order('PO-undecided', 500)]
  await serve(agendum, 'complete')
  for (let number = 1; number <= 20; number++) await order(`PO-${number}`, 100)
  await serve(agendum, 'fail')
  await expect.poll(() => tasksOf(agendum, vacant)).toHaveLength(1)
  await approve(agendum, vacant, 'finance')
  const [decision] = (await agendum.call(`GET /jobs?instance=${undecided}`)).items
  await agendum.call(`PATCH /jobs/${decision.id}`, { attempts_left: 1, due: '2020-01-01T00:00:00Z' })
  await expect.poll(async () => (await agendum.call('GET /incident-groups')).items).toHaveLength(3)
  const why = page.getByRole('region', { name: 'Why is it waiting?' })
  const timeline = page.getByRole('list', { name: 'Timeline' })
  const group = (cause: string) => page.getByRole('article').filter({ hasText: cause })

  await test.step('incidents are grouped by cause', async () => {
    await agendum.open(page, 'admin', '/operations/incidents')
    await expect(group('A worker failed')).toContainText('20')
    await expect(group('A decision has no matching line')).toContainText('Amount?')
    await group('A step has no approver').getByRole('button', { name: 'Instances' }).click()
    await expect(page.getByRole('link', { name: 'PO-vacant' })).toBeVisible()
  })

  await test.step('why one waits is said, and marked on its diagram', async () => {
    await page.getByRole('link', { name: 'PO-vacant' }).click()
    await expect(why).toContainText(/has "Finance" and awaits "Compliance", which has no active approver/)
    await expect(page.locator('.node.selected[data-id=compliance]')).toBeVisible()
  })

  await test.step('assigning an approver ends the incident', async () => {
    await button(page, 'Assign').click()
    await pick(page, 'Give it to', 'auditor')
    await giveReason(page, 'The post is vacant')
    await expect(why).toContainText('Can finish')
    await expect(timeline).toContainText('The post is vacant')
    expect(await tasksOf(agendum, vacant)).toMatchObject([{ node: 'compliance', assignee: 'auditor' }])
  })

  await test.step('a variable is searched for', async () => {
    await goTo(page, 'Instances')
    await page.getByRole('searchbox', { name: 'Variables' }).fill('amount >= 500, amount < 900')
    await expect(page.locator('tbody tr')).toHaveText([/PO-undecided/])
  })

  await test.step('a decision shows what it read, and is corrected', async () => {
    await page.getByRole('link', { name: 'PO-undecided' }).click()
    await expect(why).toContainText('${amount > 500}')
    await expect(why).toContainText('amount = 500')
    await button(page, 'Correct and retry').click()
    await page.getByRole('dialog').getByLabel('amount').fill('499')
    await giveReason(page, 'Mistyped')
    await expect(page.locator('.node.live[data-id=pay]')).toBeVisible()
    await expect(timeline).toContainText('amount: 500 → 499')
  })

  await test.step('the slider shows it as it was', async () => {
    await page.getByRole('slider').press('Home')
    await expect(page.locator('.node.live[data-id=reserve]')).toBeVisible()
    await expect(page.getByRole('region', { name: 'Variables' })).toContainText('500')
    await expect(page).toHaveURL(/revision=1$/)
  })

  await test.step('a jump into one branch is planned, warned of, and changes nothing', async () => {
    await button(page, 'Back to now').click()
    await button(page, 'Move tokens').click()
    await page.getByRole('checkbox', { name: 'Pay' }).check()
    await page.getByRole('dialog').getByRole('button', { name: 'Finance' }).press('Enter')
    const plan = page.getByRole('region', { name: 'Plan' })
    await expect(plan).toContainText(/Would close\s*Pay.*Would open\s*Finance.*could never finish.*Both/s)
    await expect(page.getByRole('dialog').getByRole('button', { name: 'Move tokens' })).toBeDisabled()
    expect(await tasksOf(agendum, undecided)).toMatchObject([{ node: 'pay' }])
  })

  await test.step('failed calls are retried at once, with a result for each', async () => {
    await page.keyboard.press('Escape')
    await goTo(page, 'Incidents')
    await group('A worker failed').getByRole('button', { name: 'Retry all' }).click()
    await giveReason(page, 'The service is back')
    await expect(page.locator('tbody tr').filter({ hasText: 'Done' })).toHaveCount(20)
    expect(await serve(agendum, 'complete')).toBe(20)
  })

  await test.step('a leaver’s seats are handed over', async () => {
    await goTo(page, 'Batches')
    await button(page, 'Hand over tasks').click()
    await pick(page, 'From', 'auditor')
    await pick(page, 'Successor', 'deputy')
    await giveReason(page, 'Has left')
    await expect(page.locator('tbody tr')).toHaveText([/Done/])
    expect(await tasksOf(agendum, vacant)).toMatchObject([{ assignee: 'deputy' }])
  })

  await test.step('every repair shows with its actor and reason', async () => {
    await page.locator('tbody').getByRole('link').click()
    const repairs = timeline.getByRole('listitem').filter({ hasText: 'Repair' })
    await expect(repairs).toHaveText([/admin.*The post is vacant/s, /admin.*Has left/s])
  })

  await test.step('an employee is refused', async () => {
    await agendum.open(page, 'employee', `/operations/instances/${vacant}`)
    await expect(page.getByRole('heading', { level: 1 }).or(page.locator('.empty')).first()).toBeVisible()
    await expect(page.getByRole('link', { name: 'Incidents' })).toBeHidden()
    await expect(button(page, 'Move tokens')).toBeHidden()
    const headers = { authorization: `Bearer ${await page.evaluate(() => localStorage.getItem('agendum/token'))}` }
    const answer = await page.request.post(`${agendum.url}/api/v1/repairs/${vacant}`, {
      headers,
      data: { action: 'cancel' },
    })
    expect(answer.status()).toBe(403)
  })
})

test('a timer is rescheduled and fired, and markup stays text through suspending and cancelling', async ({
  page,
  agendum,
}) => {
  const model = claim(['check', MARKUP, 'manager'])
  const timer =
    '<intermediateCatchEvent id="end" name="Cool off"><timerEventDefinition><timeDuration>P2D</timeDuration></timerEventDefinition></intermediateCatchEvent>'
  await agendum.deploy({ ...model, content: model.content.replace('<endEvent id="end"/>', timer) })
  const start = { process: 'claim', name: MARKUP, variables: { [MARKUP]: MARKUP } }
  const [timed, held] = [await agendum.call('POST /instances', start), await agendum.call('POST /instances', start)]
  await approve(agendum, timed.instance, 'check')

  await test.step('the timer', async () => {
    await agendum.open(page, 'admin', '/operations/jobs?kind=timer')
    await button(page, 'Reschedule').click()
    await page.getByLabel('Due').fill('2040-05-06T07:08')
    await button(page, 'Save').click()
    await expect(page.locator('tbody tr')).toContainText('6 May 2040, 07:08')
  })

  await test.step('the instance', async () => {
    await button(page, 'Run now').click()
    await page.getByRole('dialog').getByRole('button', { name: 'Run now' }).click()
    await expect(page.getByText('No jobs')).toBeVisible()
    await agendum.open(page, 'admin', `/operations/instances/${held.instance}`)
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(MARKUP)
    await expect(page.getByRole('region', { name: 'Why is it waiting?' })).toContainText(MARKUP)
    await button(page, `Edit ${MARKUP}`).click()
    await page.getByRole('dialog').getByRole('textbox', { name: MARKUP }).fill('[1, 2]')
    await giveReason(page, MARKUP)
    for (const action of ['Suspend', 'Resume', 'Cancel instance']) {
      await button(page, action).click()
      await giveReason(page, MARKUP)
    }
    await expect(page.locator('.page-header')).toContainText('Cancelled')
    await expect(page.getByRole('region', { name: 'Variables' })).toContainText('[ 1, 2 ]')
    await expect(page.locator('main img, main b')).toHaveCount(0)
  })
})
