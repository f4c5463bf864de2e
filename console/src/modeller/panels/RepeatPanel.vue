<script setup lang="ts">
import { t } from '@/shared/i18n'
import PanelSection from './PanelSection.vue'
import type { Part } from './part'
import TextEntry from './TextEntry.vue'
import VendorEntry from './VendorEntry.vue'

defineProps<{ part: Part }>()
</script>

<template>
  <PanelSection :title="t('modeller.repeat.title')">
    <div class="pair">
      <VendorEntry :part name="collection" example="${items}" />
      <VendorEntry :part name="elementVariable" example="item" />
    </div>
    <TextEntry
      v-for="name in ['loopCardinality', 'completionCondition']"
      :key="name"
      :label="t(`modeller.repeat.${name}`)"
      :value="part.node[name]?.body"
      code
      @set="part.setExpression(name, $event)"
    />
  </PanelSection>
</template>
