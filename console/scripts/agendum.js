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
 * @returns {Promise<{ url: string, stop: () => Promise<void> }>}
 */
export async function startAgendum(command) {
  const cwd = await mkdtemp(join(tmpdir(), 'agendum-console-'))
  const env = { AGENDUM_ADMIN_PASSWORD: ADMIN_PASSWORD }
  const child = spawn(BINARY, [...command, '--listen', '127.0.0.1:0', '--json'], { cwd, env })
  const closed = once(child, 'close')
  const stop = async () => {
    child.kill()
    await closed
    await rm(cwd, { recursive: true })
  }
  let output = ''
  child.stderr.on('data', (text) => (output += text))
  const url = await new Promise((found, failed) => {
    child.stdout.on('data', (text) => {
      output += text
      const announced = /"url":\s*"(http.*?)\/?"/.exec(output)
      if (announced) found(announced[1])
    })
    closed.then(() => failed(new Error(`${BINARY} ended: ${output}`)), failed)
  })
  return { url, stop }
}
