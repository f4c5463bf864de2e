<!-- A secret that the server tells only once. -->
<script setup lang="ts">
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import ModalDialog from '@/shared/ModalDialog.vue'

defineProps<{ title: string; secret: string }>()
</script>

<template>
  <ModalDialog :title>
    <p class="note warn">{{ t('account.secretOnce') }}</p>
    <FormField v-slot="control" :label="t('account.secret')">
      <textarea
        v-bind="control"
        class="input mono"
        rows="2"
        readonly
        :value="secret"
        @focus="($event.target as HTMLTextAreaElement).select()"
      />
    </FormField>
  </ModalDialog>
</template>
