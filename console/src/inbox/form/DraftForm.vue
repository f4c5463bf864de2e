<script setup lang="ts">
import { ExternalLink } from 'lucide-vue-next'
import { t } from '@/shared/i18n'
import { linkOf, type Draft } from './draft'
import DraftField from './DraftField.vue'

defineProps<{ draft: Draft; formKey: string | null }>()
</script>

<template>
  <a v-if="linkOf(formKey)" :href="linkOf(formKey)" target="_blank" rel="noopener noreferrer" class="note info"
    ><ExternalLink />{{ t('inbox.form.open') }}</a
  >
  <div v-if="draft.fields.length" class="fields">
    <DraftField
      v-for="field in draft.fields"
      :key="field.id"
      :field
      :loose="draft.isLoose(field)"
      :model-value="draft.typed.get(field.id)!"
      @update:model-value="draft.typed.set(field.id, $event)"
    />
  </div>
</template>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(190px, 100%), 1fr));
  gap: 16px;
}
</style>
