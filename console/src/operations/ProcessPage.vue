<script setup lang="ts">
import { ArrowRightLeft, Pause, PencilRuler, Play, Trash2 } from 'lucide-vue-next'
import { computed, ref } from 'vue'
import { useRouter } from 'vue-router'
import { api, type Schemas } from '@/api'
import { useAsync } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import DataTable from '@/shared/DataTable.vue'
import DiagramViewer from '@/shared/DiagramViewer.vue'
import { confirm, toastError } from '@/shared/feedback'
import { formatDuration, formatNumber } from '@/shared/format'
import { t, wordFor } from '@/shared/i18n'
import PageHeader from '@/shared/PageHeader.vue'
import { useQuery } from '@/shared/query'
import { getDefinition, processPage, versionsOf } from './calls'
import { usePolling } from './polling'
import StatTiles from './StatTiles.vue'

const { id } = defineProps<{ id: string }>()
const [router, heat, marked] = [useRouter(), useQuery('heat', 'volume'), ref<string>()]
const path = computed(() => ({ definition: id }))
const definition = useAsync(() => getDefinition(id))
const versions = useAsync(async () => definition.data && versionsOf(definition.data))
const figures = useAsync(() => api.get('/definitions/{definition}/figures', { params: { path: path.value } }))
const snapshot = computed(() => JSON.stringify(figures.data))
const diagram = useAsync(async () => {
  // The figures may have a long feed to catch up with, so the plain diagram shows first.
  const query = { heat: snapshot.value ? (heat.value as Schemas['In.Measure']) : undefined }
  return api.get('/definitions/{definition}/diagram', { params: { path: path.value, query }, parseAs: 'text' })
})
usePolling(figures, 15_000)

const steps = computed(() => figures.data?.nodes.filter((node) => node.name || node.live || node.incidents) ?? [])
const measure = (step: Schemas['NodeFigures']) => (heat.value === 'volume' ? step.visits : (step.mean_wait_ms ?? 0))
const most = computed(() => steps.value.reduce((most, step) => Math.max(most, measure(step)), 1))
const tiles = computed(() => [
  {
    label: t('operations.running'),
    value: figures.data!.running,
    to: { path: '/operations/instances', query: { definition: id } },
  },
  {
    label: t('operations.incidents.title'),
    value: figures.data!.nodes.reduce((sum, node) => sum + node.incidents, 0),
    tone: 'bad',
    to: { path: '/operations/incidents', query: { process: definition.data?.key } },
  },
  { label: t('operations.processes.versions'), value: versions.data?.length ?? 1 },
])

const setAvailability = (availability: 'active' | 'suspended') =>
  api
    .patch('/definitions/{definition}', { params: { path: path.value }, body: { availability } })
    .then(definition.reload, toastError)

const remove = ({ deployment, version }: Schemas['ProcessDefinition']) =>
  confirm({
    title: t('operations.processes.deleteTitle', [version]),
    text: t('operations.processes.deleteText'),
    verb: t('shared.delete'),
    act: async () => {
      await api.delete('/deployments/{deployment}', { params: { path: { deployment } } })
      await router.push('/operations/processes')
    },
  })

const columns = computed(() => ({
  step: { label: t('operations.step') },
  share: { wide: true, width: '30%' },
  visits: { label: t('operations.processes.visits'), end: true },
  wait: { label: t('operations.processes.meanWait'), end: true },
  now: { label: t('operations.processes.now'), end: true },
}))
</script>

<template>
  <AsyncView v-slot="{ data }" :state="definition">
    <PageHeader
      :title="data.name || data.key"
      :subtitle="`${data.key} · ${wordFor('operations.dialect', data.dialect)}`"
      :back="{ to: '/operations/processes', label: t('operations.processes.title') }"
    >
      <template #badges>
        <span v-if="data.availability === 'suspended'" class="badge warn">{{ t('shared.state.suspended') }}</span>
      </template>
      <select
        class="input"
        :value="id"
        :aria-label="t('operations.version')"
        @change="router.push(processPage(($event.target as HTMLSelectElement).value))"
      >
        <option v-for="one in versions.data ?? [data]" :key="one.id" :value="one.id">
          {{ t('operations.versionN', [one.version]) }}
        </option>
      </select>
      <RouterLink v-if="!['jpdl', 'snaker'].includes(data.dialect)" class="button" :to="`/modeller/definitions/${id}`">
        <PencilRuler />{{ t('shared.edit') }}
      </RouterLink>
      <RouterLink v-if="versions.data?.[1]" class="button" :to="`${processPage(id)}/migrate`">
        <ArrowRightLeft />{{ t('operations.action.migrate') }}
      </RouterLink>
      <button v-if="data.availability === 'active'" type="button" class="button" @click="setAvailability('suspended')">
        <Pause />{{ t('operations.processes.stopStarts') }}
      </button>
      <button v-else type="button" class="button" @click="setAvailability('active')">
        <Play />{{ t('operations.processes.allowStarts') }}
      </button>
      <button type="button" class="button icon danger" :aria-label="t('shared.delete')" @click="remove(data)">
        <Trash2 />
      </button>
    </PageHeader>

    <div class="stack">
      <StatTiles v-if="figures.data" :tiles />
      <section class="card heat">
        <header class="card-head">
          <h2>{{ t('operations.processes.heat') }}</h2>
          <div class="segments">
            <button
              v-for="one in ['volume', 'waiting']"
              :key="one"
              type="button"
              :aria-pressed="heat === one"
              @click="heat = one"
            >
              {{ t(`operations.processes.${one}`) }}
            </button>
          </div>
        </header>
        <AsyncView v-slot="{ data: svg }" :state="diagram">
          <DiagramViewer :svg="svg!" :selected="marked ? [marked] : []" selectable @select="marked = $event" />
        </AsyncView>
      </section>
      <section class="card">
        <AsyncView :state="figures">
          <DataTable :rows="steps" :columns :is-marked="(step) => step.node === marked">
            <template #step="{ row: step }">
              <button type="button" class="link" @click="marked = step.node">{{ step.name || step.node }}</button>
            </template>
            <template #share="{ row: step }"
              ><i class="bar" :style="{ width: `${(100 * measure(step)) / most}%` }"
            /></template>
            <template #visits="{ row: step }">{{ formatNumber(step.visits) }}</template>
            <template #wait="{ row: step }">{{ step.mean_wait_ms ? formatDuration(step.mean_wait_ms) : '—' }}</template>
            <template #now="{ row: step }">
              <span v-if="step.incidents" class="badge bad">{{ t('operations.failedN', [step.incidents]) }}</span>
              {{ formatNumber(step.live) }}
            </template>
          </DataTable>
        </AsyncView>
      </section>
    </div>
  </AsyncView>
</template>

<style scoped>
.heat {
  --diagram-height: min(400px, 70vw);
}
.bar {
  display: block;
  height: 6px;
  border-radius: 3px;
  background: var(--accent-line);
}
</style>
