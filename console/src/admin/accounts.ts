import { api, unlessMissing, type Schemas } from '@/api'

export const ROLES = ['user', 'deployer', 'admin', 'service', 'worker'] as const

/** An account, as a form holds it. */
export type AccountDraft = ReturnType<typeof draftOf>

export const draftOf = (account?: Schemas['Account']) => ({
  roles: [...(account?.roles ?? ['user' as const])],
  tenant: account?.tenant ?? '',
  topics: [...(account?.topics ?? [])],
  disabled: account?.disabled ?? false,
  password: '',
  stored: account,
})

export const findAccount = (account: string) =>
  api.get('/accounts/{account}', { params: { path: { account } } }).catch(unlessMissing)

export async function saveAccount(
  account: string,
  { roles, tenant, topics, disabled, password, stored }: AccountDraft,
) {
  // An account that was given no topics at all must not gain every one by being saved.
  const none = stored?.topics?.length === 0 ? [] : null
  const body = {
    roles,
    disabled,
    tenant: tenant || null,
    topics: topics.length ? topics : none,
    password: password || undefined,
  }
  await api.put('/accounts/{account}', { params: { path: { account } }, body })
}
