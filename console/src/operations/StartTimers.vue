<script setup lang="ts">
import { api, type Schemas } from '@/api'
import { useAsync } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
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
</script>

<template>
  <section class="card">
    <AsyncView v-slot="{ data }" :state="timers" :empty="t('operations.jobs.noStartTimers')">
      <div class="scroll">
        <table class="table">
          <thead>
            <tr>
              <th>{{ t('operations.process') }}</th>
              <th class="end">{{ t('operations.jobs.due') }}</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="timer in data" :key="`${timer.definition}/${timer.node}`">
              <td>
                <RouterLink :to="processPage(timer.definition)">{{ processName(timer) }}</RouterLink>
                <p class="small muted">{{ nodeName(timer.definition, timer.node) }} {{ headline(timer.error) }}</p>
              </td>
              <td class="end">
                <template v-if="timer.attempts_left">{{ formatTime(timer.due) }}</template>
                <button v-else type="button" class="button small" @click="retry(timer)">
                  {{ t('operations.action.retry') }}
                </button>
              </td>
            </tr>
          </tbody>
        </table>
      </div>
    </AsyncView>
  </section>
</template>
