<script setup lang="ts">
import { ref } from 'vue'
import { useRouter } from 'vue-router'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import ModalDialog from '@/shared/ModalDialog.vue'
import UserPicker from '@/shared/UserPicker.vue'
import { batchPage, startBatch } from '../calls'
import ReasonField from './ReasonField.vue'

const [router, from, to, reason] = [useRouter(), ref<string[]>([]), ref<string[]>([]), ref('')]

async function submit() {
  const repair = { action: 'reassign', from: from.value[0], to: to.value, reason: reason.value } as const
  await router.push(batchPage((await startBatch({ of: 'tasks', assignee: repair.from }, repair)).id))
}
</script>

<template>
  <ModalDialog :title="t('operations.handOver.title')" :verb="t('operations.handOver.verb')" :submit>
    <p class="muted">{{ t('operations.handOver.about') }}</p>
    <FormField v-slot="control" :label="t('operations.handOver.from')" required>
      <UserPicker v-bind="control" v-model="from" single />
    </FormField>
    <FormField v-slot="control" :label="t('operations.handOver.to')" required>
      <UserPicker v-bind="control" v-model="to" single />
    </FormField>
    <ReasonField v-model="reason" />
  </ModalDialog>
</template>
