<script setup lang="ts">
import { computed, ref } from 'vue'
import { api, type Schemas } from '@/api'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import ModalDialog from '@/shared/ModalDialog.vue'
import UserPicker from '@/shared/UserPicker.vue'

const { leaver } = defineProps<{ leaver: string }>()
const [isAsking, successor, comment, results] = [ref(false), ref<string[]>([]), ref(''), ref<Schemas['HandedOver'][]>()]
const refused = computed(() => results.value?.filter(({ error }) => error) ?? [])

async function submit() {
  const body = { leaver, successor: successor.value[0]!, comment: comment.value }
  results.value = (await api.post('/hand-overs', { body })).items
}
</script>

<template>
  <section class="card">
    <header class="card-head">
      <h2>{{ t('admin.handOver.title') }}</h2>
      <button type="button" class="button small" @click="isAsking = true">{{ t('admin.handOver.verb') }}</button>
    </header>
    <div class="card-body stack tight">
      <p class="muted">{{ t('admin.handOver.about') }}</p>
      <p v-if="results" class="note" :class="refused.length ? 'warn' : 'good'" role="status">
        {{ t('admin.handOver.result', [results.length - refused.length, results.length]) }}
      </p>
      <p v-for="{ task, error } in refused" :key="task" class="small">
        <code>{{ task }}</code> {{ error }}
      </p>
    </div>
    <ModalDialog
      v-if="isAsking"
      :title="t('admin.handOver.title')"
      :verb="t('admin.handOver.verb')"
      :submit
      @close="isAsking = false"
    >
      <FormField v-slot="control" :label="t('admin.handOver.successor')" required
        ><UserPicker v-model="successor" v-bind="control" single
      /></FormField>
      <FormField v-slot="control" :label="t('admin.handOver.reason')" required
        ><input v-model.trim="comment" v-bind="control" class="input"
      /></FormField>
    </ModalDialog>
  </section>
</template>
