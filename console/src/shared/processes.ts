import { api } from '@/api'
import { matching } from './options'

/** Whether a task was made by itself, and by no process of the users'. */
export const isStandalone = (task: { process: string }) => task.process === 'agendum-standalone-task'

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
