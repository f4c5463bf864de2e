<!-- Shows its slot once the data is there, and otherwise that it is loading, empty or has failed. -->
<script setup lang="ts" generic="T">
import type { Async } from './async'
import EmptyState from './EmptyState.vue'
import ErrorNote from './ErrorNote.vue'
import { t } from './i18n'

defineProps<{ state: Async<T>; empty?: string; hint?: string }>()
defineSlots<{ default(slot: { data: T }): unknown; empty?(): unknown }>()
</script>

<template>
  <div v-if="state.error" class="failed">
    <ErrorNote :error="state.error">
      <button type="button" class="button small" @click="state.reload()">{{ t('shared.retry') }}</button>
    </ErrorNote>
  </div>
  <div v-else-if="state.data === undefined" class="skeleton" role="status" :aria-label="t('shared.loading')">
    <i /><i /><i />
  </div>
  <slot v-else-if="(empty || $slots.empty) && Array.isArray(state.data) && !state.data.length" name="empty">
    <EmptyState :title="empty!" :hint />
  </slot>
  <slot v-else :data="state.data" />
</template>

<style scoped>
.card > .failed {
  padding: 16px;
}
.skeleton {
  display: grid;
  gap: 14px;
  padding: 24px 20px;
}
i {
  width: 45%;
  height: 12px;
  border-radius: 6px;
  background: var(--line);
  animation: pulse 0.9s infinite alternate;
}
i:nth-child(2) {
  width: 80%;
}
i:nth-child(3) {
  width: 62%;
}
@keyframes pulse {
  to {
    opacity: 0.35;
  }
}
</style>
