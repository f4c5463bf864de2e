import { computed } from 'vue'
import { api, unlessMissing, type Schemas } from '@/api'
import { useAsync, type Page } from '@/shared/async'
import { matching } from '@/shared/options'

interface Entries {
  users: Schemas['User']
  groups: Schemas['Group']
  departments: Schemas['Department']
}
export type Kind = keyof Entries
export type Entry<K extends Kind> = Entries[K]

/** The three lists of the directory have the same routes, so those of one type them all. */
export function entriesOf<K extends Kind>(kind: K) {
  const [all, one] = [`/${kind}` as '/groups', `/${kind}/{id}` as '/groups/{id}']
  const at = (id: string) => ({ params: { path: { id } } })
  return {
    list: (query: { search?: string; after?: string; limit?: number }) =>
      api.get(all, { params: { query } }) as Promise<Page<Entry<K>>>,
    find: (id: string) => api.get(one, at(id)).catch(unlessMissing) as Promise<Entry<K> | undefined>,
    put: (entry: Entry<K>) => api.put(one, { ...at(entry.id), body: withoutBlanks(entry) }),
    remove: (id: string) => api.delete(one, at(id)),
  }
}

const withoutBlanks = <T extends object>(entry: T) =>
  Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== '')) as T

/** Groups or departments, to show by name and to pick from. */
export function useChoices(kind: 'groups' | 'departments') {
  const all = useAsync(() => entriesOf(kind).list({ limit: 10_000 }))
  const names = computed(() => new Map(all.data?.items.map(({ id, name }) => [id, name])))
  return {
    nameOf: (id: string) => names.value.get(id) || id,
    find: async (text: string) => matching(all.data?.items ?? [], text).slice(0, 50),
    reload: all.reload,
  }
}

export const nothingToFind = async () => []
