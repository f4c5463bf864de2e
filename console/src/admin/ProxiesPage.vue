<script setup lang="ts">
import { UserRoundSearch } from 'lucide-vue-next'
import ProxyCard from '@/account/ProxyCard.vue'
import EmptyState from '@/shared/EmptyState.vue'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import { listOf } from '@/shared/options'
import PageHeader from '@/shared/PageHeader.vue'
import { useQuery } from '@/shared/query'
import UserPicker from '@/shared/UserPicker.vue'
import HandOverCard from './HandOverCard.vue'

const user = useQuery('user')
</script>

<template>
  <div class="stack">
    <PageHeader :title="t('admin.proxies.title')" :subtitle="t('admin.proxies.about')" />
    <FormField v-slot="control" :label="t('inbox.person')" class="whose">
      <UserPicker v-bind="control" single :model-value="listOf(user)" @update:model-value="user = $event[0] ?? ''" />
    </FormField>
    <template v-if="user">
      <ProxyCard :user />
      <HandOverCard :key="user" :leaver="user" />
    </template>
    <EmptyState v-else class="card" :icon="UserRoundSearch" :title="t('admin.proxies.choose')" />
  </div>
</template>

<style scoped>
.whose {
  max-width: 360px;
}
</style>
