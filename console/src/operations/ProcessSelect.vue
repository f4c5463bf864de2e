<!-- Narrows a list to one process, by its key. -->
<script setup lang="ts">
import { computed } from 'vue'
import { useAsync } from '@/shared/async'
import { t } from '@/shared/i18n'
import { latestProcesses } from '@/shared/processes'

const key = defineModel<string>({ required: true })
const latest = useAsync(latestProcesses)
const names = computed(() => {
  const known = latest.data?.map((one) => [one.key, one.name || one.key] as const) ?? []
  return new Map([['', t('operations.allProcesses')], [key.value, key.value || t('operations.allProcesses')], ...known])
})
</script>

<template>
  <select v-model="key" class="input" :aria-label="t('operations.process')">
    <option v-for="[value, name] in names" :key="value" :value>{{ name }}</option>
  </select>
</template>

<style scoped>
select.input {
  max-width: min(260px, 100%);
}
</style>
