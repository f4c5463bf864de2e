<!-- Its model is the number of a revision, or empty for the present. -->
<script setup lang="ts">
import { History } from 'lucide-vue-next'
import { computed, ref, watch } from 'vue'
import type { Schemas } from '@/api'
import { useSettled } from '@/shared/async'
import { formatList, formatTime } from '@/shared/format'
import { t } from '@/shared/i18n'
import { nodeName, personName } from '@/shared/names'

const { revisions, definition } = defineProps<{ revisions: Schemas['Revision'][]; definition: string }>()
const model = defineModel<string>({ required: true })
const number = ref(Number(model.value) || revisions.length)
watch(model, (text) => (number.value = Number(text) || revisions.length))
// At the end it follows new commands. Anywhere else it stays where it was put.
watch(
  () => revisions.length,
  (now, before) => number.value === before && (number.value = now),
)
watch(useSettled(number, 80), (settled) => {
  const wanted = settled < revisions.length ? String(settled) : ''
  if (wanted !== model.value) model.value = wanted
})

const caption = computed(() => {
  const { at, by, entered = [] } = revisions[number.value - 1] ?? {}
  const last = entered.slice(-2).map((node) => nodeName(definition, node))
  return [at && formatTime(at), by && personName(by), last.length && `→ ${formatList(last)}`]
    .filter(Boolean)
    .join(' · ')
})
</script>

<template>
  <div class="slider row" :class="{ past: model }">
    <History class="muted" />
    <input
      v-model.number="number"
      type="range"
      min="1"
      :max="revisions.length"
      :aria-label="t('operations.history.title')"
      :aria-valuetext="caption"
    />
    <strong class="small nowrap">{{ number }} / {{ revisions.length }}</strong>
    <span class="small muted clip caption">{{ caption }}</span>
    <button type="button" class="button small" :disabled="!model" @click="model = ''">
      {{ t('operations.history.now') }}
    </button>
  </div>
</template>

<style scoped>
.slider {
  gap: 6px 12px;
  padding: 10px 18px;
  border-top: 1px solid var(--line);
  border-radius: 0 0 var(--radius-large) var(--radius-large);
  font-variant-numeric: tabular-nums;
}
.past {
  background: var(--warn-soft);
}
input,
.caption {
  flex: 1 1 180px;
}
</style>
