// Variables as people type them.

declare global {
  interface JSON {
    rawJSON(text: string): unknown
  }
}

/** JSON, or else text. A number is sent with exactly its digits. */
export function asTyped(text: string): unknown {
  const exact = (_: string, value: unknown, context?: { source: string }) =>
    typeof value === 'number' ? JSON.rawJSON(context!.source) : value
  try {
    return JSON.parse(text, exact)
  } catch {
    return text
  }
}

/** What `asTyped` reads back as the same value. */
export const forTyping = (value: unknown) =>
  typeof value === 'string' && asTyped(value) === value ? value : JSON.stringify(value)
