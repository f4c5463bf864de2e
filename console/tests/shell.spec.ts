import { ADMIN_PASSWORD, expect, test } from './fixtures'

test('signing in leads on to the address that was asked for, and signing out ends the session', async ({
  page,
  agendum,
}) => {
  await page.goto(`${agendum.url}/#/inbox/done`)
  await page.getByLabel('Account').fill('admin')
  await page.getByLabel('Password').fill('wrong')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('alert')).toContainText('wrong')
  await page.getByLabel('Password').fill(ADMIN_PASSWORD)
  await page.keyboard.press('Enter')
  await expect(page).toHaveURL(/#\/inbox\/done$/)

  await page.getByRole('button', { name: '中文' }).click()
  await page.reload()
  await page.getByRole('button', { name: '退出登录' }).click()
  await expect(page.getByLabel('密码')).toBeVisible()
  expect((await agendum.call('GET /accounts/admin')).tokens).toEqual([])
})

test.describe('without authentication', () => {
  test.use({ command: ['serve', '--no-auth'] })

  test('the console opens at once, as the administrator', async ({ page, agendum }) => {
    await page.goto(agendum.url)
    await expect(page.getByText('Nothing is waiting for you')).toBeVisible()
    await page.getByRole('link', { name: 'Users' }).click()
    await expect(page.getByText('There are no users yet')).toBeVisible()
  })
})
