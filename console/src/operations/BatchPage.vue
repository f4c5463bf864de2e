<script setup lang="ts">
import { computed } from 'vue'
import { api, type Schemas } from '@/api'
import ServerWords from '@/server/ServerWords.vue'
import { useAsync, usePages } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import DataTable from '@/shared/DataTable.vue'
import { confirm } from '@/shared/feedback'
import { formatTime } from '@/shared/format'
import { t } from '@/shared/i18n'
import { personName } from '@/shared/names'
import PagedList from '@/shared/PagedList.vue'
import PageHeader from '@/shared/PageHeader.vue'
import { useQuery } from '@/shared/query'
import BatchBadge from './BatchBadge.vue'
import BatchProgress from './BatchProgress.vue'
import { headline, instancePage } from './calls'
import { usePolling } from './polling'
import StatTiles from './StatTiles.vue'

const TONES = { pending: '', done: 'good', failed: 'bad', gone: '' }

const { id } = defineProps<{ id: string }>()
const [only, path] = [useQuery('only', 'all'), computed(() => ({ batch: id }))]
const batch = useAsync(() => api.get('/batches/{batch}', { params: { path: path.value } }))
usePolling(batch, 1000, () => !batch.data?.ended)

const status = computed(() => batch.data?.status)
const items = usePages((after) => {
  void status.value
  const query = { status: only.value === 'all' ? undefined : (only.value as Schemas['ItemStatus']), after }
  return api.get('/batches/{batch}/items', { params: { path: path.value, query } })
})
const tiles = computed(() => {
  const { total, done, failed, gone } = batch.data!
  const counts = { done, failed, gone, pending: total - done - failed - gone }
  const tile = (key: keyof typeof TONES) => ({
    label: t(`operations.batches.item.${key}`),
    value: counts[key],
    tone: TONES[key],
  })
  return (['done', 'failed', 'gone', 'pending'] as const).map(tile)
})

/** An id begins with that of the instance at the root of its family. */
const rootOf = (item: string) => item.split('-')[0]!

const stop = () =>
  confirm({
    title: t('operations.batches.stop'),
    text: t('operations.batches.stopText'),
    verb: t('operations.batches.stop'),
    act: () => api.post('/batches/{batch}/cancel', { params: { path: path.value } }).then(batch.reload),
  })

const columns = computed(() => ({
  instance: { label: t('operations.instance') },
  status: { label: t('operations.status') },
  details: { label: t('operations.details'), muted: true, width: '65%' },
}))
</script>

<template>
  <AsyncView v-slot="{ data }" :state="batch">
    <PageHeader
      :title="`${t(`operations.action.${data.action}`)} #${id}`"
      :subtitle="[data.by && personName(data.by), formatTime(data.created), data.reason].filter(Boolean).join(' · ')"
      :back="{ to: '/operations/batches', label: t('operations.batches.title') }"
    >
      <template #badges><BatchBadge :batch="data" /></template>
      <button v-if="!data.ended" type="button" class="button danger" @click="stop">
        {{ t('operations.batches.stop') }}
      </button>
    </PageHeader>
    <div class="stack">
      <BatchProgress :batch="data" />
      <StatTiles :tiles />
      <section class="card">
        <header class="card-head">
          <h2 class="nowrap">{{ t('operations.batches.results') }}</h2>
          <div class="segments">
            <button
              v-for="one in ['all', 'done', 'failed']"
              :key="one"
              type="button"
              :aria-pressed="only === one"
              @click="only = one"
            >
              {{ t(`operations.batches.item.${one}`) }}
            </button>
          </div>
        </header>
        <PagedList v-slot="{ items: rows }" :pages="items">
          <DataTable :rows="rows" :columns>
            <template #instance="{ row: item }"
              ><span class="nowrap">
                <RouterLink :to="instancePage(rootOf(item.id))">#{{ item.id }}</RouterLink>
              </span></template
            >
            <template #status="{ row: item }">
              <span class="badge" :class="TONES[item.status]">{{ t(`operations.batches.item.${item.status}`) }}</span>
            </template>
            <template #details="{ row: item }"
              ><ServerWords v-if="item.error" :english="headline(item.error)" :code="item.code"
            /></template>
          </DataTable>
        </PagedList>
      </section>
    </div>
  </AsyncView>
</template>
