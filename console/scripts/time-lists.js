// Opens each list of the console in a browser with an empty cache, and prints a line of JSON for each: the
// milliseconds from the start of loading until its first row is drawn. A list without rows is an error.
//
//   AGENDUM_TOKEN=… node scripts/time-lists.js URL --holder USER --starter USER --reader USER --process KEY --test 'amount>100'
//
// The token is an administrator's, who acts for those users. A server without authentication needs none.

import { chromium } from '@playwright/test'
import { parseArgs } from 'node:util'
import { CHROMIUM } from './chromium.js'

const PATIENCE_MS = 600_000

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    // Users with tasks to do and done, with requests, and with copies.
    holder: { type: 'string', default: 'admin' },
    starter: { type: 'string', default: 'admin' },
    reader: { type: 'string', default: 'admin' },
    // Whose heat map is opened.
    process: { type: 'string' },
    // Of variables, as the search takes them.
    test: { type: 'string', multiple: true, default: [] },
    only: { type: 'string', default: '' },
  },
})
const [url, token] = [positionals[0]?.replace(/\/$/, ''), process.env.AGENDUM_TOKEN ?? '']
if (!url) throw new Error('name the URL of a server')

async function findDefinition() {
  const query = new URLSearchParams({ latest: 'true', ...(values.process && { key: values.process }) })
  const headers = new Headers(token ? { authorization: `Bearer ${token}` } : {})
  const answer = await fetch(`${url}/api/v1/definitions?${query}`, { headers })
  const reply = await answer.json()
  if (!reply.items?.length) throw new Error(reply.detail ?? 'there is no such process')
  return reply.items[0].id
}

const [ITEM, ROW] = ['main .card ul > li', 'main tbody tr']
const processPage = `/operations/processes/${await findDefinition()}`
const LISTS = [
  { name: 'To do', address: '/inbox/to-do', row: ITEM, user: values.holder },
  { name: 'Done', address: '/inbox/done', row: ITEM, user: values.holder },
  { name: 'Started', address: '/inbox/started', row: ITEM, user: values.starter },
  { name: 'Copies', address: '/inbox/copies', row: ITEM, user: values.reader },
  { name: 'Running instances', address: '/operations/instances' },
  { name: 'Ended instances', address: '/operations/instances?state=ended' },
  ...values.test.map((test) => ({
    name: `Instances by ${test.match(/^[^=!<>~]*/)}`,
    address: `/operations/instances?${new URLSearchParams({ state: 'any', variables: test })}`,
  })),
  { name: 'Incidents', address: '/operations/incidents', row: 'main article' },
  { name: 'Jobs', address: '/operations/jobs' },
  { name: 'Timers', address: '/operations/jobs?kind=timer' },
  { name: 'Processes', address: '/operations/processes' },
  { name: 'Heat map', address: processPage, row: 'main .badge.heat' },
  { name: 'Users', address: '/admin/users' },
]

/** @param {{ address: string, row?: string, user?: string }} list */
async function time({ address, row = ROW, user }) {
  const page = await browser.newPage({ extraHTTPHeaders: user ? { 'agendum-user': encodeURIComponent(user) } : {} })
  if (token) await page.addInitScript((token) => localStorage.setItem('agendum/token', token), token)
  await page.goto(`${url}/#${address}`, { waitUntil: 'commit' })
  const look = (/** @type {string} */ row) =>
    document.querySelector(row) ? performance.now() : document.querySelector('.empty, .note.bad')?.textContent
  const outcome = await (await page.waitForFunction(look, row, { timeout: PATIENCE_MS })).jsonValue()
  await page.close()
  if (typeof outcome !== 'number') throw new Error(`${address} shows no rows: ${outcome}`)
  return Math.round(outcome)
}

const browser = await chromium.launch({ executablePath: CHROMIUM })
try {
  // The browser's own start is no part of any list.
  await (await browser.newPage()).goto(`${url}/health`)
  for (const list of LISTS.filter(({ name }) => name.includes(values.only))) {
    console.log(JSON.stringify({ list: list.name, ms: await time(list) }))
  }
} finally {
  await browser.close()
}
