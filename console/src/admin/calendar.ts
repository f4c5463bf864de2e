// The working calendar, between the API's short notation and a form's fields.

import type { Schemas } from '@/api'

export const DAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun']

/** What the engine assumes until a week is set. */
const USUAL_WEEK = { 'mon-fri': ['09:00-12:00', '12:30-17:00'] }

export interface Span {
  from: string
  to: string
}

const spansOf = (written: string[], between: string): Span[] =>
  written.map((text) => text.split(between)).map(([from = '', to = '']) => ({ from, to }))

/** `mon-fri` names five days, and `fri-mon` four. */
function covers(days: string, day: number) {
  const [first, last = first] = days.split('-').map((name) => DAYS.indexOf(name)) as [number, number?]
  return (day - first + 7) % 7 <= (last - first + 7) % 7
}

export function toDraft({ zone, week, holidays, workdays }: Schemas['WorkingCalendar']) {
  // A browser's time field has no 24:00.
  const hoursOn = (day: number) =>
    Object.entries(week ?? USUAL_WEEK)
      .flatMap(([days, hours]) => (covers(days, day) ? hours : []))
      .map((hours) => hours.replace('-24:00', '-00:00'))
  return {
    zone: zone ?? '',
    week: DAYS.map((_, day) => spansOf(hoursOn(day), '-')),
    holidays: spansOf(holidays, '..'),
    workdays: spansOf(workdays, '..'),
  }
}

export function fromDraft({
  zone,
  week,
  holidays,
  workdays,
}: ReturnType<typeof toDraft>): Schemas['In.WorkingCalendar'] {
  const hours = ({ from, to }: Span) => `${from}-${to === '00:00' ? '24:00' : to}`
  const dates = ({ from, to }: Span) => (to && to !== from ? `${from}..${to}` : from)
  const worked = week.flatMap((spans, day) => (spans.length ? [[DAYS[day], spans.map(hours)]] : []))
  return {
    zone: zone || null,
    week: Object.fromEntries(worked),
    holidays: holidays.map(dates),
    workdays: workdays.map(dates),
  }
}
