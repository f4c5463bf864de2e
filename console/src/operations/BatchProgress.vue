<script setup lang="ts">
import { computed } from 'vue'
import type { Schemas } from '@/api'
import { formatNumber } from '@/shared/format'
import { t } from '@/shared/i18n'

const { batch } = defineProps<{ batch: Schemas['Batch'] }>()
const settled = computed(() => batch.done + batch.failed + batch.gone)
const share = (count: number) => ({ width: `${(100 * count) / (batch.total || 1)}%` })
</script>

<template>
  <div class="progress">
    <div
      class="track grow"
      role="progressbar"
      :aria-label="t('operations.batches.progress')"
      :aria-valuenow="settled"
      :aria-valuemax="batch.total"
    >
      <i class="good" :style="share(batch.done)" /><i class="bad" :style="share(batch.failed)" />
      <i :style="share(batch.gone)" />
    </div>
    <small class="muted nowrap">{{ formatNumber(settled) }} / {{ formatNumber(batch.total) }}</small>
  </div>
</template>

<style scoped>
.progress {
  display: flex;
  align-items: center;
  gap: 10px;
  min-width: 110px;
}
.track {
  display: flex;
  height: 8px;
  overflow: hidden;
  border-radius: 4px;
  background: var(--line);
}
i {
  background: var(--tone, var(--faint));
  transition: width 0.4s;
}
</style>
