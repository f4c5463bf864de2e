<script setup lang="ts">
import type { RouteLocationRaw } from 'vue-router'
import { formatNumber } from '@/shared/format'

defineProps<{ tiles: { label: string; value: number; tone?: string; to?: RouteLocationRaw }[] }>()
</script>

<template>
  <ul class="tiles">
    <li v-for="{ label, value, tone, to } in tiles" :key="label" class="card" :class="value > 0 && tone">
      <RouterLink v-if="to" :to class="small">{{ label }}</RouterLink>
      <span v-else class="small muted">{{ label }}</span>
      <strong>{{ formatNumber(value) }}</strong>
    </li>
  </ul>
</template>

<style scoped>
.tiles {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(76px, 1fr));
  gap: min(12px, 2vw);
}
li {
  position: relative;
  display: grid;
  align-content: space-between;
  padding: 12px min(16px, 3vw);
}
a::after {
  content: '';
  position: absolute;
  inset: 0;
}
strong {
  color: var(--tone, var(--text));
  font-size: 24px;
  font-variant-numeric: tabular-nums;
  letter-spacing: -0.02em;
}
</style>
