<script setup lang="ts">
import { ref, watch } from 'vue'
import { useRouter } from 'vue-router'
import TokenCard from '@/account/TokenCard.vue'
import { api } from '@/api'
import { useAction, useAsync } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import ErrorNote from '@/shared/ErrorNote.vue'
import { confirm, toast } from '@/shared/feedback'
import { t } from '@/shared/i18n'
import PageHeader from '@/shared/PageHeader.vue'
import AccountFields from './AccountFields.vue'
import { draftOf, saveAccount } from './accounts'

const { name } = defineProps<{ name: string }>()
const [router, draft] = [useRouter(), ref(draftOf())]
const named = () => ({ params: { path: { account: name } } })
const account = useAsync(() => api.get('/accounts/{account}', named()))
watch(
  () => account.data,
  (stored) => (draft.value = draftOf(stored)),
)

const saving = useAction(async () => {
  await saveAccount(name, draft.value)
  toast(t('shared.saved'))
  await account.reload()
})

function remove() {
  const act = () => api.delete('/accounts/{account}', named()).then(() => router.push('/admin/accounts'))
  confirm({ title: t('admin.deleteOne', [name]), text: t('admin.accounts.deleteText'), verb: t('shared.delete'), act })
}
</script>

<template>
  <div class="stack">
    <PageHeader :title="name" :back="{ to: '/admin/accounts', label: t('admin.accounts.title') }" />
    <AsyncView v-slot="{ data }" :state="account">
      <form class="card" @submit.prevent="saving.run()">
        <div class="card-body stack"><AccountFields v-model="draft" /><ErrorNote :error="saving.error" /></div>
        <footer class="card-foot">
          <button class="button primary" :aria-busy="saving.busy">{{ t('shared.save') }}</button>
          <button type="button" class="button danger" @click="remove">{{ t('shared.delete') }}</button>
        </footer>
      </form>
      <TokenCard :account="data" @changed="account.reload()" />
    </AsyncView>
  </div>
</template>
