import { Problem } from '@/api'
import { t, te } from './i18n'

/** What went wrong: in the user's language as far as its kind is known, and then in the server's own words. */
export function explain(error: unknown): { summary: string; detail?: string } {
  if (error instanceof TypeError) return { summary: t('shared.problem.offline'), detail: error.message }
  if (!(error instanceof Problem)) return { summary: error instanceof Error ? error.message : String(error) }
  const { code, status, detail } = error.details
  const known = [code, `status-${status}`].map((kind) => `shared.problem.${kind}`).find((key) => te(key))
  return { summary: t(known ?? 'shared.problem.other'), detail: detail.charAt(0).toUpperCase() + detail.slice(1) }
}
