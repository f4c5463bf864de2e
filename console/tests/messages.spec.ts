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

const chinese = JSON.parse(read('console/src/server/messages/zh.json'))

test('each code that the server can send is worded in Chinese, and each finding has advice', () => {
  // `.ci/docs/codes.py` holds this page to the source.
  const sections = read('docs/errors.md').split(/^(?=##)/m)
  const codesIn = (sections: string[]) =>
    sections
      .filter((section) => !/^#+ (The command line|Found in an application)/.test(section))
      .flatMap((section) => section.match(/^\| `[^|]*/gm) ?? [])
      .flatMap((cell) => cell.match(/[a-z][a-z-]*/g)!)
  const titled = (title: string) => sections.findIndex((section) => section.startsWith(`## ${title}`))
  const [findings, faults] = [codesIn(sections.slice(titled('In files'))), codesIn([sections[titled('Faults')]!])]

  expect(codesIn(sections).filter((code) => !chinese.code[code])).toEqual([])
  expect(findings).toContain('deadlock')
  expect(findings.filter((code) => !chinese.advice[code])).toEqual([])
  const { cause } = JSON.parse(read('console/src/operations/messages/zh.json'))
  expect(Object.keys(cause).sort()).toEqual([...faults, 'other'].sort())
})

/** Each use of `phrase!` in Rust, as its kind and the names of its facts. */
function* phrasesIn(source: string) {
  for (const { 0: opening, 1: kind, index } of source.matchAll(/phrase!\(\s*"([a-z-]+)",/g)) {
    let rest = source.slice(index + opening.length).replaceAll(/"(?:[^"\\]|\\.)*"/gs, '')
    while (/^[^()]*\(/.test(rest)) rest = rest.replace(/\([^()]*\)/, '')
    yield { kind: kind!, facts: [...rest.split(')')[0]!.matchAll(/,\s*(\w+)/g)].map(([, name]) => name) }
  }
}

test('each phrase of the server is worded in Chinese, from facts that it has', () => {
  const paths = readdirSync(new URL('../../crates', import.meta.url), { recursive: true, encoding: 'utf8' })
  const sources = paths.filter((path) => /\/src\/.*\.rs$/.test(path)).map((path) => read(`crates/${path}`))
  const phrases = sources.flatMap((source) => [...phrasesIn(source)])

  expect(Object.keys(chinese.phrase).sort()).toEqual([...new Set(phrases.map(({ kind }) => kind))].sort())
  for (const { kind, facts } of phrases) {
    const gaps = chinese.phrase[kind].match(/(?<=\{)\w+(?=\})/g) ?? []
    expect(facts, kind).toEqual(expect.arrayContaining(gaps))
  }
})
