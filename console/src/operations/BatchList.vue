<script setup lang="ts">
import { UserRoundCog } from 'lucide-vue-next'
import { computed, ref } from 'vue'
import { api } from '@/api'
import { usePages } from '@/shared/async'
import DataTable from '@/shared/DataTable.vue'
import { t } from '@/shared/i18n'
import PagedList from '@/shared/PagedList.vue'
import PageHeader from '@/shared/PageHeader.vue'
import PersonTag from '@/shared/PersonTag.vue'
import TimeAgo from '@/shared/TimeAgo.vue'
import BatchBadge from './BatchBadge.vue'
import BatchProgress from './BatchProgress.vue'
import { batchPage } from './calls'
import { usePolling } from './polling'
import HandOverDialog from './repairs/HandOverDialog.vue'

const isHandingOver = ref(false)
const batches = usePages((after) => api.get('/batches', { params: { query: { after } } }))
usePolling(batches, 2000, () => Boolean(batches.data?.some((batch) => !batch.ended)))

const columns = computed(() => ({
  batch: { label: t('operations.batches.batch') },
  status: { label: t('operations.status') },
  progress: { label: t('operations.batches.progress'), wide: true },
  by: { label: t('operations.batches.by'), wide: true },
  started: { label: t('operations.started'), wide: true, end: true, muted: true },
}))
</script>

<template>
  <PageHeader :title="t('operations.batches.title')" :subtitle="t('operations.batches.subtitle')">
    <button type="button" class="button" @click="isHandingOver = true">
      <UserRoundCog />{{ t('operations.handOver.title') }}
    </button>
  </PageHeader>
  <section class="card">
    <PagedList
      v-slot="{ items }"
      :pages="batches"
      :empty="t('operations.batches.empty')"
      :hint="t('operations.batches.hint')"
    >
      <DataTable :rows="items" :columns>
        <template #batch="{ row: batch }">
          <RouterLink :to="batchPage(batch.id)">
            <strong>{{ t(`operations.action.${batch.action}`) }} #{{ batch.id }}</strong>
          </RouterLink>
          <p class="small muted">{{ batch.reason }}</p>
        </template>
        <template #status="{ row: batch }"><BatchBadge :batch /></template>
        <template #progress="{ row: batch }"><BatchProgress :batch /></template>
        <template #by="{ row: batch }"><PersonTag v-if="batch.by" :id="batch.by" /></template>
        <template #started="{ row: batch }"><TimeAgo :time="batch.created" /></template>
      </DataTable>
    </PagedList>
  </section>
  <HandOverDialog v-if="isHandingOver" @close="isHandingOver = false" />
</template>
