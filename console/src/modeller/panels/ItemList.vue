<!-- Items that can be added and removed. The slot has the entries of one. -->
<script setup lang="ts" generic="T">
import { Plus, X } from 'lucide-vue-next'
import { t } from '@/shared/i18n'

defineProps<{ items: T[]; label: string; add: string }>()
defineEmits<{ add: []; remove: [item: T, at: number] }>()
</script>

<template>
  <div class="stack tight">
    <div v-for="(item, at) in items" :key="at" class="item" role="group" :aria-label="`${label} ${at + 1}`">
      <slot :item :at />
      <button
        type="button"
        class="button quiet icon remove"
        :aria-label="t('shared.removeOne', [`${label} ${at + 1}`])"
        @click="$emit('remove', item, at)"
      >
        <X />
      </button>
    </div>
    <button type="button" class="link small" @click="$emit('add')"><Plus /> {{ add }}</button>
  </div>
</template>

<style scoped>
.item {
  position: relative;
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 8px;
  padding: 10px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--canvas);
}
.item > :deep(.whole) {
  grid-column: 1 / -1;
}
.remove {
  --control: 24px;
  position: absolute;
  top: 4px;
  right: 4px;
}
</style>
