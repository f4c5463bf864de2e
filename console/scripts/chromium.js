import { execSync } from 'node:child_process'

/** The system's browser, so that Playwright downloads none. */
export const CHROMIUM = process.env.CHROMIUM ?? execSync('command -v chromium', { encoding: 'utf8' }).trim()
