// Writes the API's types from the document that the program serves.

import { writeFile } from 'node:fs/promises'
import openapi, { astToString } from 'openapi-typescript'
import { startAgendum } from './agendum.js'

/**
 * Restates two shapes that the generator would lose: "one of these, or nothing more", and pairs.
 * @param {string} _
 * @param {any} schema
 */
function restate(_, schema) {
  if (schema?.prefixItems) return { type: 'array', items: schema.prefixItems[0] }
  const [variants, nothing] = schema?.anyOf ?? []
  if (!variants?.oneOf || JSON.stringify(nothing) !== '{}') return schema
  for (const { properties } of variants.oneOf) {
    for (const name in properties) schema.properties[name] = { type: properties[name].type }
  }
  return { ...schema, anyOf: undefined }
}

const { url, stop } = await startAgendum(['serve', '--no-auth'])
const document = await fetch(`${url}/api/v1/openapi.json`)
  .then(async (answer) => JSON.parse(await answer.text(), restate))
  .finally(stop)
const paths = Object.entries(document.paths).map(([path, methods]) => [path.replace('/api/v1', ''), methods])
const types = await openapi({ ...document, paths: Object.fromEntries(paths) }, { defaultNonNullable: false })
await writeFile(new URL('../src/api/schema.d.ts', import.meta.url), astToString(types))
