import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

const BINARY = resolve(process.env.AGENDUM_BIN ?? fileURLToPath(new URL('../../target/debug/agendum', import.meta.url)))

export const ADMIN_PASSWORD = 'a password for tests'

/**
 * Starts the real program on a free port, in a scratch folder that `stop` removes.
 * @param {string[]} command such as `['serve', '--no-auth']`
 * @param {Record<string, string>} settings environment variables
 */
export async function startAgendum(command, settings = {}) {
  const cwd = await mkdtemp(join(tmpdir(), 'agendum-console-'))
  const options = { cwd, env: { AGENDUM_ADMIN_PASSWORD: ADMIN_PASSWORD, ...settings } }
  let running = await launch([...command, '--listen', '127.0.0.1:0'], options)
  const { url } = running
  return {
    url,
    kill: () => running.end('SIGKILL'),
    /** After `kill`: on the same database, at the same address. */
    async restart() {
      running = await launch([...command, '--listen', new URL(url).host], options)
    },
    async stop() {
      await running.end('SIGTERM')
      await rm(cwd, { recursive: true })
    },
  }
}

/**
 * @param {string[]} command
 * @param {import('node:child_process').SpawnOptionsWithoutStdio} options
 */
async function launch(command, options) {
  const child = spawn(BINARY, [...command, '--json'], options)
  const closed = once(child, 'close')
  const end = (/** @type {NodeJS.Signals} */ signal) => (child.kill(signal), closed)
  let output = ''
  child.stderr.on('data', (text) => (output += text))
  /** @type {string} */
  const url = await new Promise((found, failed) => {
    child.stdout.on('data', (text) => {
      output += text
      const announced = /"url":\s*"(http.*?)\/?"/.exec(output)
      if (announced?.[1]) found(announced[1])
    })
    closed.then(() => failed(new Error(`${BINARY} ended: ${output}`)), failed)
  })
  return { url, end }
}
