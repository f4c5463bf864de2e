<script setup lang="ts">
import { Ban, Move, Pause, Play } from 'lucide-vue-next'
import { computed, ref, shallowRef } from 'vue'
import { api } from '@/api'
import { useAsync } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import DiagramViewer from '@/shared/DiagramViewer.vue'
import { t } from '@/shared/i18n'
import InstanceBadge from '@/shared/InstanceBadge.vue'
import { processName } from '@/shared/names'
import PageHeader from '@/shared/PageHeader.vue'
import { useQuery } from '@/shared/query'
import RequestTimeline from '@/shared/RequestTimeline.vue'
import { usePolling } from '../polling'
import MoveDialog from '../repairs/MoveDialog.vue'
import RepairDialog, { type Simple } from '../repairs/RepairDialog.vue'
import HistorySlider from './HistorySlider.vue'
import InstanceFacts from './InstanceFacts.vue'
import PastTasks from './PastTasks.vue'
import VariableTable from './VariableTable.vue'
import WhyWaiting from './WhyWaiting.vue'

export interface Asked {
  action: Simple
  on: string
  values?: Record<string, unknown>
}

const { id } = defineProps<{ id: string }>()
const path = computed(() => ({ instance: id }))
const revisions = useAsync(() => api.get('/instances/{instance}/revisions', { params: { path: path.value } }))
const [repairs, count] = [ref(0), computed(() => revisions.data?.items.length)]

/** Loads again whenever a command has changed the instance. */
const useFresh = <T,>(load: () => Promise<T>) => useAsync(() => (void [count.value, repairs.value], load()))

const instance = useFresh(() => api.get('/instances/{instance}', { params: { path: path.value } }))
const isRunning = computed(() => instance.data?.ended === null)
usePolling(revisions, 3000, () => isRunning.value && !revisions.error)

const revision = useQuery('revision')
const past = useAsync(async () => {
  const params = { path: { ...path.value, revision: revision.value } }
  return revision.value ? api.get('/instances/{instance}/revisions/{revision}', { params }) : undefined
})
const diagram = useFresh(() => {
  const query = { revision: Number(revision.value) || undefined }
  return api.get('/instances/{instance}/diagram', { params: { path: path.value, query }, parseAs: 'text' })
})
const why = useFresh(() => api.get('/instances/{instance}/why', { params: { path: path.value } }))
const timeline = useFresh(
  async () => (await api.get('/instances/{instance}/timeline', { params: { path: path.value } })).items,
)
const variables = useFresh(async () => {
  const params = { path: path.value }
  if (!instance.data) return undefined
  if (isRunning.value) return api.get('/instances/{instance}/variables', { params })
  const kept = (await api.get('/instances/{instance}/history', { params })).variables
  return Object.fromEntries(
    kept.filter((it) => it.instance === id && it.scope === 'process').map((it) => [it.name, it.value]),
  )
})

const [pointed, asked, isMoving] = [shallowRef<string[]>(), shallowRef<Asked>(), ref(false)]
const marked = computed(() => {
  const held = why.data?.reasons.filter((reason) => reason.instance === id && reason.chance !== 'can-come')
  return revision.value ? [] : (pointed.value ?? held?.flatMap((reason) => reason.elements))
})
const ask = (action: Simple, values?: Asked['values']) => (asked.value = { action, on: id, values })
const refresh = () => (repairs.value++, revisions.reload())
</script>

<template>
  <AsyncView v-slot="{ data }" :state="instance">
    <PageHeader
      :title="data.name || data.business_key || data.serial || `#${id}`"
      :subtitle="`${processName(data)} · #${id}`"
      :back="{ to: '/operations/instances', label: t('operations.instances.title') }"
    >
      <template #badges><InstanceBadge :instance="data" /></template>
      <template v-if="isRunning && !revision" #default>
        <button type="button" class="button" :disabled="!diagram.data" @click="isMoving = true">
          <Move />{{ t('operations.action.move') }}
        </button>
        <button type="button" class="button" @click="ask(data.suspended ? 'resume' : 'suspend')">
          <component :is="data.suspended ? Play : Pause" />
          {{ t(`operations.action.${data.suspended ? 'resume' : 'suspend'}`) }}
        </button>
        <button type="button" class="button danger" @click="ask('cancel')">
          <Ban />{{ t('operations.action.cancel') }}
        </button>
      </template>
    </PageHeader>

    <div class="stack">
      <section class="card map" :class="{ held: !pointed }">
        <AsyncView v-slot="{ data: svg }" :state="diagram"><DiagramViewer :svg :selected="marked" /></AsyncView>
        <HistorySlider
          v-if="revisions.data && count! > 1"
          v-model="revision"
          :revisions="revisions.data.items"
          :definition="past.data?.definition ?? data.definition"
        />
      </section>
      <div class="split">
        <div class="stack">
          <PastTasks v-if="revision" :past />
          <WhyWaiting v-else-if="isRunning" :why :instance="data" @point="pointed = $event" @ask="asked = $event" />
          <VariableTable
            :state="revision ? { ...past, data: past.data?.variables } : variables"
            :editable="isRunning && !revision"
            @edit="ask('set-variables', $event)"
          />
        </div>
        <div class="stack">
          <InstanceFacts :instance="data" />
          <section class="card">
            <header class="card-head">
              <h2>{{ t('shared.timeline.title') }}</h2>
            </header>
            <AsyncView v-slot="{ data: entries }" :state="timeline" :empty="t('operations.history.none')">
              <div class="card-body"><RequestTimeline :entries :definition="data.definition" /></div>
            </AsyncView>
          </section>
        </div>
      </div>
    </div>

    <RepairDialog v-if="asked" v-bind="asked" @done="refresh" @close="asked = undefined" />
    <MoveDialog v-if="isMoving" :instance="data" :svg="diagram.data ?? ''" @done="refresh" @close="isMoving = false" />
  </AsyncView>
</template>

<style scoped>
.map {
  --diagram-height: min(320px, 60vw);
}
.held :deep(.drawing .node.selected .shape) {
  stroke: var(--bad);
  filter: drop-shadow(0 0 5px color-mix(in srgb, var(--bad) 45%, transparent));
}
</style>
