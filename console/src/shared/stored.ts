import { ref, watch } from 'vue'
import { ROOT } from '@/api/root'

/** A text that the browser keeps, and that all tabs of this console share. */
export function stored(name: string) {
  const key = `agendum${ROOT.pathname}${name}`
  const kept = ref(localStorage.getItem(key))
  const keep = (text: string | null) => (text === null ? localStorage.removeItem(key) : localStorage.setItem(key, text))
  watch(kept, keep, { flush: 'sync' })
  addEventListener('storage', () => (kept.value = localStorage.getItem(key)))
  return kept
}
