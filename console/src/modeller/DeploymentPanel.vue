<!-- What is deployed with the file, and is not in it. -->
<script setup lang="ts">
import { Paperclip, X } from 'lucide-vue-next'
import { saveFile } from '@/shared/files'
import { t } from '@/shared/i18n'
import ChoiceEntry from './panels/ChoiceEntry.vue'
import PanelSection from './panels/PanelSection.vue'

const dialect = defineModel<string | undefined>('dialect')
const companions = defineModel<File[]>('companions', { required: true })
</script>

<template>
  <PanelSection :title="t('modeller.deployment.title')" :closed="!companions.length">
    <ChoiceEntry
      :label="t('modeller.deployment.dialect')"
      :value="dialect ?? ''"
      :options="['', 'standard', 'flowable', 'camunda7', 'activiti', 'activiti5']"
      words="modeller.deployment.dialects"
      @set="dialect = $event || undefined"
    />
    <div v-for="file in companions" :key="file.name" class="row">
      <button type="button" class="link grow" @click="saveFile(file.name, file)"><Paperclip /> {{ file.name }}</button>
      <button
        type="button"
        class="button quiet icon small"
        :aria-label="t('shared.removeOne', [file.name])"
        @click="companions = companions.filter((other) => other !== file)"
      >
        <X />
      </button>
    </div>
    <p v-if="companions.length" class="small muted">{{ t('modeller.deployment.companions') }}</p>
  </PanelSection>
</template>
