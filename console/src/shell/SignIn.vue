<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api'
import { useAction, useAsync } from '@/shared/async'
import ErrorNote from '@/shared/ErrorNote.vue'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import PageHeader from '@/shared/PageHeader.vue'
import { signIn, signInWithToken } from '@/shared/session'
import BrandMark from './BrandMark.vue'
import GuestList from './GuestList.vue'
import LanguageSwitch from './LanguageSwitch.vue'

const [account, password, secret, byToken] = [ref(''), ref(''), ref(''), ref(false)]
const entering = useAction(() =>
  byToken.value ? signInWithToken(secret.value) : signIn(account.value, password.value),
)
const guests = useAsync(async () => (await api.get('/guests')).items)
const hasOwnAccount = ref(false)
</script>

<template>
  <main class="entrance">
    <div class="row between"><BrandMark /><LanguageSwitch /></div>
    <GuestList v-if="guests.data?.length && !hasOwnAccount" :guests="guests.data">
      <button type="button" class="link small" @click="hasOwnAccount = true">{{ t('shell.usePassword') }}</button>
    </GuestList>
    <form v-else-if="!guests.loading" class="card stack" @submit.prevent="entering.run()">
      <PageHeader :title="t('shell.signIn')" :subtitle="t('shell.tagline')" />
      <FormField v-if="byToken" v-slot="control" :label="t('shell.token')" :hint="t('shell.tokenHint')">
        <input
          v-model.trim="secret"
          v-bind="control"
          class="input"
          type="password"
          autocomplete="off"
          pattern="[!-~]+"
          required
        />
      </FormField>
      <template v-else>
        <FormField v-slot="control" :label="t('shell.account')">
          <input
            v-model.trim="account"
            v-bind="control"
            class="input"
            autocomplete="username"
            autocapitalize="off"
            autofocus
            required
          />
        </FormField>
        <FormField v-slot="control" :label="t('shell.password')">
          <input
            v-model="password"
            v-bind="control"
            class="input"
            type="password"
            autocomplete="current-password"
            required
          />
        </FormField>
      </template>
      <ErrorNote :error="entering.error" />
      <button class="button primary" :aria-busy="entering.busy">{{ t('shell.signIn') }}</button>
      <button type="button" class="link small" @click="byToken = !byToken">
        {{ t(byToken ? 'shell.usePassword' : 'shell.useToken') }}
      </button>
    </form>
  </main>
</template>

<style scoped>
.entrance {
  display: grid;
  grid-template-columns: minmax(0, 440px);
  place-content: center;
  gap: 18px;
  min-height: 100dvh;
  padding: 24px 16px 10vh;
  background: radial-gradient(90% 55% at 50% 0, var(--accent-soft), transparent);
}
.card {
  padding: min(28px, 5vw);
}
.link {
  justify-self: center;
}
</style>
