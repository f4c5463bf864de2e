<script setup lang="ts">
import { Paperclip, X } from 'lucide-vue-next'
import { useTemplateRef } from 'vue'
import { formatSize } from '@/shared/format'
import { t } from '@/shared/i18n'

const files = defineModel<File[]>({ required: true })
const input = useTemplateRef('input')

function add() {
  files.value = [...files.value, ...input.value!.files!]
  input.value!.value = ''
}
</script>

<template>
  <div class="row">
    <input ref="input" type="file" multiple hidden @change="add" />
    <button type="button" class="button small" @click="input!.click()"><Paperclip />{{ t('inbox.attach') }}</button>
    <button
      v-for="(file, at) in files"
      :key="at"
      type="button"
      class="button small quiet file"
      :aria-label="t('shared.removeOne', [file.name])"
      @click="files = files.toSpliced(at, 1)"
    >
      <span class="clip">{{ file.name }}</span><small>{{ formatSize(file.size) }}</small
      ><X />
    </button>
  </div>
</template>

<style scoped>
.file {
  max-width: 100%;
}
</style>
