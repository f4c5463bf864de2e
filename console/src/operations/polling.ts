import { onScopeDispose } from 'vue'
import type { Async } from '@/shared/async'

/** Loads again and again while `isLive`, as long as the page can be seen and the last answer has come. */
export function usePolling(state: Async<unknown>, milliseconds: number, isLive = () => true) {
  const timer = setInterval(() => !document.hidden && !state.loading && isLive() && state.reload(), milliseconds)
  onScopeDispose(() => clearInterval(timer))
}
