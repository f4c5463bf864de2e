import { Problem } from '@/api'
import { word } from '@/server/wording'
import { language, t, te } from './i18n'

/** What went wrong. The server's own words are the `detail` for those who read English, and else the `original`. */
export function explain(error: unknown): { summary: string; detail?: string; original?: string } {
  const withWords = (summary: string, words: string) =>
    language.value === 'en' ? { summary, detail: words } : { summary, original: words }
  if (error instanceof TypeError) return withWords(t('shared.problem.offline'), error.message)
  if (!(error instanceof Problem)) return { summary: error instanceof Error ? error.message : String(error) }
  const { code, status, detail } = error.details
  const { text, original } = word(detail, error.details)
  if (text !== detail) return { summary: text, original }
  const known = [code, `status-${status}`].map((kind) => `shared.problem.${kind}`).find((key) => te(key))
  return withWords(t(known ?? 'shared.problem.other'), detail.charAt(0).toUpperCase() + detail.slice(1))
}
