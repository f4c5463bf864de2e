import { expect, MARKUP, test } from './fixtures'
import { act, button, dialog, pick } from './steps'

test('an administrator sets up a company, and a new user signs in', async ({ page, agendum }) => {
  const add = async (list: string, what: string, id: string, fill?: () => Promise<unknown>) => {
    await page.getByRole('link', { name: list, exact: true }).click()
    await page.getByRole('link', { name: `Add a ${what}` }).click()
    await dialog(page).getByLabel(/^Id/).fill(id)
    await fill?.()
    await button(page, 'Save').click()
  }
  await agendum.open(page, 'admin', '/admin/users')
  await add('Departments', 'department', 'sales')
  await add('Groups', 'group', 'finance')
  await add('Users', 'user', 'mei', async () => {
    await dialog(page).getByLabel('Name').fill(MARKUP)
    await pick(page, 'Departments', 'sales')
    await pick(page, 'Groups', 'finance')
    await page.getByLabel('New password').fill('the first password')
  })
  await expect(page.getByRole('row', { name: 'mei' })).toContainText(MARKUP)
  await add('Users', 'user', 'mei')
  await expect(page.getByRole('alert')).toContainText('is taken')
  await page.keyboard.press('Escape')
  expect(await agendum.call('GET /users/mei')).toMatchObject({ departments: ['sales'], groups: ['finance'] })

  await page.getByRole('link', { name: 'Working calendar' }).click()
  const holidays = page.getByRole('group', { name: 'Holidays' })
  await holidays.getByRole('button', { name: 'Add dates' }).click()
  await holidays.getByLabel('From').fill('2027-10-01')
  await holidays.getByLabel('To').fill('2027-10-07')
  await button(page, 'Save').click()
  await expect.poll(() => agendum.call('GET /calendar')).toMatchObject({ holidays: ['2027-10-01..2027-10-07'] })

  await page.getByRole('link', { name: 'Webhooks' }).click()
  await button(page, 'Add a webhook').click()
  await page.getByLabel('Address').fill(`${agendum.url}/hook`)
  await button(page, 'Save').click()
  await expect(page.getByRole('alert')).toContainText('allowed')
  await page.keyboard.press('Escape')

  await button(page, 'Sign out').click()
  await page.getByLabel('Account', { exact: true }).fill('mei')
  await page.getByLabel('Password').fill('the first password')
  await button(page, 'Sign in').click()
  await page.getByRole('link', { name: 'My account' }).click()
  await button(page, 'Change password').click()
  await page.getByLabel('Current password').fill('the first password')
  for (const label of ['New password', 'The new one again']) await page.getByLabel(label).fill('the second password')
  await button(page, 'Save').click()
  await expect(page.getByText('Your password is changed')).toBeVisible()

  await button(page, 'Issue a token').click()
  await page.getByLabel('What it is for').fill('reports')
  await page.keyboard.press('Enter')
  const headers = { authorization: `Bearer ${await page.getByLabel('Secret').inputValue()}` }
  const status = async () => (await fetch(`${agendum.url}/api/v1/me`, { headers })).status
  expect(await status()).toBe(200)
  await button(page, 'Done').click()
  await act(page, 'Revoke')
  expect(await status()).toBe(401)
})
