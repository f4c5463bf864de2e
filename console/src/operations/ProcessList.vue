<script setup lang="ts">
import { api } from '@/api'
import { useAsync, usePages } from '@/shared/async'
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
      <div class="scroll">
        <table class="table">
          <thead>
            <tr>
              <th>{{ t('operations.process') }}</th>
              <th class="wide-only">{{ t('operations.version') }}</th>
              <th class="wide-only">{{ t('operations.processes.format') }}</th>
              <th class="end">{{ t('operations.running') }}</th>
              <th class="end">{{ t('operations.incidents.title') }}</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="{ id, key, name, version, dialect, tenant, availability } in items" :key="id">
              <td>
                <div class="row">
                  <RouterLink :to="processPage(id)">
                    <strong>{{ name || key }}</strong>
                  </RouterLink>
                  <span v-if="tenant" class="badge">{{ tenant }}</span>
                  <span v-if="availability === 'suspended'" class="badge warn">{{ t('shared.state.suspended') }}</span>
                </div>
                <code class="muted">{{ key }}</code>
              </td>
              <td class="wide-only">v{{ version }}</td>
              <td class="wide-only muted">{{ wordFor('operations.dialect', dialect) }}</td>
              <td class="end"><RunningCount :process="key" :tenant /></td>
              <td class="end">
                <RouterLink
                  v-if="incidentsOf(key)"
                  class="badge bad"
                  :to="{ path: '/operations/incidents', query: { process: key } }"
                >
                  {{ formatNumber(incidentsOf(key)!) }}
                </RouterLink>
                <span v-else class="muted">{{ incidentsOf(key) ?? (groups.error ? '?' : '…') }}</span>
              </td>
            </tr>
          </tbody>
        </table>
      </div>
    </PagedList>
  </section>
</template>
