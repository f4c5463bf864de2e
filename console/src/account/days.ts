// A day that someone picks is a day in their browser's zone.

export const startOf = (day: string) => (day ? new Date(`${day}T00:00`).toISOString() : undefined)

export const endOf = (day: string) => (day ? new Date(`${day}T24:00`).toISOString() : undefined)
