import type { Page } from '@playwright/test'
import { readFileSync } from 'node:fs'
import { expect } from './fixtures'

export async function openFile(page: Page, name: string, buffer: Buffer) {
  await page.evaluate(() => (location.hash = '/modeller'))
  await page.locator('input[type=file]').setInputFiles({ name, buffer, mimeType: 'application/xml' })
  await expect(page.getByRole('button', { name: 'Download' })).toBeEnabled()
}

export async function download(page: Page) {
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download' }).click(),
  ])
  return readFileSync(await saved.path(), 'utf8')
}
