<script setup lang="ts">
import { computed } from 'vue'
import { api } from '@/api'
import { useAsync, usePages } from '@/shared/async'
import DataTable from '@/shared/DataTable.vue'
import { formatNumber } from '@/shared/format'
import { t, wordFor } from '@/shared/i18n'
import PagedList from '@/shared/PagedList.vue'
import PageHeader from '@/shared/PageHeader.vue'
import { useQuery } from '@/shared/query'
import SearchBox from '@/shared/SearchBox.vue'
import { processPage } from './calls'
import RunningCount from './RunningCount.vue'

const search = useQuery('search')
const processes = usePages((after) => {
  const name_like = search.value ? `%${search.value}%` : undefined
  return api.get('/definitions', { params: { query: { latest: true, sort: 'key', name_like, after, limit: 25 } } })
})
const groups = useAsync(() => api.get('/incident-groups'))
const incidentsOf = (key: string) =>
  groups.data?.items.reduce((sum, group) => sum + (group.process === key ? group.count : 0), 0)

const columns = computed(() => ({
  process: { label: t('operations.process') },
  version: { label: t('operations.version'), wide: true },
  format: { label: t('operations.processes.format'), wide: true, muted: true },
  running: { label: t('operations.running'), end: true },
  incidents: { label: t('operations.incidents.title'), end: true },
}))
</script>

<template>
  <PageHeader :title="t('operations.processes.title')" :subtitle="t('operations.processes.subtitle')">
    <SearchBox v-model="search" :label="t('operations.processes.search')" />
  </PageHeader>
  <section class="card">
    <PagedList
      v-slot="{ items }"
      :pages="processes"
      :empty="search ? undefined : t('operations.processes.empty')"
      :hint="search ? undefined : t('operations.processes.hint')"
    >
      <DataTable :rows="items" :columns>
        <template #process="{ row: { id, key, name, tenant, availability } }">
          <div class="row">
            <RouterLink :to="processPage(id)">
              <strong>{{ name || key }}</strong>
            </RouterLink>
            <span v-if="tenant" class="badge">{{ tenant }}</span>
            <span v-if="availability === 'suspended'" class="badge warn">{{ t('shared.state.suspended') }}</span>
          </div>
          <code class="muted">{{ key }}</code>
        </template>
        <template #version="{ row: { version } }">v{{ version }}</template>
        <template #format="{ row: { dialect } }">{{ wordFor('operations.dialect', dialect) }}</template>
        <template #running="{ row: { key, tenant } }"><RunningCount :process="key" :tenant /></template>
        <template #incidents="{ row: { key } }">
          <RouterLink
            v-if="incidentsOf(key)"
            class="badge bad"
            :to="{ path: '/operations/incidents', query: { process: key } }"
          >
            {{ formatNumber(incidentsOf(key)!) }}
          </RouterLink>
          <span v-else class="muted">{{ incidentsOf(key) ?? (groups.error ? '?' : '…') }}</span>
        </template>
      </DataTable>
    </PagedList>
  </section>
</template>
