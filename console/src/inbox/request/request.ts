import { api, type Schemas } from '@/api'
import type { Entry } from '@/shared/RequestTimeline.vue'
import { recount } from '../counts'
import type { Field } from '../form/draft'

export type Request = Awaited<ReturnType<typeof loadRequest>>
export type Work = Awaited<ReturnType<typeof loadWork>>

/** All that the page of a request shows. Of the tasks that the user may act on, `wanted` or the first is opened. */
export async function loadRequest(id: string, wanted: string) {
  const [params, query] = [{ path: { instance: id } }, { instance: id }]
  const [instance] = await Promise.all([api.get('/instances/{instance}', { params }), markRead(id)])
  const ofDefinition = { params: { path: { definition: instance.definition } } }
  const [history, { items: offers }, { items: own }, route, startForm] = await Promise.all([
    api.get('/instances/{instance}/history', { params }),
    api.get('/instances/{instance}/offers', { params }),
    api.get('/me/to-do', { params: { query } }),
    // These two only add to the page, and a model's expressions can make either fail.
    instance.ended ? undefined : api.get('/instances/{instance}/route', { params }).catch(() => undefined),
    api.get('/definitions/{definition}/form', ofDefinition).catch(() => undefined),
  ])
  recount()
  const isMine = (task: Schemas['Task']) => own.some(({ id }) => id === task.id)
  const others = history.tasks.filter((task) => !isMine(task) && offers.some(({ on }) => on === task.id))
  const tasks = [...own, ...others]
  const task = tasks.find(({ id }) => id === wanted) ?? tasks[0]
  const work = task && (await loadWork(task, isMine(task), offers))
  const forms = [work?.form, startForm].flatMap((form) => (form ? [...form.fields, ...form.variables] : []))
  return {
    instance,
    history,
    tasks,
    work,
    route: route?.items ?? [],
    offers: offers.filter(({ on }) => !tasks.some(({ id }) => id === on)),
    fields: new Map<string, Field>(forms.toReversed().map((field) => [field.id, field])),
    order: [...(startForm?.fields ?? []), ...forms].map((field) => field.id),
    draw: () => api.get('/instances/{instance}/diagram', { params, parseAs: 'text' }),
  }
}

async function loadWork(task: Schemas['Task'], isMine: boolean, offers: Schemas['Offer'][]) {
  const params = { path: { task: task.id } }
  const [form, { items: links }, { dialect }] = await Promise.all([
    api.get('/tasks/{task}/form', { params }),
    api.get('/tasks/{task}/links', { params }),
    api.get('/definitions/{definition}', { params: { path: { definition: task.definition } } }),
  ])
  const transitions = dialect === 'jpdl' ? (await api.get('/tasks/{task}/transitions', { params })).items : []
  const isPooled = links.some(({ role }) => role === 'candidate')
  return { task, isMine, isPooled, form, transitions, offers: offers.filter(({ on }) => on === task.id) }
}

async function markRead(instance: string) {
  const { items } = await api.get('/me/copies', { params: { query: { instance, unread: true } } })
  for (const copy of items)
    await api.post('/me/copies/{instance}/read', { params: { path: { instance: copy.instance.id } } })
}

/** The timeline, with the comments in their places and without the engine's own moves. */
export function entriesOf({ timeline, comments }: Schemas['History']): Entry[] {
  const acts = timeline.filter((entry) => entry.what !== 'progressed')
  const remarks = comments.map(({ at, by, text }) => ({ what: 'commented', at, by, comment: text }))
  return [...acts, ...remarks].sort((left, right) => Date.parse(left.at) - Date.parse(right.at))
}
