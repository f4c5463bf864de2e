import { computed, shallowRef } from 'vue'
import { api, Problem, token, type Schemas } from '@/api'
import { stored } from './stored'

/** Who is signed in. */
export const me = shallowRef<Schemas['Me']>()
export const myId = computed(() => me.value?.account ?? '')

/** The id of the token, if it was opened here with a password. */
export const session = stored('session')

const ROLES = {
  participate: ['user', 'service', 'admin'],
  deploy: ['deployer', 'admin'],
  operate: ['admin'],
  administer: ['admin'],
}
export type Right = keyof typeof ROLES

/** Decides only what is shown. The server checks each call. */
export function may(right: Right | undefined) {
  if (!right || !me.value) return !right
  const isInReach = right !== 'administer' || me.value.tenant === '*'
  return isInReach && me.value.roles.some((role) => ROLES[right].includes(role))
}

/** Asks who the token is for. A server without authentication needs none. */
export async function identify() {
  me.value = await api.get('/me').catch((error) => {
    if (error instanceof Problem && error.details.status === 401) return undefined
    throw error
  })
}

export async function signIn(account: string, password: string) {
  const pair = String.fromCharCode(...new TextEncoder().encode(`${account}:${password}`))
  await enter(await api.post('/sessions', { headers: { authorization: `Basic ${btoa(pair)}` } }))
}

export async function signInAsGuest(account: string) {
  await enter(await api.post('/guests/{account}/sessions', { params: { path: { account } } }))
}

async function enter({ id, secret }: Schemas['IssuedToken']) {
  await signInWithToken(secret)
  session.value = id
}

export async function signInWithToken(secret: string) {
  me.value = await api.get('/me', { headers: { authorization: `Bearer ${secret}` } })
  token.value = secret
  session.value = null
}

/** Ends a session. A token that was pasted is only forgotten, since others may use it. */
export async function signOut() {
  try {
    if (session.value) await api.delete('/sessions/current')
  } finally {
    token.value = null
  }
}
