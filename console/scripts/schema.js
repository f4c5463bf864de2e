// Writes the API's types from the document that the program serves.

import { writeFile } from 'node:fs/promises'
import openapi, { astToString } from 'openapi-typescript'
import { startAgendum } from './agendum.js'

const { url, stop } = await startAgendum(['serve', '--no-auth'])
const document = await fetch(`${url}/api/v1/openapi.json`)
  .then((answer) => answer.json())
  .finally(stop)
const paths = Object.entries(document.paths).map(([path, methods]) => [path.replace('/api/v1', ''), methods])
const types = await openapi({ ...document, paths: Object.fromEntries(paths) }, { defaultNonNullable: false })
await writeFile(new URL('../src/api/schema.d.ts', import.meta.url), astToString(types))
