import { nextTick, ref, shallowReactive, shallowRef, toValue, watch, type MaybeRefOrGetter } from 'vue'

export interface Async<T> {
  /** Stays in place while a newer answer is on its way. */
  data: T | undefined
  error: unknown
  loading: boolean
  reload: () => Promise<void>
}

/** Loads now, and again whenever something changes that `load` read before its first `await`. */
export function useAsync<T>(load: () => Promise<T>): Async<T> {
  const state = shallowReactive<Async<T>>({ data: undefined, error: undefined, loading: true, reload })
  const round = ref(0)
  let latest: Promise<T>
  let settled: Promise<void>

  async function follow(answer: Promise<T>) {
    latest = answer
    state.loading = true
    const outcome = await answer.then(
      (data) => ({ data, error: undefined }),
      (error) => ({ data: undefined, error }),
    )
    if (latest === answer) Object.assign(state, outcome, { loading: false })
  }

  async function reload() {
    round.value += 1
    await nextTick()
    await settled
  }

  // Wrapped, because Vue would log a promise that fails.
  watch(
    () => ({ round: round.value, answer: load() }),
    ({ answer }) => (settled = follow(answer)),
    { immediate: true },
  )
  return state
}

export interface Page<T> {
  items: T[]
  next?: string | null
}

export interface Pages<T> extends Async<T[]> {
  hasMore: boolean
  more: () => Promise<void>
}

/** A list that grows by cursor, and starts over when something changes that `load` read. */
export function usePages<T>(load: (after: string | undefined) => Promise<Page<T>>): Pages<T> {
  const pages = useAsync(() => load(undefined))
  async function more() {
    const before = pages.data
    if (!before?.next) return
    const { items, next } = await load(before.next)
    if (pages.data === before) pages.data = { items: [...before.items, ...items], next }
  }
  return {
    get data() {
      return pages.data?.items
    },
    get error() {
      return pages.error
    },
    get loading() {
      return pages.loading
    },
    get hasMore() {
      return Boolean(pages.data?.next)
    },
    reload: pages.reload,
    more,
  }
}

/** Something that the user sets off. It runs once at a time, and keeps its failure for showing. */
export function useAction<Arguments extends unknown[]>(act: (...given: Arguments) => Promise<unknown>) {
  const action = shallowReactive({ busy: false, error: undefined as unknown, run })
  async function run(...given: Arguments) {
    if (action.busy) return
    Object.assign(action, { busy: true, error: undefined })
    try {
      await act(...given)
    } catch (error) {
      action.error = error
    } finally {
      action.busy = false
    }
  }
  return action
}

/** Follows a value once it has stopped changing, as when someone types. */
export function useSettled<T>(source: MaybeRefOrGetter<T>, milliseconds = 250) {
  const settled = shallowRef(toValue(source))
  watch(
    () => toValue(source),
    (value, _, onCleanup) => {
      const timer = setTimeout(() => (settled.value = value), milliseconds)
      onCleanup(() => clearTimeout(timer))
    },
  )
  return settled
}
