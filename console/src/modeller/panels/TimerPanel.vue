<script setup lang="ts">
import { computed } from 'vue'
import { t } from '@/shared/i18n'
import ChoiceEntry from './ChoiceEntry.vue'
import PanelSection from './PanelSection.vue'
import type { Part } from './part'
import TextEntry from './TextEntry.vue'

const EXAMPLES: Record<string, string> = { timeDuration: 'PT4H', timeDate: '2030-01-31T09:00:00', timeCycle: 'R3/P1D' }

const { part } = defineProps<{ part: Part }>()
const kind = computed(() => Object.keys(EXAMPLES).find((kind) => part.node[kind]) ?? 'timeDuration')
const setKind = (to: string) =>
  part.update({ [kind.value]: undefined, [to]: part.make('FormalExpression', { body: EXAMPLES[to] }) })
</script>

<template>
  <PanelSection :title="t('modeller.timer.title')">
    <ChoiceEntry
      :label="t('modeller.timer.fires')"
      :value="kind"
      :options="Object.keys(EXAMPLES)"
      words="modeller.timer"
      @set="setKind"
    />
    <TextEntry
      :label="t('modeller.timer.time')"
      :value="part.node[kind]?.body"
      :example="EXAMPLES[kind]"
      :hint="t(`modeller.timer.hint.${kind}`)"
      code
      @set="part.setExpression(kind, $event)"
    />
  </PanelSection>
</template>
