<!-- An account's tokens and sessions. -->
<script setup lang="ts">
import { KeyRound, Monitor, Plus } from 'lucide-vue-next'
import { reactive, ref } from 'vue'
import { api, type Schemas } from '@/api'
import EmptyState from '@/shared/EmptyState.vue'
import { confirm } from '@/shared/feedback'
import { formatTime } from '@/shared/format'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import ModalDialog from '@/shared/ModalDialog.vue'
import { session } from '@/shared/session'
import { endOf } from './days'
import SecretDialog from './SecretDialog.vue'

const props = defineProps<{ account: Schemas['Account'] }>()
const emit = defineEmits<{ changed: [] }>()
const [wanted, isIssuing, secret] = [reactive({ name: '', last: '' }), ref(false), ref<string>()]

async function issue() {
  const [params, body] = [
    { path: { account: props.account.account } },
    { name: wanted.name, expires: endOf(wanted.last) },
  ]
  secret.value = (await api.post('/accounts/{account}/tokens', { params, body })).secret
  Object.assign(wanted, { name: '', last: '' })
  emit('changed')
}

function revoke(token: string) {
  const params = { path: { account: props.account.account, token } }
  const act = () => api.delete('/accounts/{account}/tokens/{token}', { params }).then(() => emit('changed'))
  confirm({
    title: t('account.token.revoke'),
    text: t('account.token.revokeText'),
    verb: t('account.token.revoke'),
    act,
  })
}
</script>

<template>
  <section class="card">
    <header class="card-head">
      <h2>{{ t('account.token.title') }}</h2>
      <button type="button" class="button small" @click="isIssuing = true">
        <Plus />{{ t('account.token.issue') }}
      </button>
    </header>
    <ul v-if="account.tokens.length" class="records">
      <li v-for="{ id, name, created, expires } in account.tokens" :key="id">
        <span class="marker"><component :is="name ? KeyRound : Monitor" /></span>
        <div class="grow">
          <strong>{{ name ?? t('account.token.session') }}</strong>
          <p class="small muted">
            {{ formatTime(created) }} – {{ expires ? formatTime(expires) : t('account.proxy.noEnd') }}
          </p>
        </div>
        <span v-if="id === session" class="badge good">{{ t('account.token.current') }}</span>
        <button v-else type="button" class="button quiet small" @click="revoke(id)">
          {{ t('account.token.revoke') }}
        </button>
      </li>
    </ul>
    <EmptyState v-else :icon="KeyRound" :title="t('account.token.none')" :hint="t('account.token.hint')" />
    <ModalDialog
      v-if="isIssuing"
      :title="t('account.token.issue')"
      :verb="t('account.token.issue')"
      :submit="issue"
      @close="isIssuing = false"
    >
      <FormField v-slot="control" :label="t('account.token.name')" :hint="t('account.token.hint')" required
        ><input v-model.trim="wanted.name" v-bind="control" class="input"
      /></FormField>
      <FormField v-slot="control" :label="t('account.proxy.last')" :hint="t('account.proxy.lastHint')"
        ><input v-model="wanted.last" v-bind="control" class="input" type="date"
      /></FormField>
    </ModalDialog>
    <SecretDialog v-else-if="secret" :title="t('account.token.issued')" :secret @close="secret = undefined" />
  </section>
</template>
