<!-- Moves the instances of one version to another. The plan is a dry run, made anew with each choice. -->
<script setup lang="ts">
import { ArrowRight, Info, TriangleAlert } from 'lucide-vue-next'
import { computed, ref } from 'vue'
import { useRouter } from 'vue-router'
import { api, type Schemas } from '@/api'
import ServerWords from '@/server/ServerWords.vue'
import { useAsync } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import DataTable from '@/shared/DataTable.vue'
import EmptyState from '@/shared/EmptyState.vue'
import { formatNumber } from '@/shared/format'
import { t } from '@/shared/i18n'
import ModalDialog from '@/shared/ModalDialog.vue'
import PageHeader from '@/shared/PageHeader.vue'
import { useQuery } from '@/shared/query'
import {
  batchPage,
  getDefinition,
  getNodes,
  headline,
  instancePage,
  processPage,
  startBatch,
  versionsOf,
} from './calls'
import ReasonField from './repairs/ReasonField.vue'
import StatTiles from './StatTiles.vue'

type Phrase = Schemas['Phrase']

const TONES = { same: '', renamed: 'info', restarted: 'warn', unmapped: 'bad' }

const { id } = defineProps<{ id: string }>()
const [router, to, map] = [useRouter(), useQuery('to'), useQuery('map')]
const [isConfirming, showsAll, reason] = [ref(false), ref(false), ref('')]
const source = useAsync(() => getDefinition(id))
const others = useAsync(async () => source.data && (await versionsOf(source.data)).filter((one) => one.id !== id))
const target = computed({
  get: () => to.value || others.data?.[0]?.id,
  set: (to) => router.replace({ query: { to } }),
})
const nodes = useAsync(async () => (target.value ? getNodes(target.value) : []))

const mapped = computed(() => new URLSearchParams(map.value))
function mapStep(from: string, { target: select }: Event) {
  const [changed, node] = [new URLSearchParams(map.value), (select as HTMLSelectElement).value]
  if (node && node !== from) changed.set(from, node)
  else changed.delete(from)
  map.value = changed.toString()
}
const migration = computed(() => ({
  definition: target.value!,
  mappings: [...mapped.value].map(([from, to]) => ({ from: [from], to: [to] })),
}))
const plan = useAsync(async () => {
  if (!target.value) return undefined
  return api.post('/migrations/plan', { body: { select: { definition: id }, migration: migration.value } })
})

const version = computed(() => plan.data?.versions[0])
const matters = (step: Schemas['StepPlan']) => showsAll.value || step.instances || step.passage !== 'same'
const kindOf = (code: string) =>
  t(`operations.migration.code.${['unmapped', 'would-stick'].includes(code) ? code : 'other'}`)

/** The server gives the steps that have no place by their ids. */
function withNames(phrase?: Phrase | null) {
  if (phrase?.kind !== 'no-place-for') return phrase
  const nameOf = (id: string) => version.value?.steps.find(({ node }) => node === id)?.name || id
  const nodes = String(phrase.facts.nodes)
    .split(', ')
    .map((id): Phrase => ({ kind: 'quoted', facts: { label: nameOf(id) } }))
    .reduce((others, next) => ({ kind: 'comma', facts: { others, next } }))
  return { ...phrase, facts: { nodes } }
}

const tiles = computed(() => {
  const { instances, movable } = plan.data!
  return [
    { label: t('operations.running'), value: instances },
    { label: t('operations.migration.movable'), value: movable, tone: 'good' },
    { label: t('operations.migration.held'), value: instances - movable, tone: 'bad' },
  ]
})

async function submit() {
  const batch = await startBatch({ definition: id }, { action: 'migrate', ...migration.value, reason: reason.value })
  await router.push(batchPage(batch.id))
}

const columns = computed(() => ({
  step: { label: t('operations.versionN', [source.data?.version]) },
  waiting: { label: t('operations.migration.waiting'), end: true },
  arrow: { wide: true, muted: true },
  target: { label: t('operations.migration.goesTo') },
  passage: { wide: true, end: true },
}))
</script>

<template>
  <AsyncView v-slot="{ data }" :state="source">
    <PageHeader
      :title="t('operations.migration.title', [data.version])"
      :subtitle="t('operations.migration.subtitle')"
      :back="{ to: processPage(id), label: data.name || data.key }"
    >
      <select v-if="target" v-model="target" class="input" :aria-label="t('operations.migration.target')">
        <option v-for="one in others.data" :key="one.id" :value="one.id">
          {{ t('operations.migration.toVersion', [one.version]) }}
        </option>
      </select>
      <button
        type="button"
        class="button primary"
        :disabled="!plan.data?.movable || plan.loading"
        @click="isConfirming = true"
      >
        {{ t('operations.migration.apply', [formatNumber(plan.data?.movable ?? 0)]) }}
      </button>
    </PageHeader>

    <div v-if="others.data?.length === 0 || plan.data?.instances === 0" class="card">
      <EmptyState :title="t(target ? 'operations.migration.noInstances' : 'operations.migration.noTarget')" />
    </div>
    <AsyncView v-else v-slot="{ data: made }" :state="others.error ? { ...plan, error: others.error } : plan">
      <div class="stack" :aria-busy="plan.loading">
        <StatTiles :tiles />
        <div v-for="{ code, error, phrase, instances } in made!.obstacles" :key="error" class="note bad">
          <TriangleAlert />
          <div class="grow">
            <strong>{{ t('operations.migration.obstacle', [instances.count, kindOf(code)]) }}</strong>
            <ServerWords :english="headline(error)" :phrase="withNames(phrase)" :code />
            <p class="row small">
              <RouterLink v-for="one in instances.examples.slice(0, 12)" :key="one" :to="instancePage(one)"
                >#{{ one }}</RouterLink
              >
            </p>
          </div>
        </div>
        <template v-for="{ node, name, passed } in version?.added" :key="node">
          <div v-if="passed.count" class="note warn">
            <Info />
            <div class="grow">
              <strong>{{ t('operations.migration.passed', [passed.count, name || node]) }}</strong>
              <p>{{ t('operations.migration.passedHint') }}</p>
            </div>
          </div>
        </template>
        <section class="card">
          <header class="card-head">
            <h2>{{ t('operations.migration.steps') }}</h2>
            <label class="check"
              ><input v-model="showsAll" type="checkbox" />{{ t('operations.migration.showAll') }}</label
            >
          </header>
          <DataTable :rows="version?.steps.filter(matters) ?? []" :columns>
            <template #step="{ row: step }">
              {{ step.name || step.node }} <code class="muted wide-only">{{ step.node }}</code>
            </template>
            <template #waiting="{ row: step }">{{ formatNumber(step.instances) }}</template>
            <template #arrow><ArrowRight /></template>
            <template #target="{ row: step }">
              <select
                class="input"
                :value="step.to[0] ?? ''"
                :aria-label="t('operations.migration.targetOf', [step.name || step.node])"
                @change="mapStep(step.node, $event)"
              >
                <option v-if="step.passage !== 'same'" value="">—</option>
                <option v-for="node in nodes.data" :key="node.id" :value="node.id">
                  {{ node.name || node.id }}
                </option>
              </select>
            </template>
            <template #passage="{ row: step }">
              <span class="badge" :class="TONES[step.passage]">{{
                t(`operations.migration.passage.${step.passage}`)
              }}</span>
            </template>
          </DataTable>
        </section>
      </div>
    </AsyncView>
    <button v-if="plan.error && map" type="button" class="button" @click="map = ''">
      {{ t('operations.migration.reset') }}
    </button>

    <ModalDialog
      v-if="isConfirming"
      :title="t('operations.migration.apply', [formatNumber(plan.data?.movable ?? 0)])"
      :verb="t('operations.action.migrate')"
      :submit
      @close="isConfirming = false"
    >
      <p class="muted">{{ t('operations.migration.about') }}</p>
      <ReasonField v-model="reason" />
    </ModalDialog>
  </AsyncView>
</template>

<style scoped>
.stack[aria-busy='true'] {
  opacity: 0.6;
}
</style>
