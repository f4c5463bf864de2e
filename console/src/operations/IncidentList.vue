<script setup lang="ts">
import { CircleCheck, RefreshCw } from 'lucide-vue-next'
import { computed, ref, shallowRef } from 'vue'
import { api, type Schemas } from '@/api'
import { useAsync } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import EmptyState from '@/shared/EmptyState.vue'
import { formatNumber } from '@/shared/format'
import { t, wordFor } from '@/shared/i18n'
import PageHeader from '@/shared/PageHeader.vue'
import { useQuery } from '@/shared/query'
import { headline } from './calls'
import IncidentPlace from './IncidentPlace.vue'
import JobTable from './JobTable.vue'
import ProcessSelect from './ProcessSelect.vue'
import RepairDialog from './repairs/RepairDialog.vue'

type Group = Schemas['IncidentGroup']

const [process, opened, retried] = [useQuery('process'), ref<string>(), shallowRef<Group>()]
const groups = useAsync(
  async () => (await api.get('/incident-groups', { params: { query: { process: process.value || undefined } } })).items,
)
const keyOf = ({ cause, process, node }: Group) => JSON.stringify([cause, process, node])
const selection = computed(() => {
  const { cause, process, node } = retried.value!
  return { of: 'incidents', cause, process, node } as const
})
</script>

<template>
  <PageHeader :title="t('operations.incidents.title')" :subtitle="t('operations.incidents.subtitle')">
    <ProcessSelect v-model="process" />
    <button type="button" class="button icon" :aria-label="t('shared.refresh')" @click="groups.reload()">
      <RefreshCw />
    </button>
  </PageHeader>
  <AsyncView :state="groups">
    <template #empty>
      <div class="card">
        <EmptyState
          :icon="CircleCheck"
          :title="t('operations.incidents.empty')"
          :hint="t('operations.incidents.hint')"
        />
      </div>
    </template>
    <template #default="{ data }">
      <div class="stack">
        <article v-for="group in data" :key="keyOf(group)" class="card">
          <div class="card-body group">
            <strong class="number bad">{{ formatNumber(group.count) }}</strong>
            <div class="grow about">
              <h2>{{ wordFor('operations.cause', group.cause ?? 'other') }}</h2>
              <IncidentPlace :group />
              <p class="mono error">{{ headline(group.error) }}</p>
            </div>
            <div class="row">
              <button
                type="button"
                class="button"
                :aria-expanded="opened === keyOf(group)"
                @click="opened = opened === keyOf(group) ? undefined : keyOf(group)"
              >
                {{ t('operations.instances.title') }}
              </button>
              <button type="button" class="button primary" @click="retried = group">
                {{ t('operations.incidents.retryAll') }}
              </button>
            </div>
          </div>
          <JobTable
            v-if="opened === keyOf(group)"
            class="members"
            :filter="{ incident: true, process: group.process, node: group.node, cause: group.cause ?? undefined }"
            @changed="groups.reload()"
          />
        </article>
      </div>
    </template>
  </AsyncView>
  <RepairDialog v-if="retried" action="retry" :on="selection" :count="retried.count" @close="retried = undefined" />
</template>

<style scoped>
.group {
  display: flex;
  flex-wrap: wrap;
  align-items: flex-start;
  gap: 12px 16px;
}
.about {
  flex-basis: 220px;
}
.number {
  min-width: 48px;
  padding: 0 10px;
  border-radius: var(--radius);
  background: var(--tone-soft);
  color: var(--tone);
  font-size: 18px;
  line-height: 44px;
  text-align: center;
}
.error {
  margin-top: 6px;
}
.members {
  border-top: 1px solid var(--line);
  border-radius: 0 0 var(--radius-large) var(--radius-large);
}
</style>
