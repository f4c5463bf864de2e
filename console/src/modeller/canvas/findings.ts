import type Overlays from 'diagram-js/lib/features/overlays/Overlays'
import type { Schemas } from '@/api'
import { ownWords, word } from '@/server/wording'
import { t } from '@/shared/i18n'
import type { Board } from './board'

export type Finding = Schemas['Diagnostic']

export const TONES = { error: 'bad', warning: 'warn', info: 'info' }

/** In the reader's language. */
export function worded({ message, advice, code, phrase }: Finding) {
  const own = ownWords(`advice.${phrase?.kind}`) ?? ownWords(`advice.${code}`)
  const sign = /found `([\uff01-\uff5e])`/.exec(message)?.[1]
  if (own) advice = sign ? t('server.fullWidth', [sign, sign.normalize('NFKC')]) : t('server.sentence', [own])
  return { ...word(message, { phrase, code }), advice }
}

/** Pins findings to their elements, and gives the function that takes them off. */
export function pin(board: Board, findings: Finding[]) {
  const overlays = board.modeler.get<Overlays>('overlays')
  const placed = findings
    .filter(({ severity }) => severity !== 'info')
    .flatMap((it) => (it.elements ?? []).map((id) => ({ id, ...it })))
  const unmark = [...Map.groupBy(placed, ({ id }) => id)].map(([id, own]) => {
    const [element, severity] = [
      board.find(id),
      own.some((it) => it.severity === 'error') ? ('error' as const) : ('warning' as const),
    ]
    if (!element?.parent) return () => {}
    const title = own
      .map(worded)
      .flatMap(({ text, original }) => (original ? [text, original] : text))
      .join('\n')
    const html = Object.assign(document.createElement('button'), {
      title,
      textContent: '!',
      onclick: () => board.select(id),
    })
    html.className = `finding-pin ${TONES[severity]}`
    overlays.add(id, 'finding', { html, position: element.waypoints ? { top: -9, left: 6 } : { top: -9, left: -9 } })
    return board.mark([id], `finding-${severity}`)
  })
  return () => {
    overlays.remove({ type: 'finding' })
    unmark.forEach((undo) => undo())
  }
}

/** Gives a finding that has only a place in the saved file the innermost drawn element around that place. */
export function located(board: Board, xml: string, finding: Finding): Finding {
  if (finding.elements?.length) return finding
  const end = xml.split('\n', finding.line).join('\n').length
  const open: (string | undefined)[] = []
  let around: typeof open = []
  // A saved file begins each element on a line of its own, and has no `>` in an attribute.
  for (const { 0: tag, index } of xml.matchAll(/<[^?][^>]*>/g)) {
    if (index >= end) break
    if (!tag.startsWith('</')) around = [...open, / id="([^"]*)"/.exec(tag)?.[1]]
    if (tag.startsWith('</')) open.pop()
    else if (!tag.endsWith('/>')) open.push(around.at(-1))
  }
  const id = around.findLast((id) => id && board.find(id))
  return { ...finding, elements: id ? [id] : [] }
}
