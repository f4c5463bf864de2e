<script setup lang="ts">
import { computed, ref } from 'vue'
import { api, type Schemas } from '@/api'
import { useAsync } from '@/shared/async'
import { formatList } from '@/shared/format'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import { listOf } from '@/shared/options'
import TagPicker from '@/shared/TagPicker.vue'
import UserPicker from '@/shared/UserPicker.vue'
import AccountFields from './AccountFields.vue'
import { draftOf, findAccount, saveAccount } from './accounts'
import { nothingToFind, useChoices } from './directory'
import DirectoryPage from './DirectoryPage.vue'
import RoleBadges from './RoleBadges.vue'

const [groups, departments] = [useChoices('groups'), useChoices('departments')]
const accounts = useAsync(() => api.get('/accounts', { params: { query: { limit: 10_000 } } }))
const accountOf = computed(() => new Map(accounts.data?.items.map((it) => [it.account, it])))
const [account, hasAccount] = [ref(draftOf()), ref(false)]

const blank = (): Schemas['User'] => ({
  id: '',
  name: null,
  groups: [],
  posts: [],
  departments: [],
  manager: null,
  active: true,
  administrator: false,
})

async function prepare(id: string) {
  const stored = id ? await findAccount(id) : undefined
  account.value = draftOf(stored)
  hasAccount.value = Boolean(stored) || !id
}

async function saveMore({ id }: Schemas['User']) {
  if (!hasAccount.value) return
  // A new user may take the name of an account that exists, which then stays as it is.
  if (account.value.stored || !(await findAccount(id))) await saveAccount(id, account.value)
  await accounts.reload()
}

const columns = computed(() => ({
  departments: { label: t('admin.departments.title'), wide: true },
  groups: { label: t('admin.users.groupsAndPosts'), wide: true },
  account: { label: t('admin.users.account') },
}))
</script>

<template>
  <DirectoryPage :columns kind="users" :blank :prepare :save-more>
    <template #departments="{ row: entry }">{{
      formatList(entry.departments.map(departments.nameOf)) || '—'
    }}</template>
    <template #groups="{ row: entry }">{{
      formatList([...entry.groups.map(groups.nameOf), ...entry.posts]) || '—'
    }}</template>
    <template #account="{ row: entry }">
      <span v-if="!entry.active" class="badge warn">{{ t('admin.users.left') }}</span>
      <RoleBadges v-else-if="accounts.data" :account="accountOf.get(entry.id)" />
    </template>
    <template #form="{ row: entry }">
      <div class="columns">
        <FormField v-slot="control" :label="t('admin.users.email')"
          ><input v-model.trim="entry.email" v-bind="control" class="input" type="email"
        /></FormField>
        <FormField v-slot="control" :label="t('admin.users.manager')" :hint="t('admin.users.managerHint')">
          <UserPicker
            v-bind="control"
            single
            :model-value="listOf(entry.manager)"
            @update:model-value="entry.manager = $event[0] ?? null"
          />
        </FormField>
      </div>
      <div class="columns">
        <FormField v-slot="control" :label="t('admin.departments.title')" :hint="t('admin.users.mainFirst')"
          ><TagPicker
            v-model="entry.departments"
            v-bind="control"
            :find="departments.find"
            :name-of="departments.nameOf"
        /></FormField>
        <FormField v-slot="control" :label="t('admin.groups.title')"
          ><TagPicker v-model="entry.groups" v-bind="control" :find="groups.find" :name-of="groups.nameOf" free
        /></FormField>
        <FormField v-slot="control" :label="t('admin.users.posts')"
          ><TagPicker v-model="entry.posts" v-bind="control" :find="nothingToFind" free
        /></FormField>
      </div>
      <div class="columns">
        <label class="check"
          ><input v-model="entry.active" type="checkbox" /><span
            >{{ t('admin.users.active') }}<small>{{ t('admin.users.activeHint') }}</small></span
          ></label
        >
        <label class="check"
          ><input v-model="entry.administrator" type="checkbox" /><span
            >{{ t('admin.users.administrator') }}<small>{{ t('admin.users.administratorHint') }}</small></span
          ></label
        >
      </div>
      <div class="stack account">
        <h3 v-if="account.stored">{{ t('admin.users.account') }}</h3>
        <label v-else class="check"
          ><input v-model="hasAccount" type="checkbox" /><strong>{{ t('admin.users.giveAccount') }}</strong></label
        >
        <AccountFields v-if="hasAccount" v-model="account" />
      </div>
    </template>
  </DirectoryPage>
</template>

<style scoped>
.account {
  padding-top: 16px;
  border-top: 1px solid var(--line);
}
</style>
