import { reactive } from 'vue'
import type { Schemas } from '@/api'
import { fieldLabels } from '@/server/wording'

export type Field = Schemas['Field']

export const labelOf = (field: Field) => field.label || field.id

const initialOf = ({ type, value }: Field) => (type === 'double' ? value?.replace(/\.0$/, '') : value) ?? ''

/** What someone types into a form, and the data that it makes. */
export function useDraft(form: Schemas['Form']) {
  const fields = [...form.fields, ...form.variables].filter((field) => field.writable)
  fields.forEach((field) => fieldLabels.set(field.id, labelOf(field)))
  const typed = reactive(new Map(fields.map((field) => [field.id, initialOf(field)])))
  const textOf = (field: Field) => typed.get(field.id)!
  const entries = <T>(chosen: Field[], read: (field: Field) => T) =>
    Object.fromEntries(chosen.map((field) => [field.id, read(field)]))

  function data() {
    const filled = form.fields.filter(
      (field) => field.writable && (textOf(field) || (field.value && field.type !== 'enum')),
    )
    // Sending a variable back unchanged could alter its type, say from a decimal to a double.
    const changed = form.variables.filter((field) => textOf(field) !== initialOf(field))
    return {
      form: form.fields.length ? entries(filled, textOf) : undefined,
      variables: entries(changed, (field) => valueOf(field.type, textOf(field))),
    }
  }
  const asVariables = () => entries(fields.filter(textOf), (field) => valueOf(field.type, textOf(field)))
  return { fields, typed, data, asVariables, isLoose: (field: Field) => form.variables.includes(field) }
}

export type Draft = ReturnType<typeof useDraft>

function valueOf(type: string, text: string): unknown {
  if (!text) return null
  if (type === 'long' || type === 'double') return Number(text)
  if (type !== 'boolean' && type !== 'any') return text
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}

/** Where a form key leads, if it is a web address or a path. */
export function linkOf(key: string | null) {
  if (!key?.includes('/') || !URL.canParse(key, location.href)) return undefined
  const url = new URL(key, location.href)
  return ['http:', 'https:'].includes(url.protocol) ? url.href : undefined
}

/** Makes a request safe to repeat, as after a lost reply. */
export const newRequestKey = () => ({ 'Idempotency-Key': crypto.getRandomValues(new Uint32Array(4)).join('-') })
