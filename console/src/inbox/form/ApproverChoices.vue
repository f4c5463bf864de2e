<!-- Pickers for the steps ahead whose people someone must choose. The model holds them by variable. -->
<script setup lang="ts">
import { reactive, watchEffect } from 'vue'
import type { Schemas } from '@/api'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import UserPicker from '@/shared/UserPicker.vue'

const { route, asked } = defineProps<{ route?: Schemas['RouteStep'][]; asked: { id: string }[] }>()
const chosen = defineModel<Record<string, string[]>>({ required: true })

// Once its people are chosen, the route no longer says that a step needs them.
const steps = reactive(new Map<string, string>())
watchEffect(() => {
  for (const step of route ?? []) {
    if (step.prospect === 'choice' && !asked.some(({ id }) => id === step.field))
      steps.set(step.field, step.name || step.node)
  }
})
</script>

<template>
  <FormField v-for="[field, step] in steps" :key="field" v-slot="control" :label="t('inbox.form.approversOf', [step])">
    <UserPicker
      v-bind="control"
      :model-value="chosen[field] ?? []"
      @update:model-value="chosen = { ...chosen, [field]: $event }"
    />
  </FormField>
</template>
