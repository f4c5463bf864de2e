<script setup lang="ts">
import { computed } from 'vue'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import DirectoryPage from './DirectoryPage.vue'

const columns = computed(() => ({
  kind: { label: t('admin.groups.kind'), muted: true },
}))
</script>

<template>
  <DirectoryPage :columns kind="groups" :blank="() => ({ id: '', name: null, kind: null })">
    <template #kind="{ row: entry }">{{ entry.kind ?? '—' }}</template>
    <template #form="{ row: entry }">
      <FormField v-slot="control" :label="t('admin.groups.kind')" :hint="t('admin.groups.kindHint')"
        ><input v-model.trim="entry.kind" v-bind="control" class="input"
      /></FormField>
    </template>
  </DirectoryPage>
</template>
