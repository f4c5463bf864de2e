<script setup lang="ts">
import { X } from 'lucide-vue-next'
import { computed } from 'vue'
import type { Schemas } from '@/api'
import { t } from '@/shared/i18n'
import PageHeader from '@/shared/PageHeader.vue'
import { useQuery } from '@/shared/query'
import JobTable from './JobTable.vue'
import ProcessSelect from './ProcessSelect.vue'
import StartTimers from './StartTimers.vue'

const [kind, process, instance] = [useQuery('kind', 'all'), useQuery('process'), useQuery('instance')]
const filter = computed(() => ({
  kind: kind.value === 'all' ? undefined : (kind.value as Schemas['JobKind']),
  process: process.value || undefined,
  instance: instance.value || undefined,
  sort: 'due' as const,
}))
</script>

<template>
  <PageHeader :title="t('operations.jobs.title')" :subtitle="t('operations.jobs.subtitle')">
    <button v-if="instance" type="button" class="button" @click="instance = ''">#{{ instance }}<X /></button>
    <ProcessSelect v-else v-model="process" />
  </PageHeader>
  <div class="stack">
    <div class="tabs">
      <button
        v-for="one in ['all', 'timer', 'async', 'worker', 'start']"
        :key="one"
        type="button"
        :aria-pressed="kind === one"
        @click="kind = one"
      >
        {{ t(`operations.jobs.kind.${one}`) }}
      </button>
    </div>
    <StartTimers v-if="kind === 'start'" :process />
    <JobTable v-else class="card" :filter />
  </div>
</template>
