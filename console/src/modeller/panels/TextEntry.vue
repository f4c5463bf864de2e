<!-- Text that is set when the field is left, so that a whole edit is one step to undo. -->
<script setup lang="ts">
import { ref, watchEffect } from 'vue'
import FormField from '@/shared/FormField.vue'

const { value, check } = defineProps<{
  label: string
  value: string | undefined
  hint?: string
  example?: string
  code?: boolean
  rows?: number
  /** Says what is wrong with a text, which is then not set. */
  check?: (text: string) => string | undefined
}>()
const emit = defineEmits<{ set: [text: string] }>()
const [typed, fault] = [ref(''), ref<string>()]
watchEffect(() => (typed.value = value ?? ''))

function commit() {
  fault.value = check?.(typed.value)
  if (!fault.value) emit('set', typed.value)
}
</script>

<template>
  <FormField v-slot="control" :label :hint>
    <textarea
      v-if="rows"
      v-bind="control"
      v-model="typed"
      class="input"
      :class="{ mono: code }"
      :rows
      :placeholder="example"
      :spellcheck="!code"
      @change="commit"
    />
    <input
      v-else
      v-bind="control"
      v-model="typed"
      class="input"
      :class="{ mono: code }"
      :placeholder="example"
      :spellcheck="!code"
      @change="commit"
    />
    <p v-if="fault" class="note bad small" role="alert">{{ fault }}</p>
  </FormField>
</template>
