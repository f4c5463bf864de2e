// Between a form's Java date pattern and the browser's own date fields.

const PARTS = /yyyy|MM|dd|HH|mm|ss/g
const ISO = 'yyyy-MM-ddTHH:mm:ss'

/** The browser's field for a pattern, if it has only numbers of fixed width. */
export function inputFor(pattern: string) {
  const isPlain =
    !/[a-z']/i.test(pattern.replace(PARTS, '')) && ['yyyy', 'MM', 'dd'].every((it) => pattern.includes(it))
  return isPlain ? (pattern.includes('HH') ? 'datetime-local' : 'date') : undefined
}

function convert(text: string, from: string, to: string) {
  const valueOf = (part: string) =>
    (from.includes(part) && text.slice(from.indexOf(part)).slice(0, part.length)) || '00'
  return text && to.replace(PARTS, valueOf)
}

export const toInput = (text: string, pattern: string) =>
  convert(text, pattern, ISO).slice(0, inputFor(pattern) === 'date' ? 10 : 16)

export const fromInput = (text: string, pattern: string) => convert(text, ISO, pattern)
