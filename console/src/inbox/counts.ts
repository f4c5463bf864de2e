// The numbers beside the lists. They stop at 99, so that they cost the same however much is stored.

import { ref, watch } from 'vue'
import { api } from '@/api'
import type { Page } from '@/shared/async'
import { may, me } from '@/shared/session'

const limit = 99

export const toDoCount = ref<string>()
export const unreadCount = ref<string>()

const countOf = ({ items, next }: Page<unknown>) => (items.length ? `${items.length}${next ? '+' : ''}` : undefined)

export async function recount() {
  if (!may('participate')) return
  const asker = me.value
  // The lists themselves report what goes wrong.
  const counts = await Promise.all([
    api.get('/me/to-do', { params: { query: { limit } } }).then(countOf),
    api.get('/me/copies', { params: { query: { limit, unread: true } } }).then(countOf),
  ]).catch(() => [])
  if (asker === me.value) [toDoCount.value, unreadCount.value] = counts
}

watch(me, () => {
  toDoCount.value = unreadCount.value = undefined
  recount()
})
setInterval(() => document.hidden || recount(), 60_000)
