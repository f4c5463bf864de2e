<!-- One of some words, each with a message under `words`. A value that is none of them is offered as it stands. -->
<script setup lang="ts">
import FormField from '@/shared/FormField.vue'
import { te, t } from '@/shared/i18n'

const { words } = defineProps<{
  label: string
  value: string
  options: readonly string[]
  words?: string
  hint?: string
}>()
defineEmits<{ set: [value: string] }>()

function caption(option: string) {
  const key = `${words}.${option.replace(/\W+/g, ' ').trim().replaceAll(' ', '-') || 'none'}`
  return te(key) ? t(key) : option || '—'
}
</script>

<template>
  <FormField v-slot="control" :label :hint>
    <select v-bind="control" class="input" :value @change="$emit('set', ($event.target as HTMLSelectElement).value)">
      <option v-for="option in new Set([...options, value])" :key="option" :value="option">
        {{ caption(option) }}
      </option>
    </select>
  </FormField>
</template>
