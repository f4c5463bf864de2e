<script setup lang="ts">
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'

const reason = defineModel<string>({ required: true })
</script>

<template>
  <FormField v-slot="control" :label="t('operations.reason')" :hint="t('operations.reasonHint')" required>
    <input v-bind="control" v-model.trim="reason" class="input" />
  </FormField>
</template>
