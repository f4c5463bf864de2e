<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue'
import { api, type Schemas } from '@/api'
import type { paths } from '@/api/schema'
import { usePages } from '@/shared/async'
import DataTable from '@/shared/DataTable.vue'
import { confirm, toast } from '@/shared/feedback'
import { formatTime } from '@/shared/format'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import ModalDialog from '@/shared/ModalDialog.vue'
import { nodeName, processName } from '@/shared/names'
import PagedList from '@/shared/PagedList.vue'
import { headline, instancePage } from './calls'
import RepairDialog from './repairs/RepairDialog.vue'

type Job = Schemas['Job']

const { filter } = defineProps<{ filter: paths['/jobs']['get']['parameters']['query'] }>()
const emit = defineEmits<{ changed: [] }>()
const jobs = usePages((after) => api.get('/jobs', { params: { query: { ...filter, after } } }))
const [retried, postponed, due] = [shallowRef<Job>(), shallowRef<Job>(), ref('')]
const refresh = () => (emit('changed'), jobs.reload())

const run = (job: Job) =>
  confirm({
    title: t('operations.jobs.runTitle', [nodeName(job.definition, job.node)]),
    text: t('operations.jobs.runText'),
    verb: t('operations.jobs.run'),
    act: () => api.post('/jobs/{job}/run', { params: { path: { job: job.id } } }).finally(refresh),
  })

function postpone(job: Job) {
  const time = new Date(job.due)
  due.value = new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16)
  postponed.value = job
}

async function reschedule() {
  const body = { due: new Date(due.value).toISOString() }
  await api.patch('/jobs/{job}', { params: { path: { job: postponed.value!.id } }, body })
  toast(t('shared.saved'))
  await refresh()
}

const columns = computed(() => ({
  instance: { label: t('operations.instance') },
  step: { label: t('operations.step'), wide: true },
  due: { label: t(filter?.incident ? 'operations.status' : 'operations.jobs.due') },
  actions: { label: t('shared.actions'), unseen: true },
}))
</script>

<template>
  <div>
    <PagedList v-slot="{ items }" :pages="jobs" :empty="t('operations.jobs.empty')">
      <DataTable :rows="items" :columns>
        <template #instance="{ row: job }">
          <RouterLink :to="instancePage(job.instance)">{{ job.business_key || `#${job.instance}` }}</RouterLink>
          <p class="small muted">{{ processName(job) }}</p>
        </template>
        <template #step="{ row: job }">
          {{ nodeName(job.definition, job.node) }}
          <span class="badge">{{ job.topic ?? t(`operations.jobs.kind.${job.kind}`) }}</span>
          <p v-if="job.error" class="small muted">{{ headline(job.error) }}</p>
        </template>
        <template #due="{ row: job }">
          <span v-if="!job.attempts_left" class="badge bad">{{ t('operations.why.kind.incident') }}</span>
          <span v-else-if="job.suspended" class="badge warn">{{ t('shared.state.suspended') }}</span>
          <template v-else>{{ formatTime(job.due) }}</template>
          <p v-if="job.failures" class="small muted nowrap">
            {{ t('operations.jobs.failures', [job.failures]) }}
          </p>
        </template>
        <template #actions="{ row: job }">
          <div class="row buttons">
            <button v-if="!job.attempts_left" type="button" class="button small" @click="retried = job">
              {{ t('operations.action.retry') }}
            </button>
            <template v-else-if="job.kind !== 'worker'">
              <button type="button" class="button small" @click="postpone(job)">
                {{ t('operations.jobs.reschedule') }}
              </button>
              <button type="button" class="button small" @click="run(job)">{{ t('operations.jobs.run') }}</button>
            </template>
          </div>
        </template>
      </DataTable>
    </PagedList>
    <RepairDialog v-if="retried" action="retry" :on="retried.id" @done="refresh" @close="retried = undefined" />
    <ModalDialog
      v-if="postponed"
      :title="t('operations.jobs.reschedule')"
      :submit="reschedule"
      @close="postponed = undefined"
    >
      <FormField v-slot="control" :label="t('operations.jobs.due')" required>
        <input v-bind="control" v-model="due" type="datetime-local" class="input" />
      </FormField>
    </ModalDialog>
  </div>
</template>

<style scoped>
.buttons {
  justify-content: end;
}
</style>
