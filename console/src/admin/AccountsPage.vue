<script setup lang="ts">
import { Plus } from 'lucide-vue-next'
import { computed, ref } from 'vue'
import { useRouter } from 'vue-router'
import { api } from '@/api'
import { usePages } from '@/shared/async'
import DataTable from '@/shared/DataTable.vue'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import ModalDialog from '@/shared/ModalDialog.vue'
import PagedList from '@/shared/PagedList.vue'
import PageHeader from '@/shared/PageHeader.vue'
import AccountFields from './AccountFields.vue'
import { draftOf, findAccount, saveAccount, type AccountDraft } from './accounts'
import RoleBadges from './RoleBadges.vue'

const pages = usePages((after) => api.get('/accounts', { params: { query: { after } } }))
const [router, name, draft] = [useRouter(), ref(''), ref<AccountDraft>()]
const addressOf = (account: string) => `/admin/accounts/${encodeURIComponent(account)}`

async function add() {
  if (await findAccount(name.value)) throw new Error(t('admin.taken', [name.value]))
  await saveAccount(name.value, draft.value!)
  await router.push(addressOf(name.value))
}

const columns = computed(() => ({
  account: { label: t('admin.users.account') },
  roles: { label: t('admin.accounts.roles') },
  tenant: { label: t('admin.accounts.tenant'), wide: true },
  password: { label: t('shell.password'), wide: true },
  tokens: { label: t('admin.accounts.tokens'), end: true },
}))
</script>

<template>
  <div class="stack">
    <PageHeader :title="t('admin.accounts.title')" :subtitle="t('admin.accounts.about')">
      <button type="button" class="button primary" @click="draft = draftOf()">
        <Plus />{{ t('admin.accounts.add') }}
      </button>
    </PageHeader>
    <section class="card">
      <PagedList v-slot="{ items }" :pages :empty="t('admin.accounts.none')">
        <DataTable :rows="items" :columns>
          <template #account="{ row: account }">
            <RouterLink :to="addressOf(account.account)"
              ><strong>{{ account.account }}</strong></RouterLink
            >
          </template>
          <template #roles="{ row: account }"><RoleBadges :account /></template>
          <template #tenant="{ row: account }">{{
            account.tenant === '*' ? t('inbox.state.any') : (account.tenant ?? '—')
          }}</template>
          <template #password="{ row: account }">{{ account.has_password ? t('admin.accounts.set') : '—' }}</template>
          <template #tokens="{ row: account }">{{ account.tokens.filter((token) => token.name).length }}</template>
        </DataTable>
      </PagedList>
    </section>
    <ModalDialog v-if="draft" :title="t('admin.accounts.add')" :submit="add" wide @close="draft = undefined">
      <FormField v-slot="control" :label="t('admin.id')" required
        ><input v-model.trim="name" v-bind="control" class="input"
      /></FormField>
      <AccountFields v-model="draft" />
    </ModalDialog>
  </div>
</template>
