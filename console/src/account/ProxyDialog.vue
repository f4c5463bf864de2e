<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import ModalDialog from '@/shared/ModalDialog.vue'
import { findProcesses } from '@/shared/processes'
import TagPicker from '@/shared/TagPicker.vue'
import UserPicker from '@/shared/UserPicker.vue'
import { endOf, startOf } from './days'

const { principal } = defineProps<{ principal: string }>()
const emit = defineEmits<{ done: [] }>()
const [deputy, processes, first, last, coversOpen] = [ref<string[]>([]), ref<string[]>([]), ref(''), ref(''), ref(true)]

async function submit() {
  const period = { from: startOf(first.value), until: endOf(last.value) }
  const reach = { processes: processes.value.length ? processes.value : undefined, covers_open_tasks: coversOpen.value }
  await api.post('/proxies', { body: { principal, deputy: deputy.value[0]!, ...period, ...reach } })
  emit('done')
}
</script>

<template>
  <ModalDialog :title="t('account.proxy.add')" :submit>
    <FormField v-slot="control" :label="t('account.proxy.deputy')" required
      ><UserPicker v-model="deputy" v-bind="control" single
    /></FormField>
    <div class="columns">
      <FormField v-slot="control" :label="t('account.proxy.first')" :hint="t('account.proxy.firstHint')"
        ><input v-model="first" v-bind="control" class="input" type="date"
      /></FormField>
      <FormField v-slot="control" :label="t('account.proxy.last')" :hint="t('account.proxy.lastHint')"
        ><input v-model="last" v-bind="control" class="input" type="date" :min="first"
      /></FormField>
    </div>
    <FormField v-slot="control" :label="t('account.processes')" :hint="t('account.allIfEmpty')"
      ><TagPicker v-model="processes" v-bind="control" :find="findProcesses"
    /></FormField>
    <label class="check"><input v-model="coversOpen" type="checkbox" />{{ t('account.proxy.coversOpen') }}</label>
  </ModalDialog>
</template>
