<script setup lang="ts">
import { ref } from 'vue'
import { useAction } from '@/shared/async'
import ErrorNote from '@/shared/ErrorNote.vue'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import PageHeader from '@/shared/PageHeader.vue'
import { signIn, signInWithToken } from '@/shared/session'
import BrandMark from './BrandMark.vue'
import LanguageSwitch from './LanguageSwitch.vue'

const [account, password, secret, byToken] = [ref(''), ref(''), ref(''), ref(false)]
const entering = useAction(() =>
  byToken.value ? signInWithToken(secret.value) : signIn(account.value, password.value),
)
</script>

<template>
  <main class="entrance">
    <div class="row between"><BrandMark /><LanguageSwitch /></div>
    <form class="card stack" @submit.prevent="entering.run()">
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
  grid-template-columns: minmax(0, 400px);
  place-content: center;
  gap: 18px;
  min-height: 100dvh;
  padding: 24px 16px 10vh;
  background: radial-gradient(90% 55% at 50% 0, var(--accent-soft), transparent);
}
form {
  padding: 28px;
}
.link {
  justify-self: center;
}
</style>
