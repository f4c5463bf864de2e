import { shallowReactive, shallowRef } from 'vue'
import { explain } from './errors'

export const toasts = shallowReactive(new Set<{ text: string; tone: 'good' | 'bad' }>())

export function toast(text: string, tone: 'good' | 'bad' = 'good') {
  const shown = { text, tone }
  toasts.add(shown)
  setTimeout(() => toasts.delete(shown), tone === 'good' ? 3500 : 9000)
}

export function toastError(error: unknown) {
  const { summary, detail } = explain(error)
  toast(detail ? `${summary} ${detail}` : summary, 'bad')
}

export interface Question {
  title: string
  text?: string
  /** The label of the button that goes ahead. */
  verb: string
  act: () => Promise<unknown>
}

export const question = shallowRef<Question>()

/** Asks before something that cannot be undone. A failure of `act` shows in the dialogue. */
export const confirm = (asked: Question) => void (question.value = asked)
