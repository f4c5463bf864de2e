<!-- Where and when a group's incidents arose, by the names in the newest version. -->
<script setup lang="ts">
import { api, type Schemas } from '@/api'
import { useAsync } from '@/shared/async'
import { formatRelative } from '@/shared/format'
import { t } from '@/shared/i18n'
import { nodeName } from '@/shared/names'

const { group } = defineProps<{ group: Schemas['IncidentGroup'] }>()
const latest = useAsync(
  async () => (await api.get('/definitions', { params: { query: { key: group.process, latest: true } } })).items[0],
)
</script>

<template>
  <p class="small muted">
    {{ latest.data?.name || group.process }} › {{ latest.data ? nodeName(latest.data.id, group.node) : group.node }} ·
    {{ t('operations.incidents.latest', [formatRelative(group.last)]) }}
  </p>
</template>
