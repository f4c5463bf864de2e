<!-- A label and a hint around one control, which takes the slot's `id` and `aria-describedby`: `v-bind="control"`. -->
<script setup lang="ts">
import { useId } from 'vue'

defineProps<{ label: string; hint?: string; required?: boolean }>()
const id = useId()
</script>

<template>
  <div class="field">
    <label :for="id" :class="{ required }">{{ label }}</label>
    <slot :id :required :aria-describedby="hint && `${id}-hint`" />
    <small v-if="hint" :id="`${id}-hint`">{{ hint }}</small>
  </div>
</template>
