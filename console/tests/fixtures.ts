import { test as base, expect, type Page } from '@playwright/test'
import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { ADMIN_PASSWORD, startAgendum } from '../scripts/agendum.js'

export { expect, ADMIN_PASSWORD }

/** Would run, or load an image, wherever it was taken for markup. */
export const MARKUP = '<img src=x onerror=alert(1)><b>bold</b>'

/** The running program, for arranging what a test is not about. */
export class Agendum {
  private tokens = new Map<string, string>()

  readonly url: string
  wasKilled = false

  constructor(private program: Awaited<ReturnType<typeof startAgendum>>) {
    this.url = program.url
  }

  /** Ends it with no warning, does something meanwhile, and starts it again. */
  async crash(meanwhile: () => Promise<unknown>) {
    this.wasKilled = true
    await this.program.kill()
    await meanwhile()
    await this.program.restart()
  }

  /** Calls the API as the administrator, who may act for `user`. */
  async call(route: string, body?: unknown, user?: string) {
    const [method, path] = route.split(' ')
    const headers = new Headers({ authorization: `Basic ${btoa(`admin:${ADMIN_PASSWORD}`)}` })
    if (user) headers.set('agendum-user', encodeURIComponent(user))
    if (!(body instanceof FormData)) headers.set('content-type', 'application/json')
    const sent = body instanceof FormData ? body : JSON.stringify(body)
    const answer = await fetch(`${this.url}/api/v1${path}`, { method, headers, body: sent })
    const text = await answer.text()
    if (!answer.ok) throw new Error(`${route}: ${text}`)
    return text ? JSON.parse(text) : undefined
  }

  /** Deploys files: paths from the project's root, or names with contents. */
  deploy(...files: (string | { name: string; content: string })[]) {
    const form = new FormData()
    for (const file of files) {
      const { name, content } = typeof file === 'string' ? { name: basename(file), content: read(file) } : file
      form.append('file', new Blob([content]), name)
    }
    return this.call('POST /deployments', form)
  }

  /** Opens an address of the console as someone. Any account but `admin` is made on first use, with these roles. */
  async open(page: Page, account: string, address = '/', roles = ['user']) {
    if (!this.tokens.has(account)) {
      if (account !== 'admin') await this.call(`PUT /accounts/${account}`, { roles })
      this.tokens.set(account, (await this.call(`POST /accounts/${account}/tokens`, { name: 'test' })).secret)
    }
    await page.goto(`${this.url}/health`)
    await page.evaluate((token) => localStorage.setItem('agendum/token', token!), this.tokens.get(account))
    await page.goto(`${this.url}/#${address}`)
  }
}

export const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8')

export const test = base.extend<{ command: string[]; settings: Record<string, string>; agendum: Agendum }>({
  command: [['serve'], { option: true }],
  settings: [{}, { option: true }],

  agendum: async ({ command, settings }, use) => {
    const program = await startAgendum(command, settings)
    await use(new Agendum(program))
    await program.stop()
  },

  // Chromium reports each violation of the content security policy as an error.
  page: async ({ page, agendum }, use) => {
    const faults: string[] = []
    const isRefusal = (text: string) =>
      /^Failed to load resource: .* status of 4\d\d/.test(text) || (agendum.wasKilled && text.includes('net::ERR_'))
    page.on('console', (line) => line.type() === 'error' && !isRefusal(line.text()) && faults.push(line.text()))
    page.on('pageerror', (error) => faults.push(String(error.stack)))
    page.on('request', (request) => {
      if (/^http/.test(request.url()) && !request.url().startsWith(agendum.url)) faults.push(`loads ${request.url()}`)
    })
    await use(page)
    await page.close()
    expect(faults).toEqual([])
  },
})
