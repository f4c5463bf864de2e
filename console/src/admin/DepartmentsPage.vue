<script setup lang="ts">
import { computed } from 'vue'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import { listOf } from '@/shared/options'
import PersonTag from '@/shared/PersonTag.vue'
import TagPicker from '@/shared/TagPicker.vue'
import UserPicker from '@/shared/UserPicker.vue'
import { useChoices } from './directory'
import DirectoryPage from './DirectoryPage.vue'

const { find, nameOf, reload } = useChoices('departments')

const columns = computed(() => ({
  head: { label: t('admin.departments.head') },
  parent: { label: t('admin.departments.parent'), wide: true },
}))
</script>

<template>
  <DirectoryPage
    kind="departments"
    :columns
    :blank="() => ({ id: '', name: null, head: null, parent: null })"
    :save-more="reload"
  >
    <template #head="{ row: entry }"
      ><PersonTag v-if="entry.head" :id="entry.head" /><span v-else class="muted">—</span></template
    >
    <template #parent="{ row: entry }">{{ entry.parent ? nameOf(entry.parent) : '—' }}</template>
    <template #form="{ row: entry }">
      <FormField v-slot="control" :label="t('admin.departments.head')">
        <UserPicker
          v-bind="control"
          single
          :model-value="listOf(entry.head)"
          @update:model-value="entry.head = $event[0] ?? null"
        />
      </FormField>
      <FormField v-slot="control" :label="t('admin.departments.parent')">
        <TagPicker
          v-bind="control"
          single
          :find
          :name-of
          :model-value="listOf(entry.parent)"
          @update:model-value="entry.parent = $event[0] ?? null"
        />
      </FormField>
    </template>
  </DirectoryPage>
</template>
