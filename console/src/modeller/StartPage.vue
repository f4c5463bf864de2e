<script setup lang="ts">
import { FilePlus2, FolderOpen } from 'lucide-vue-next'
import { computed } from 'vue'
import { useRouter } from 'vue-router'
import { api } from '@/api'
import { usePages } from '@/shared/async'
import DataTable from '@/shared/DataTable.vue'
import { t, wordFor } from '@/shared/i18n'
import PagedList from '@/shared/PagedList.vue'
import PageHeader from '@/shared/PageHeader.vue'
import { useQuery } from '@/shared/query'
import SearchBox from '@/shared/SearchBox.vue'
import { picked } from './file/draft'

const [router, search] = [useRouter(), useQuery('search')]
const deployed = usePages((after) => {
  const name_like = search.value ? `%${search.value}%` : undefined
  return api.get('/definitions', { params: { query: { latest: true, sort: 'key', name_like, after } } })
})

function open(files: FileList | null | undefined) {
  picked.value = [...(files ?? [])]
  if (picked.value.length) router.push('/modeller/file')
}

const columns = computed(() => ({
  process: { label: t('operations.process') },
  file: { label: t('modeller.start.file'), wide: true, muted: true },
  format: { label: t('operations.processes.format'), muted: true },
  version: { label: t('operations.version'), end: true },
}))
</script>

<template>
  <PageHeader :title="t('modeller.title')" :subtitle="t('modeller.subtitle')" />
  <div class="stack">
    <div class="columns">
      <RouterLink to="/modeller/new" class="card way">
        <span class="marker info"><FilePlus2 /></span>
        <span
          ><strong>{{ t('modeller.start.new') }}</strong
          ><small class="muted">{{ t('modeller.start.newHint') }}</small></span
        >
      </RouterLink>
      <label class="card way" @dragover.prevent @drop.prevent="open($event.dataTransfer?.files)">
        <span class="marker info"><FolderOpen /></span>
        <span
          ><strong>{{ t('modeller.start.open') }}</strong
          ><small class="muted">{{ t('modeller.start.openHint') }}</small></span
        >
        <input
          type="file"
          class="unseen"
          multiple
          accept=".bpmn,.bpmn2,.xml,.yaml"
          @change="open(($event.target as HTMLInputElement).files)"
        />
      </label>
    </div>
    <section class="card">
      <header class="card-head">
        <h2 class="nowrap">{{ t('modeller.start.deployed') }}</h2>
        <SearchBox v-model="search" :label="t('operations.processes.search')" />
      </header>
      <PagedList v-slot="{ items }" :pages="deployed" :empty="search ? undefined : t('operations.processes.empty')">
        <DataTable :rows="items" :columns>
          <template #process="{ row: { id, key, name, dialect } }">
            <template v-if="['jpdl', 'snaker'].includes(dialect)">
              {{ name || key }} <span class="badge">{{ t('modeller.start.notBpmn') }}</span>
            </template>
            <RouterLink v-else :to="`/modeller/definitions/${id}`"
              ><strong>{{ name || key }}</strong></RouterLink
            >
          </template>
          <template #file="{ row: { resource } }"
            ><span class="mono">{{ resource }}</span></template
          >
          <template #format="{ row: { dialect } }">{{ wordFor('operations.dialect', dialect) }}</template>
          <template #version="{ row: { version } }">v{{ version }}</template>
        </DataTable>
      </PagedList>
    </section>
  </div>
</template>

<style scoped>
.way {
  position: relative;
  display: flex;
  align-items: center;
  gap: 14px;
  padding: 20px;
  color: inherit;
  cursor: pointer;
}
.way:is(:hover, :focus-within) {
  border-color: var(--accent);
  text-decoration: none;
}
.way small {
  display: block;
}
.marker {
  flex: none;
  width: 44px;
  height: 44px;
  border-radius: var(--radius-large);
  font-size: 18px;
}
</style>
