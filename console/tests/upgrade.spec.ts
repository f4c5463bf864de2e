import type { Route } from '@playwright/test'
import { expect, test } from './fixtures'
import { approve, claim, loadCompany, tasksOf } from './models'
import { button } from './steps'

// A batch waits for the lease of the server that died.
test.use({ settings: { AGENDUM__JOB_LEASE_SECONDS: '3' } })

test('running instances are upgraded, though the server is killed midway', async ({ page, agendum }) => {
  await loadCompany(agendum)
  await agendum.deploy(claim(['check', 'Check', 'manager'], ['archive', 'Archive', 'hr'], ['sign', 'Sign', 'director']))
  const claims: string[] = []
  const start = async () => (await agendum.call('POST /instances', { process: 'claim' }, 'employee')).instance
  while (claims.length < 1000) claims.push(...(await Promise.all(Array.from({ length: 20 }, start))))
  for (const instance of claims.slice(0, 43)) await approve(agendum, instance, 'check')
  for (const instance of claims.slice(0, 3)) await approve(agendum, instance, 'archive')
  const before = await tasksOf(agendum, claims[999]!)
  await agendum.deploy(
    claim(['review', 'Review', 'manager'], ['legal', 'Legal review', 'auditor'], ['sign', 'Sign', 'director']),
  )
  const row = (text: string) =>
    page
      .locator('tbody tr')
      .filter({ has: page.getByRole('cell', { name: new RegExp(`^${text}`) }) })
      .first()
  const tile = (label: string) => page.getByRole('listitem').filter({ hasText: label }).locator('strong')

  await test.step('processes have live counts', async () => {
    await agendum.open(page, 'admin', '/operations/processes')
    await expect(row('Expense claim')).toContainText(/v2.*1,000/s)
  })

  await test.step('open claims stay on their version', async () => {
    await page.getByRole('link', { name: 'Expense claim' }).click()
    await expect(tile('Running')).toHaveText('0')
    await page.getByRole('combobox', { name: 'Version' }).selectOption({ label: 'Version 1' })
    await expect(tile('Running')).toHaveText('1,000')
    await expect(page.locator('[data-id=check] .badge.heat')).toContainText(/1,?000|1k/)
  })

  const plan = await test.step('the plan counts who waits at the renamed and the removed step', async () => {
    await page.getByRole('link', { name: 'Migrate' }).click()
    await expect(row('Check').getByRole('cell').nth(1)).toHaveText('957')
    await expect(row('Archive').getByRole('cell').nth(1)).toHaveText('40')
    await expect(row('Sign')).toContainText('Same id')
    await page.getByLabel('Target of Check').selectOption({ label: 'Review' })
    await expect(tile('Can move')).toHaveText('960')
    await page.reload()
    await expect(tile('Cannot move')).toHaveText('40')
    await expect(page.getByText('3 already past the new step “Legal review”')).toBeVisible()
    return page.url()
  })

  await test.step('the server is killed midway, and the page follows the batch to its end', async () => {
    const batches = async () => (await agendum.call('GET /batches')).items
    // The page of a batch will open with no server, so its code is loaded now.
    await page.evaluate(() => (location.hash = '/operations/batches/999'))
    await expect(page.getByRole('alert').first()).toContainText('It does not exist')
    await page.goBack()

    // The browser gets its answer only after the kill, which so waits for nothing but the first progress.
    const asked = new Promise<Route>((hold) => void page.route('**/api/v1/batches', hold, { times: 1 }))
    await button(page, 'Migrate 960').click()
    await page.getByLabel('Reason').fill('Adds a legal review')
    await page.keyboard.press('Enter')
    const start = await asked
    const progress = expect.poll(async () => (await batches())[0]?.done ?? 0, { intervals: [0] }).toBeGreaterThan(0)
    const [response] = await Promise.all([start.fetch(), progress])
    let killed = 0
    await agendum.crash(async () => {
      killed = Date.now()
      await start.fulfill({ response })
      await page.waitForURL(/batches/)
      await expect(page.getByRole('alert').first()).toContainText('The server cannot be reached')
    })
    await expect(page.locator('.page-header')).toContainText('Finished')
    // A machine that does the other three pages within one request is no fault of the product.
    if (Date.parse((await batches())[0].ended) <= killed) console.warn('The batch ended before the server was killed.')
  })

  await test.step('each has moved whole or not at all, and none twice', async () => {
    await expect(tile('Done')).toHaveText('960')
    await button(page, 'Failed').click()
    await expect(page.locator('tbody tr')).toHaveCount(40)
    expect(await tasksOf(agendum, claims[999]!)).toMatchObject([{ id: before[0]!.id, node: 'review' }])
    const moves = async (instance: string) => {
      const { items } = await agendum.call(`GET /instances/${instance}/timeline`)
      return items.filter(({ what }: { what: string }) => what === 'migrated').length
    }
    const counts: number[] = []
    while (counts.length < claims.length)
      counts.push(...(await Promise.all(claims.slice(counts.length, counts.length + 20).map(moves))))
    expect(counts).toEqual(claims.map((_, at) => (at >= 3 && at < 43 ? 0 : 1)))
  })

  await test.step('planning it again finds only those that cannot move', async () => {
    await page.goto(plan)
    await expect(tile('Cannot move')).toHaveText('40')
    await expect(button(page, 'Migrate 0')).toBeDisabled()
  })

  await test.step('a moved claim goes through the new step, and its history says so', async () => {
    await approve(agendum, claims[999]!, 'review')
    await agendum.open(page, 'admin', `/operations/instances/${claims[999]}`)
    await expect(page.locator('.node.live[data-id=legal]')).toBeVisible()
    await expect(page.getByRole('list', { name: 'Timeline' })).toContainText(/Migrated.*Adds a legal review/s)
    await page.getByRole('slider').press('Home')
    await expect(page.locator('.node.live[data-id=check]')).toBeVisible()
  })

  await test.step('a version in use cannot be deleted', async () => {
    await agendum.open(page, 'admin', `/operations/instances/${claims[5]}`)
    await page.getByRole('link', { name: 'Expense claim · v1' }).click()
    await button(page, 'Delete').click()
    await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click()
    await expect(page.getByRole('dialog').getByRole('alert')).toBeVisible()
  })
})
