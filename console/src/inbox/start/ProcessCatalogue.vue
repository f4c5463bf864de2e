<script setup lang="ts">
import { ChevronRight } from 'lucide-vue-next'
import { computed } from 'vue'
import { useAsync } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import EmptyState from '@/shared/EmptyState.vue'
import { t } from '@/shared/i18n'
import { matching } from '@/shared/options'
import PageHeader from '@/shared/PageHeader.vue'
import PersonAvatar from '@/shared/PersonAvatar.vue'
import { latestProcesses } from '@/shared/processes'
import { useQuery } from '@/shared/query'
import SearchBox from '@/shared/SearchBox.vue'

const search = useQuery('search')
const processes = useAsync(() => latestProcesses(true))
const shown = computed(() => matching(processes.data?.map((it) => ({ ...it, id: it.key })) ?? [], search.value))
</script>

<template>
  <div class="stack">
    <PageHeader :title="t('inbox.start')" :subtitle="t('inbox.about.start')">
      <SearchBox v-model="search" :label="t('shared.search')" />
    </PageHeader>
    <AsyncView :state="processes" :empty="t('inbox.empty.start')" :hint="t('inbox.empty.startHint')">
      <ul v-if="shown.length">
        <li v-for="{ key, name, description, tenant } in shown" :key="`${tenant} ${key}`">
          <RouterLink
            :to="{ path: `/start/${encodeURIComponent(key)}`, query: { tenant: tenant ?? undefined } }"
            class="card"
          >
            <PersonAvatar :id="key" :name="name || key" :size="42" class="tile" />
            <span class="grow">
              <strong>{{ name || key }}</strong> <span v-if="tenant" class="badge">{{ tenant }}</span>
              <small class="muted">{{ description }}</small>
            </span>
            <ChevronRight class="muted" />
          </RouterLink>
        </li>
      </ul>
      <EmptyState v-else :title="t('shared.nothingFound')" />
    </AsyncView>
  </div>
</template>

<style scoped>
ul {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr));
  gap: 14px;
}
a {
  display: flex;
  align-items: center;
  gap: 14px;
  height: 100%;
  padding: 18px;
  color: inherit;
}
a:hover {
  border-color: var(--accent-line);
  text-decoration: none;
}
a .tile {
  border-radius: 11px;
}
small {
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
@media (width < 700px) {
  .stack :deep(.page-header > .row) {
    flex: 1 1 100%;
  }
}
</style>
