import { locale, t } from './i18n'

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
  ['millisecond', 1],
] as const

const unitOf = (milliseconds: number) => UNITS.find(([, size]) => Math.abs(milliseconds) >= size) ?? UNITS[4]

export const formatTime = (time: string) =>
  new Date(time).toLocaleString(locale.value, { dateStyle: 'medium', timeStyle: 'short' })

/** "3 hours ago" or "in 2 days" within a week, and the date beyond. */
export function formatRelative(time: string) {
  const distance = Date.parse(time) - Date.now()
  if (Math.abs(distance) < 60_000) return t('shared.justNow')
  if (Math.abs(distance) > 7 * 86_400_000)
    return new Date(time).toLocaleDateString(locale.value, { dateStyle: 'medium' })
  const [unit, size] = unitOf(distance)
  return new Intl.RelativeTimeFormat(locale.value).format(Math.round(distance / size), unit as 'day')
}

export function formatDuration(milliseconds: number) {
  const [unit, size] = unitOf(milliseconds)
  return (milliseconds / size).toLocaleString(locale.value, { style: 'unit', unit, maximumFractionDigits: 1 })
}

export const formatNumber = (number: number) => number.toLocaleString(locale.value, { maximumFractionDigits: 20 })

export function formatSize(bytes: number) {
  const [unit, size] = bytes < 1e6 ? ['kilobyte', 1e3] : ['megabyte', 1e6]
  return Math.max(bytes / size, 0.1).toLocaleString(locale.value, { style: 'unit', unit, maximumFractionDigits: 1 })
}

export const formatList = (items: string[]) => items.join(t('shared.comma'))

/** A variable's value, for reading. */
export function formatValue(value: unknown): string {
  if (value === null || value === undefined || value === '') return '—'
  if (typeof value === 'boolean') return t(value ? 'shared.yes' : 'shared.no')
  if (Array.isArray(value)) return formatList(value.map(formatValue))
  return typeof value === 'object' ? JSON.stringify(value) : String(value)
}
