<script setup lang="ts">
import { computed, ref } from 'vue'
import { api, Problem } from '@/api'
import { useAsync } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import { formatList } from '@/shared/format'
import { t } from '@/shared/i18n'
import PageHeader from '@/shared/PageHeader.vue'
import PersonAvatar from '@/shared/PersonAvatar.vue'
import { may, me, myId } from '@/shared/session'
import PasswordDialog from './PasswordDialog.vue'
import ProxyCard from './ProxyCard.vue'
import TokenCard from './TokenCard.vue'

// A provider's user has no account here, and neither has anyone without authentication.
function unlessRefused(error: unknown): undefined {
  if (!(error instanceof Problem && [403, 404].includes(error.details.status))) throw error
}

const own = useAsync(async () => {
  const params = { path: { account: myId.value } }
  return { account: await api.get('/accounts/{account}', { params }).catch(unlessRefused) }
})
const name = computed(() => me.value?.user?.name ?? myId.value)
const isChanging = ref(false)
</script>

<template>
  <div class="stack">
    <PageHeader :title="t('shell.myAccount')" :subtitle="`Agendum ${me?.version}`" />
    <section class="card card-body row who">
      <PersonAvatar :id="myId" :name :size="48" />
      <div class="grow">
        <h2>{{ name }}</h2>
        <p class="muted">{{ myId }} · {{ formatList(me?.roles.map((role) => t(`account.role.${role}`)) ?? []) }}</p>
      </div>
      <button v-if="own.data?.account?.has_password" type="button" class="button" @click="isChanging = true">
        {{ t('account.changePassword') }}
      </button>
    </section>
    <ProxyCard v-if="may('participate')" :user="myId" />
    <AsyncView v-slot="{ data: { account } }" :state="own">
      <TokenCard v-if="account" :account @changed="own.reload()" />
    </AsyncView>
    <PasswordDialog v-if="isChanging" @close="isChanging = false" />
  </div>
</template>

<style scoped>
.who {
  gap: 14px;
}
.who .grow {
  flex-basis: 160px;
}
</style>
