// Names for ids. Each function answers at once with the id, and a view that called it updates when the name arrives.

import { shallowReactive } from 'vue'
import { api } from '@/api'

const BATCH = 50

function directory<T>(find: (ids: string[]) => Promise<[string, T][]>) {
  const [known, asked, waiting] = [shallowReactive(new Map<string, T>()), new Set<string>(), [] as string[]]
  function ask() {
    while (waiting.length) {
      const ids = waiting.splice(0, BATCH)
      find(ids).then(
        (found) => found.forEach(([id, value]) => known.set(id, value)),
        () => ids.forEach((id) => asked.delete(id)),
      )
    }
  }
  return (id: string) => {
    if (!asked.has(id) && asked.add(id) && waiting.push(id) === 1) setTimeout(ask)
    return known.get(id)
  }
}

const each = <T>(find: (id: string) => Promise<T>) =>
  directory((ids) => Promise.all(ids.map(async (id): Promise<[string, T]> => [id, await find(id)])))

const people = directory(async (id) => {
  const { items } = await api.get('/people', { params: { query: { id } } })
  return items.map((person) => [person.id, person.name])
})

const definitions = each((definition) => api.get('/definitions/{definition}', { params: { path: { definition } } }))

const nodes = each(async (definition) => {
  const { items } = await api.get('/definitions/{definition}/nodes', { params: { path: { definition } } })
  return new Map(items.map((node) => [node.id, node.name]))
})

export const personName = (id: string) => people(id) || id

export const processName = (of: { definition: string; process: string }) =>
  definitions(of.definition)?.name || of.process

export const nodeName = (definition: string, node: string) => nodes(definition)?.get(node) || node
