<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api'
import { useAction } from '@/shared/async'
import ErrorNote from '@/shared/ErrorNote.vue'
import { t } from '@/shared/i18n'
import { attachAll } from '../form/attachments'
import FilePicker from '../form/FilePicker.vue'

const { instance } = defineProps<{ instance: string }>()
const emit = defineEmits<{ done: [] }>()
const [text, files] = [ref(''), ref<File[]>([])]

const sending = useAction(async () => {
  await attachAll(instance, files.value)
  const body = { text: text.value.trim() }
  if (body.text) await api.post('/instances/{instance}/comments', { params: { path: { instance } }, body })
  text.value = ''
  emit('done')
})
</script>

<template>
  <form class="stack tight" @submit.prevent="sending.run()">
    <textarea
      v-model="text"
      class="input"
      rows="2"
      :placeholder="t('inbox.addComment')"
      :aria-label="t('inbox.addComment')"
    />
    <ErrorNote :error="sending.error" />
    <div class="row between">
      <FilePicker v-model="files" class="grow" />
      <button class="button small" :disabled="!text.trim() && !files.length" :aria-busy="sending.busy">
        {{ t('inbox.send') }}
      </button>
    </div>
  </form>
</template>

<style scoped>
form {
  padding: 14px 18px;
  border-top: 1px solid var(--line);
}
</style>
