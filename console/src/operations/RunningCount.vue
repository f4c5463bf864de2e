<!-- Counted apart from its row, so that a big process holds up no list. -->
<script setup lang="ts">
import { api } from '@/api'
import { useAsync } from '@/shared/async'
import { formatNumber } from '@/shared/format'

const { process, tenant } = defineProps<{ process: string; tenant: string | null }>()
const page = useAsync(() =>
  api.get('/instances', { params: { query: { process, tenant: tenant ?? '', limit: 1, total: true } } }),
)
</script>

<template>
  <RouterLink v-if="page.data?.total" :to="{ path: '/operations/instances', query: { process } }">
    {{ formatNumber(page.data.total) }}
  </RouterLink>
  <span v-else class="muted">{{ page.data ? 0 : page.error ? '?' : '…' }}</span>
</template>
