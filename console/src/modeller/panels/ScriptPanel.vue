<script setup lang="ts">
import { t } from '@/shared/i18n'
import ChoiceEntry from './ChoiceEntry.vue'
import PanelSection from './PanelSection.vue'
import type { Part } from './part'
import TextEntry from './TextEntry.vue'
import VendorEntry from './VendorEntry.vue'

defineProps<{ part: Part }>()
</script>

<template>
  <PanelSection :title="t('modeller.script.title')">
    <ChoiceEntry
      :label="t('modeller.script.language')"
      :value="part.node.scriptFormat ?? 'juel'"
      :options="['juel', 'javascript', 'groovy']"
      @set="part.update({ scriptFormat: $event })"
    />
    <TextEntry
      :label="t('modeller.script.title')"
      :value="part.node.script"
      :rows="8"
      code
      @set="part.update({ script: $event || undefined })"
    />
    <VendorEntry :part name="resultVariable" />
  </PanelSection>
</template>
