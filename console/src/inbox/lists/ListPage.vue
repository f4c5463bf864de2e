<!-- What the four lists share: a heading, a bar of filters, and a fresh look whenever the user comes back. -->
<script setup lang="ts" generic="T">
import { Plus, RotateCw } from 'lucide-vue-next'
import { onBeforeUnmount } from 'vue'
import { useAsync, type Pages } from '@/shared/async'
import EmptyState from '@/shared/EmptyState.vue'
import { t } from '@/shared/i18n'
import PagedList from '@/shared/PagedList.vue'
import PageHeader from '@/shared/PageHeader.vue'
import { latestProcesses } from '@/shared/processes'
import { useQuery } from '@/shared/query'
import { recount } from '../counts'

const { pages } = defineProps<{ list: string; pages: Pages<T> }>()
defineSlots<{ default(slot: { item: T }): unknown; filters?(): unknown }>()
const process = useQuery('process')
const processes = useAsync(() => latestProcesses())

const refresh = () => document.hidden || Promise.all([pages.reload(), recount()])
recount()
document.addEventListener('visibilitychange', refresh)
onBeforeUnmount(() => document.removeEventListener('visibilitychange', refresh))
</script>

<template>
  <div class="stack">
    <PageHeader :title="t(`inbox.${list}`)" :subtitle="t(`inbox.about.${list}`)">
      <RouterLink to="/start" class="button primary wide-only"><Plus />{{ t('inbox.start') }}</RouterLink>
    </PageHeader>
    <section class="card">
      <div class="card-head row">
        <slot name="filters" />
        <select v-model="process" class="input" :aria-label="t('inbox.process')">
          <option value="">{{ t('inbox.allProcesses') }}</option>
          <option v-for="{ id, key, name } in processes.data" :key="id" :value="key">{{ name || key }}</option>
        </select>
        <span class="grow" />
        <button type="button" class="button quiet icon" :aria-label="t('shared.refresh')" @click="refresh">
          <RotateCw />
        </button>
      </div>
      <PagedList :pages>
        <template #default="{ items }">
          <ul :aria-label="t(`inbox.${list}`)">
            <slot v-for="item in items" :item />
          </ul>
        </template>
        <template #empty>
          <EmptyState
            v-if="Object.keys($route.query).length"
            :title="t('shared.nothingFound')"
            :hint="t('inbox.otherFilters')"
          />
          <EmptyState v-else :title="t(`inbox.empty.${list}`)" />
        </template>
      </PagedList>
    </section>
  </div>
</template>
