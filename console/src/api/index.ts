// The public API, typed by its own OpenAPI document. A call gives the answer's data, or throws a `Problem`.

import createClient, { type ClientPathsWithMethod, type MaybeOptionalInit, type MethodResponse } from 'openapi-fetch'
import { stored } from '@/shared/stored'
import { ROOT } from './root'
import type { components, paths } from './schema'

export type Schemas = components['schemas']

/** The bearer token of whoever is signed in. */
export const token = stored('token')

export class Problem extends Error {
  constructor(readonly details: Schemas['Problem']) {
    super(details.detail)
  }
}

const client = createClient<paths>({ baseUrl: new URL('api/v1', ROOT).href })

client.use({
  onRequest({ request }) {
    if (token.value && !request.headers.has('authorization')) request.headers.set('authorization', bearer())
  },
  async onResponse({ request, response }) {
    if (response.ok) return
    const { status, statusText: title } = response
    if (status === 401 && request.headers.get('authorization') === bearer()) token.value = null
    // A proxy in between may answer in any form.
    const isOurs = response.headers.get('content-type') === 'application/problem+json'
    throw new Problem(isOurs ? await response.json() : { status, title, code: 'http', detail: `${status} ${title}` })
  },
})

const bearer = () => `Bearer ${token.value}`

type Method = 'get' | 'post' | 'put' | 'patch' | 'delete'
type Call<M extends Method> = <
  Path extends ClientPathsWithMethod<typeof client, M>,
  Init extends MaybeOptionalInit<paths[Path], M>,
>(
  path: Path,
  init?: Init,
) => Promise<MethodResponse<typeof client, M, Path, Init>>

function call<M extends Method>(method: M) {
  const request = client.request as (method: M, path: string, init?: unknown) => Promise<{ data?: unknown }>
  return (async (path: string, init?: unknown) => (await request(method, path, init)).data) as Call<M>
}

export const api = {
  get: call('get'),
  post: call('post'),
  put: call('put'),
  patch: call('patch'),
  delete: call('delete'),
}

/** The body of a call that takes files: `api.post('/checks', upload(files))`. */
export function upload(files: File[]) {
  const form = new FormData()
  files.forEach((file) => form.append('file', file))
  return { body: { file: [] }, bodySerializer: () => form }
}

/** For lookups in which absence is an answer. */
export function unlessMissing(error: unknown): undefined {
  if (!(error instanceof Problem && error.details.status === 404)) throw error
}
