<script setup lang="ts">
import { useRouter } from 'vue-router'
import { useAsync } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import { t } from '@/shared/i18n'
import PageHeader from '@/shared/PageHeader.vue'
import { blank, fromDefinition, fromFiles, picked } from './file/draft'
import ModelEditor from './ModelEditor.vue'

const { source, definition } = defineProps<{ source?: string; definition?: string }>()
const router = useRouter()
// Read once, so that a change of language does not begin the process anew.
const untitled = t('modeller.untitled')
let opened = 0

const draft = useAsync(async () => {
  // A file cannot be read again after a reload.
  if (source === 'file' && !picked.value.length) return void router.replace('/modeller')
  const draft = definition ? fromDefinition(definition) : source === 'file' ? fromFiles(picked.value) : blank(untitled)
  return { key: opened++, draft: await draft }
})
</script>

<template>
  <ModelEditor v-if="draft.data" :key="draft.data.key" :draft="draft.data.draft" />
  <div v-else class="card-body">
    <PageHeader :title="t('modeller.opening')" :back="{ to: '/modeller', label: t('modeller.title') }" />
    <AsyncView :state="draft" />
  </div>
</template>
