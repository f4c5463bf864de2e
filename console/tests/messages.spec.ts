import { expect, test } from '@playwright/test'
import { readdirSync } from 'node:fs'
import { read } from './fixtures'

/** The messages of a file, with only their placeholders left. */
const outlineOf = (path: string) =>
  JSON.parse(read(`console/src/${path}`), (_, value) =>
    typeof value === 'string' ? [...new Set(value.match(/\{\w+\}/g))].sort() : value,
  )

test('each message is in both languages, with the same placeholders', () => {
  const paths = readdirSync(new URL('../src', import.meta.url), { recursive: true, encoding: 'utf8' })
  const english = paths.filter((path) => path.endsWith('messages/en.json'))
  expect(english).toContain('inbox/messages/en.json')
  for (const path of english) expect(outlineOf(path.replace('en.json', 'zh.json')), path).toEqual(outlineOf(path))
})
