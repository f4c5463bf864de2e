<script setup lang="ts">
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import { listOf } from '@/shared/options'
import PersonTag from '@/shared/PersonTag.vue'
import TagPicker from '@/shared/TagPicker.vue'
import UserPicker from '@/shared/UserPicker.vue'
import { useChoices } from './directory'
import DirectoryPage from './DirectoryPage.vue'

const { find, nameOf, reload } = useChoices('departments')
</script>

<template>
  <DirectoryPage
    kind="departments"
    :blank="() => ({ id: '', name: null, head: null, parent: null })"
    :save-more="reload"
  >
    <template #head
      ><th>{{ t('admin.departments.head') }}</th>
      <th class="wide-only">{{ t('admin.departments.parent') }}</th></template
    >
    <template #cells="{ entry }">
      <td><PersonTag v-if="entry.head" :id="entry.head" /><span v-else class="muted">—</span></td>
      <td class="wide-only">{{ entry.parent ? nameOf(entry.parent) : '—' }}</td>
    </template>
    <template #form="{ entry }">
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
