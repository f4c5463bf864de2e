<script setup lang="ts">
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import DirectoryPage from './DirectoryPage.vue'
</script>

<template>
  <DirectoryPage kind="groups" :blank="() => ({ id: '', name: null, kind: null })">
    <template #head
      ><th>{{ t('admin.groups.kind') }}</th></template
    >
    <template #cells="{ entry }"
      ><td class="muted">{{ entry.kind ?? '—' }}</td></template
    >
    <template #form="{ entry }">
      <FormField v-slot="control" :label="t('admin.groups.kind')" :hint="t('admin.groups.kindHint')"
        ><input v-model.trim="entry.kind" v-bind="control" class="input"
      /></FormField>
    </template>
  </DirectoryPage>
</template>
