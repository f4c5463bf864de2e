// The server speaks English. Other languages word the same from its codes and phrases, in this folder's messages.

import { shallowReactive } from 'vue'
import type { Schemas } from '@/api'
import { formatTime } from '@/shared/format'
import { language, t, te, wordFor } from '@/shared/i18n'
import { personName } from '@/shared/names'

type Phrase = Schemas['Phrase']

/** A sentence for the reader, with the server's own if that says more. */
export interface Worded {
  text: string
  original?: string
}

/** By id, those of the forms that have been shown, so that a refusal names a field as its form does. */
export const fieldLabels = shallowReactive(new Map<string, string>())

/** The facts that are not shown as they come, by name. */
const SHOWN: Record<string, (text: string) => string> = {
  user: personName,
  deputy: personName,
  when: formatTime,
  field: (id) => fieldLabels.get(id) ?? id,
  operation: (word) => wordFor('inbox.do', word),
  manner: (word) => wordFor('shared.manner', word),
  fault: (code) => wordFor('operations.cause', code),
}

/** The message under `server`, unless the reader's language has none, as English never has. */
export const ownWords = (key: string) => (te(`server.${key}`, language.value) ? t(`server.${key}`) : undefined)

function say({ kind, facts }: Phrase): string {
  const filled = Object.entries(facts).map(([name, fact]) => [
    name,
    typeof fact === 'string' ? (SHOWN[name]?.(fact) ?? fact) : say(fact),
  ])
  return t(`server.phrase.${kind}`, Object.fromEntries(filled))
}

/** Words what the server said in `english`: by its phrase, or else by its code. */
export function word(english: string, { phrase, code }: { phrase?: Phrase | null; code?: string | null }): Worded {
  if (phrase && te(`server.phrase.${phrase.kind}`, language.value)) return { text: t('server.sentence', [say(phrase)]) }
  const general = ownWords(`code.${code}`)
  return general ? { text: t('server.sentence', [general]), original: english } : { text: english }
}
