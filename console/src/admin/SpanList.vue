<!-- Periods of a day, or ranges of dates. -->
<script setup lang="ts">
import { Plus, X } from 'lucide-vue-next'
import { t } from '@/shared/i18n'
import type { Span } from './calendar'

defineProps<{ type: 'time' | 'date'; label: string }>()
const spans = defineModel<Span[]>({ required: true })
</script>

<template>
  <div class="row spans" role="group" :aria-label="label">
    <span v-for="(span, at) in spans" :key="at" class="span">
      <input v-model="span.from" class="input" :type required :aria-label="t('admin.calendar.from')" />–
      <input
        v-model="span.to"
        class="input"
        :type
        :required="type === 'time'"
        :min="type === 'date' ? span.from : undefined"
        :aria-label="t('admin.calendar.to')"
      />
      <button
        type="button"
        class="button quiet icon small"
        :aria-label="t('shared.delete')"
        @click="spans = spans.toSpliced(at, 1)"
      >
        <X />
      </button>
    </span>
    <button type="button" class="button quiet small" @click="spans = [...spans, { from: '', to: '' }]">
      <Plus />{{ t(`admin.calendar.add.${type}`) }}
    </button>
  </div>
</template>

<style scoped>
.span {
  display: flex;
  align-items: center;
  gap: 5px;
  max-width: 100%;
}
.input {
  width: auto;
  min-width: 0;
  padding-inline: 8px;
}
</style>
