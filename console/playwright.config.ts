import { defineConfig } from '@playwright/test'
import { execSync } from 'node:child_process'

const chromium = process.env.CHROMIUM ?? execSync('command -v chromium', { encoding: 'utf8' }).trim()

export default defineConfig({
  testDir: 'tests',
  forbidOnly: Boolean(process.env.CI),
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    launchOptions: { executablePath: chromium },
    actionTimeout: 20_000,
    locale: 'en-GB',
    timezoneId: 'Asia/Shanghai',
    viewport: { width: 1360, height: 860 },
    contextOptions: { reducedMotion: 'reduce' },
    screenshot: 'only-on-failure',
  },
})
