<script setup lang="ts">
import { X } from 'lucide-vue-next'
import { computed, ref, watch } from 'vue'
import { useRoute } from 'vue-router'
import { api, type Schemas } from '@/api'
import { useAsync, usePages } from '@/shared/async'
import DataTable from '@/shared/DataTable.vue'
import { t } from '@/shared/i18n'
import InstanceBadge from '@/shared/InstanceBadge.vue'
import { processName } from '@/shared/names'
import PagedList from '@/shared/PagedList.vue'
import PageHeader from '@/shared/PageHeader.vue'
import PersonTag from '@/shared/PersonTag.vue'
import { useQuery } from '@/shared/query'
import SearchBox from '@/shared/SearchBox.vue'
import TimeAgo from '@/shared/TimeAgo.vue'
import { getDefinition, instancePage } from './calls'
import ProcessSelect from './ProcessSelect.vue'
import RepairDialog, { type Simple } from './repairs/RepairDialog.vue'

const STATES = {
  open: {},
  incident: { with_incident: true },
  suspended: { suspended: true },
  ended: { state: 'ended' },
  any: { state: 'any' },
} as const
const KEYS = ['business_key', 'serial', 'id', 'name', 'starter'] as const
const ACTIONS = ['retry', 'set-variables', 'suspend', 'resume', 'cancel'] as const

const [state, process, definition] = [useQuery('state', 'open'), useQuery('process'), useQuery('definition')]
const [by, search, variables] = [useQuery('by', 'business_key'), useQuery('search'), useQuery('variables')]

/** A whole key is found by its index; only a `*` asks for a scan. */
const sought = computed(() => {
  if (!search.value) return {}
  if (by.value === 'id') return { id: [search.value] }
  if (by.value === 'starter' || !search.value.includes('*')) return { [by.value]: search.value }
  return { [`${by.value}_like`]: search.value.replaceAll('*', '%') }
})
const tests = computed(() =>
  (variables.value.match(/(?:"[^"]*"|[^,，])+/g) ?? [])
    .map((test) => test.trim().replace(/\s*([=!<>~]+)\s*/, '$1'))
    .filter(Boolean),
)
const instances = usePages((after) => {
  const narrowed = { process: process.value || undefined, definition: definition.value || undefined }
  const query = { ...STATES[state.value as 'open'], ...narrowed, ...sought.value, variable: tests.value }
  return api.get('/instances', { params: { query: { ...query, descending: true, after } } })
})
const version = useAsync(async () => (definition.value ? getDefinition(definition.value) : undefined))

const [route, chosen, action] = [useRoute(), ref<string[]>([]), ref<Simple>()]
watch(
  () => route.query,
  () => (chosen.value = []),
)
const running = computed(() => instances.data?.filter((one) => !one.ended).map((one) => one.id) ?? [])
const isAll = computed({
  get: () => running.value.length > 0 && chosen.value.length === running.value.length,
  set: (is) => (chosen.value = is ? running.value : []),
})
const label = (one: Schemas['Instance']) => one.name || one.business_key || one.serial || `#${one.id}`

const columns = computed(() => ({
  tick: { width: '1%' },
  instance: { label: t('operations.instance') },
  status: { label: t('operations.status') },
  starter: { label: t('operations.instances.by.starter'), wide: true },
  started: { label: t('operations.started'), wide: true, end: true, muted: true },
}))
</script>

<template>
  <PageHeader :title="t('operations.instances.title')" :subtitle="t('operations.instances.subtitle')" />
  <div class="stack">
    <div class="tabs">
      <button v-for="(_, one) in STATES" :key="one" type="button" :aria-pressed="state === one" @click="state = one">
        {{ t(`operations.instances.state.${one}`) }}
      </button>
    </div>
    <div class="row" role="search">
      <button v-if="definition" type="button" class="button" @click="definition = ''">
        {{ version.data ? `${version.data.name || version.data.key} · v${version.data.version}` : definition }}<X />
      </button>
      <ProcessSelect v-else v-model="process" />
      <select v-model="by" class="input" :aria-label="t('operations.instances.searchBy')">
        <option v-for="key in KEYS" :key :value="key">{{ t(`operations.instances.by.${key}`) }}</option>
      </select>
      <SearchBox v-model="search" class="sought" :label="t('operations.instances.search')" />
      <SearchBox v-model="variables" class="sought" :label="t('operations.instances.variables', ['amount>=100'])" />
    </div>
    <section class="card">
      <header v-if="chosen.length" class="card-head chosen">
        <h2 class="nowrap">{{ t('operations.instances.chosen', [chosen.length]) }}</h2>
        <button v-for="one in ACTIONS" :key="one" type="button" class="button small" @click="action = one">
          {{ t(`operations.action.${one}`) }}
        </button>
      </header>
      <PagedList v-slot="{ items }" :pages="instances" :hint="t('operations.instances.hint')">
        <DataTable :rows="items" :columns>
          <template #corner>
            <input v-model="isAll" type="checkbox" :aria-label="t('operations.instances.chooseAll')" />
          </template>
          <template #tick="{ row: one }">
            <input v-if="!one.ended" v-model="chosen" type="checkbox" :value="one.id" :aria-label="label(one)" />
          </template>
          <template #instance="{ row: one }">
            <RouterLink :to="instancePage(one.id)">
              <strong>{{ label(one) }}</strong>
            </RouterLink>
            <p class="small muted">{{ processName(one) }} · #{{ one.id }}</p>
          </template>
          <template #status="{ row: one }"><InstanceBadge :instance="one" /></template>
          <template #starter="{ row: one }"><PersonTag v-if="one.starter" :id="one.starter" /></template>
          <template #started="{ row: one }"><TimeAgo :time="one.started" /></template>
        </DataTable>
      </PagedList>
    </section>
  </div>
  <RepairDialog v-if="action" :action :on="{ ids: chosen }" :count="chosen.length" @close="action = undefined" />
</template>

<style scoped>
.sought {
  flex: 1 1 200px;
  width: auto;
  max-width: none;
}
:deep(.table :is(th, td):first-child) {
  padding-right: 0;
}
.chosen {
  position: sticky;
  top: var(--top-bar);
  z-index: 1;
  border-radius: var(--radius-large) var(--radius-large) 0 0;
  background: var(--accent-soft);
}
</style>
