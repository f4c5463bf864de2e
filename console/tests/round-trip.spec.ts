import { execFileSync } from 'node:child_process'
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, test } from './fixtures'
import { download, openFile } from './modelling'

/** A folder of BPMN files, and the built example `compiled` of `agendum-formats`. */
const { MODELS, COMPILED } = process.env

test.skip(!MODELS, 'MODELS names no folder of files')

test('opening and saving a file changes nothing in its compiled definition', async ({ page, agendum }) => {
  test.setTimeout(900_000)
  const files = readdirSync(MODELS!, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.bpmn(20\.xml)?$/.test(name),
  )
  const compiled = (path: string) => readFileSync(`${path}.compiled`, 'utf8').replace(/Span \{[^}]*\}/g, '')
  expect(files).not.toEqual([])
  await agendum.open(page, 'admin', '/modeller')
  for (const [at, name] of files.entries()) {
    const [before, after] = [test.info().outputPath(`${at}.bpmn`), test.info().outputPath(`${at}.saved.bpmn`)]
    copyFileSync(join(MODELS!, name), before)
    await openFile(page, basename(name), readFileSync(before))
    writeFileSync(after, await download(page))
    execFileSync(COMPILED!, [before, after])
    expect.soft(compiled(before), `${name} compiles`).toContain('Definition {')
    expect.soft(compiled(after), name).toBe(compiled(before))
  }
  console.log(`${files.length} files were opened and saved.`)
})
