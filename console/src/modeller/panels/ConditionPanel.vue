<script setup lang="ts">
import { computed } from 'vue'
import { t } from '@/shared/i18n'
import CheckEntry from './CheckEntry.vue'
import PanelSection from './PanelSection.vue'
import { Part } from './part'
import TextEntry from './TextEntry.vue'

const { part } = defineProps<{ part: Part }>()
const source = computed(() => new Part(part.board, part.element.source))
const isDefault = computed(() => source.value.node.default === part.node)
const setDefault = (is: boolean) =>
  part.board.modeling.updateProperties(source.value.element, { default: is ? part.node : undefined })
</script>

<template>
  <PanelSection :title="t('modeller.condition.title')">
    <TextEntry
      v-if="!isDefault || part.node.conditionExpression"
      :label="t('modeller.condition.takenIf')"
      :value="part.node.conditionExpression?.body"
      example="${amount > 1000}"
      :rows="2"
      code
      @set="part.setExpression('conditionExpression', $event)"
    />
    <CheckEntry
      v-if="source.is('ExclusiveGateway', 'InclusiveGateway', 'Activity')"
      :label="t('modeller.condition.default')"
      :value="isDefault"
      @set="setDefault"
    />
  </PanelSection>
</template>
