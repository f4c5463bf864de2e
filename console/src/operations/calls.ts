// The calls that several pages make, and the addresses of those pages.

import { api, type Schemas } from '@/api'

export type Repair = Schemas['In.Repair']
export type Selection = Schemas['In.Selection']

export const instancePage = (id: string) => `/operations/instances/${id}`
export const processPage = (definition: string) => `/operations/processes/${definition}`
export const batchPage = (id: string | number) => `/operations/batches/${id}`

export const getDefinition = (definition: string) =>
  api.get('/definitions/{definition}', { params: { path: { definition } } })

export const getNodes = async (definition: string) =>
  (await api.get('/definitions/{definition}/nodes', { params: { path: { definition } } })).items

/** All versions of its process, newest first. */
export async function versionsOf({ key, tenant }: Schemas['ProcessDefinition']) {
  const query = { key, tenant: tenant ?? '', sort: 'version', descending: true, limit: 500 } as const
  return (await api.get('/definitions', { params: { query } })).items
}

export const repair = (target: string, body: Repair) =>
  api.post('/repairs/{target}', { params: { path: { target } }, body })

export const startBatch = (select: Selection, repair: Repair) => api.post('/batches', { body: { select, repair } })

/** An error without the lines that say where it arose. */
export const headline = (error: string | null | undefined) => error?.split('\n')[0] ?? ''
