<script setup lang="ts">
import { computed } from 'vue'
import { personName } from './names'

const { id, name, size = 32 } = defineProps<{ id: string; name?: string | null; size?: number }>()
const initial = computed(() => /[\p{L}\p{N}]/u.exec(name || personName(id))?.[0].toUpperCase())
const hue = computed(() => [...id].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)!) % 360, 7))
</script>

<template>
  <span class="avatar" aria-hidden="true" :data-initial="initial" :style="{ '--hue': hue, '--size': `${size}px` }" />
</template>

<style scoped>
.avatar {
  display: inline-grid;
  flex: none;
  place-items: center;
  width: var(--size);
  height: var(--size);
  border-radius: 50%;
  background: oklch(93% 0.045 var(--hue));
  color: oklch(42% 0.11 var(--hue));
  font-size: calc(var(--size) * 0.46);
  font-weight: 600;
  line-height: 1;
}
.avatar::before {
  content: attr(data-initial);
}
</style>
