import { api } from '@/api'
import { matching } from './options'

/** The latest version of each process, by name. */
export async function latestProcesses(startable = false) {
  const query = { latest: true, startable, sort: 'name', limit: 1000 } as const
  return (await api.get('/definitions', { params: { query } })).items
}

export async function findProcesses(text: string) {
  return matching(
    (await latestProcesses()).map(({ key, name }) => ({ id: key, name })),
    text,
  )
}
