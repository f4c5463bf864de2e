import { api, type Schemas } from '@/api'
import { t } from '@/shared/i18n'
import { isStandalone } from '@/shared/processes'
import { myId } from '@/shared/session'
import { attachAll, enclose } from '../form/attachments'
import type { Work } from './request'

/** A button: an approval operation that is on offer, or a plain call on a task. */
export interface Deed extends Pick<Schemas['Offer'], 'on'>, Partial<Omit<Schemas['Offer'], 'on' | 'operation'>> {
  operation: Schemas['OperationKind'] | 'complete'
  label: string
  /** In jPDL, the transition to leave by. */
  flow?: string
}

/** What its dialogue adds. */
export type Particulars = Omit<Schemas['In.Action'], 'operation' | 'attachments'>

export const deedOf = (offer: Schemas['Offer']): Deed => ({ ...offer, label: t(`inbox.do.${offer.operation}`) })

export const isDrastic = ({ operation }: Deed) => ['reject', 'cancel', 'removeSign'].includes(operation)

/** Whether the step's form must be filled in. */
export const goesOn = ({ operation }: Deed) => ['approve', 'resubmit', 'resolve', 'complete'].includes(operation)

/** All that can be done with a task: the answers that its step calls for, and the rest. */
export function deedsOn({ task, form, offers, transitions, isMine }: Work, starter: string | null) {
  const offered = (...operations: string[]) =>
    operations.flatMap((it) => offers.filter(({ operation }) => operation === it)).map(deedOf)
  const completions = (transitions.length ? transitions : [null]).map((flow): Deed => ({
    operation: 'complete',
    on: task.id,
    flow: flow ?? undefined,
    label: flow || t('inbox.do.complete'),
  }))
  const handling = offered('addSign', 'transfer', 'delegate')
  const plain = isMine && form.purpose !== 'decide' ? completions : []

  if (offered('resolve').length) return { main: offered('resolve'), rest: handling }
  if (offered('resubmit').length && form.purpose !== 'decide') {
    return { main: offered('resubmit'), rest: [...offered('reject', 'return'), ...handling] }
  }
  if (form.purpose === 'apply' && !transitions.length) {
    const main = [...offered('approve'), ...plain].slice(0, 1).map((deed) => ({ ...deed, label: t('inbox.do.submit') }))
    return { main, rest: [...offered('reject', 'return'), ...handling] }
  }
  // Where the model has a way of its own to take an answer, a verdict would be a second one.
  const asks =
    transitions.length ||
    form.variables.some(({ value, type }) => value === null || type === 'boolean') ||
    form.fields.some((it) => it.writable)
  if (plain.length && (asks || isStandalone(task) || starter === myId.value || !offered('approve').length)) {
    return { main: plain, rest: [...offered('approve', 'reject', 'return'), ...handling] }
  }
  return { main: offered('approve', 'reject', 'return'), rest: [...offered('abstain'), ...plain, ...handling] }
}

export async function perform(
  instance: string,
  deed: Deed,
  given: Particulars,
  files: File[],
  header: Record<string, string>,
) {
  const { operation, on } = deed
  if (operation === 'complete') {
    const { comment: text, form, variables } = given
    const commands: Schemas['In.Command'][] = [{ do: 'complete', on, with: { form, variables, flow: deed.flow } }]
    if (text) commands.unshift({ do: 'comment', on, text })
    await attachAll(instance, files)
    return api.post('/instances/{instance}/commands', { params: { path: { instance }, header }, body: { commands } })
  }
  const body = { ...given, operation, attachments: await Promise.all(files.map(enclose)) }
  return on === instance
    ? api.post('/instances/{instance}/actions', { params: { path: { instance }, header }, body })
    : api.post('/tasks/{task}/actions', { params: { path: { task: on }, header }, body })
}
