<script setup lang="ts">
import { ChevronRight } from 'lucide-vue-next'

const { closed } = defineProps<{ title: string; closed?: boolean }>()
// Only how it begins: after that the user decides.
const open = !closed
</script>

<template>
  <details :open :aria-label="title">
    <summary><ChevronRight />{{ title }}</summary>
    <div class="stack entries"><slot /></div>
  </details>
</template>

<style scoped>
details {
  border-top: 1px solid var(--line);
}
summary {
  display: flex;
  align-items: center;
  gap: 6px;
  padding: 10px 16px 10px 12px;
  font-weight: 600;
  outline-offset: -2px;
  cursor: pointer;
}
summary:hover {
  background: var(--canvas);
}
summary > svg {
  color: var(--faint);
  transition: rotate 0.12s;
}
[open] > summary > svg {
  rotate: 90deg;
}
.entries {
  gap: 12px;
  padding: 2px 16px 16px;
}
</style>
