<script setup lang="ts">
import { computed } from 'vue'
import { api, type Schemas } from '@/api'
import { useAsync } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import DataTable from '@/shared/DataTable.vue'
import { toastError } from '@/shared/feedback'
import { formatTime } from '@/shared/format'
import { t } from '@/shared/i18n'
import { nodeName, processName } from '@/shared/names'
import { headline, processPage } from './calls'

const { process } = defineProps<{ process: string }>()
const timers = useAsync(() => {
  const key = process
  return api.get('/start-timers').then(({ items }) => items.filter((timer) => !key || timer.process === key))
})
const retry = ({ definition, node }: Schemas['StartTimer']) =>
  api
    .post('/start-timers/{definition}/{node}/retry', { params: { path: { definition, node } }, body: {} })
    .then(timers.reload, toastError)

const columns = computed(() => ({
  process: { label: t('operations.process') },
  due: { label: t('operations.jobs.due'), end: true },
}))
</script>

<template>
  <section class="card">
    <AsyncView v-slot="{ data }" :state="timers" :empty="t('operations.jobs.noStartTimers')">
      <DataTable :rows="data" :columns>
        <template #process="{ row: timer }">
          <RouterLink :to="processPage(timer.definition)">{{ processName(timer) }}</RouterLink>
          <p class="small muted">{{ nodeName(timer.definition, timer.node) }} {{ headline(timer.error) }}</p>
        </template>
        <template #due="{ row: timer }">
          <template v-if="timer.attempts_left">{{ formatTime(timer.due) }}</template>
          <button v-else type="button" class="button small" @click="retry(timer)">
            {{ t('operations.action.retry') }}
          </button>
        </template>
      </DataTable>
    </AsyncView>
  </section>
</template>
