// What people do on the pages of the inbox.

import type { Page } from '@playwright/test'
import { expect, type Agendum } from './fixtures'

export const COMPANY = {
  departments: [
    { id: 'hq', head: 'director' },
    { id: 'sales', head: 'manager', parent: 'hq' },
  ],
  users: [
    { id: 'director', departments: ['hq'], posts: ['director'] },
    ...['manager', 'employee', 'deputy', 'lead'].map((id) => ({ id, departments: ['sales'] })),
    ...['accountant1', 'accountant2', 'accountant3'].map((id) => ({ id, groups: ['finance'] })),
    { id: 'auditor', groups: ['compliance'] },
    { id: 'cashier', posts: ['cashier'] },
    { id: 'hr', groups: ['hr'] },
  ],
}

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })
export const dialog = (page: Page) => page.getByRole('dialog')
export const timeline = (page: Page) => page.getByRole('list', { name: 'Timeline' })
export const rows = (page: Page) => page.getByRole('main').getByRole('listitem')

export async function pick(page: Page, label: string, text: string) {
  await dialog(page).getByRole('combobox', { name: label }).fill(text)
  await page.getByRole('option', { name: text }).first().click()
}

/** Presses an operation's button, fills in its dialogue, and confirms. */
export async function act(page: Page, name: string, fill?: () => Promise<unknown>) {
  await button(page, name).click()
  await fill?.()
  await dialog(page).getByRole('button', { name, exact: true }).click()
  await expect(dialog(page)).toBeHidden()
}

/** Opens the one thing that waits for someone. */
export async function openTask(page: Page, agendum: Agendum, user: string) {
  await agendum.open(page, user)
  await expect(rows(page)).toHaveCount(1)
  await rows(page).click()
}

/** Submits a start form, and gives the address of the request. */
export async function submit(page: Page) {
  await button(page, 'Submit').dblclick()
  await expect(page).toHaveURL(/#\/requests\//)
  return new URL(page.url()).hash.slice(1)
}

/** Confirms a repair's dialogue. */
export async function giveReason(page: Page, reason: string) {
  await page.getByLabel('Reason').fill(reason)
  await page.keyboard.press('Enter')
  await expect(dialog(page)).toBeHidden()
}
