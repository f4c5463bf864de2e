<script setup lang="ts">
import { CircleCheck } from 'lucide-vue-next'
import { computed } from 'vue'
import { api, upload, type Schemas } from '@/api'
import { useAsync } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import { formatList } from '@/shared/format'
import { t } from '@/shared/i18n'
import ModalDialog from '@/shared/ModalDialog.vue'
import type { Draft } from './file/draft'
import FindingList from './FindingList.vue'

const { files, query } = defineProps<{ files: File[]; query: Pick<Draft, 'dialect' | 'tenant' | 'category'> }>()
const emit = defineEmits<{ deployed: [deployed: Schemas['Deployed']] }>()

const report = useAsync(() => api.post('/checks', { ...upload(files), params: { query } }))
const findings = computed(() => report.data?.diagnostics.filter(({ severity }) => severity !== 'info') ?? [])
const isRefused = computed(() => findings.value.some(({ severity }) => severity === 'error'))
const versions = useAsync(() => {
  const next = async (key: string) => {
    const { items } = await api.get('/definitions', {
      params: { query: { key, tenant: query.tenant ?? '', latest: true } },
    })
    return { key, version: (items[0]?.version ?? 0) + 1 }
  }
  return Promise.all(report.data?.processes.map(next) ?? [])
})

async function submit() {
  emit(
    'deployed',
    await api.post('/deployments', { ...upload(files), params: { query: { ...query, skip_duplicates: true } } }),
  )
}
</script>

<template>
  <ModalDialog
    :title="t('modeller.deploy.title')"
    :verb="t('modeller.deploy.title')"
    :disabled="!report.data || isRefused"
    :submit
  >
    <AsyncView v-slot="{ data }" :state="report">
      <p v-if="isRefused">{{ t('modeller.deploy.refused') }}</p>
      <div v-else>
        <p v-for="{ key, version } in versions.data" :key>
          <strong>{{ t('modeller.deploy.becomes', [key, version]) }}</strong>
        </p>
        <p class="muted">{{ t('modeller.deploy.about') }}</p>
      </div>
      <FindingList v-if="findings.length" :findings />
      <p v-else class="note good"><CircleCheck />{{ t('modeller.findings.none') }}</p>
      <p v-if="data.unbound.length" class="note warn">
        {{ t('modeller.findings.unbound', [formatList([...new Set(data.unbound.map(({ name }) => name))])]) }}
      </p>
    </AsyncView>
  </ModalDialog>
</template>
