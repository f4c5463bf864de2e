<!-- The panels that fit the selected element. -->
<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue'
import { t } from '@/shared/i18n'
import type { Board } from '../canvas/board'
import type { Finding } from '../canvas/findings'
import { typeName } from '../canvas/vocabulary'
import FindingList from '../FindingList.vue'
import AssignmentPanel from './AssignmentPanel.vue'
import CallPanel from './CallPanel.vue'
import ConditionPanel from './ConditionPanel.vue'
import ExecutionPanel from './ExecutionPanel.vue'
import ExtensionsPanel from './ExtensionsPanel.vue'
import FormPanel from './FormPanel.vue'
import GeneralPanel from './GeneralPanel.vue'
import HandlerPanel from './HandlerPanel.vue'
import NextPanel from './NextPanel.vue'
import { Part } from './part'
import PolicyPanel from './PolicyPanel.vue'
import ProcessPolicyPanel from './ProcessPolicyPanel.vue'
import RepeatPanel from './RepeatPanel.vue'
import ScriptPanel from './ScriptPanel.vue'
import TimerPanel from './TimerPanel.vue'
import TriggerPanel from './TriggerPanel.vue'

const { board, findings } = defineProps<{ board: Board; findings: Finding[] }>()

// The model is not reactive, so each edit hands the panels a new part.
const part = computed(() => (void board.edits.value, new Part(board, board.selected.value!)))
const inner = (node?: Part['node']) => node && part.value.inner(node)
const event = computed(() => inner(part.value.node.eventDefinitions?.[0]))
const loop = computed(() => inner(part.value.node.loopCharacteristics))
const process = computed(() => (part.value.is('Process') ? part.value : inner(part.value.node.processRef)))
const own = computed(() => findings.filter((finding) => finding.elements?.includes(part.value.node.id)))

const choices = computed(() =>
  (void board.edits.value, board.elements()).map(({ id, type, businessObject: { name, sourceRef, targetRef } }) => {
    const ends = sourceRef?.id && [sourceRef, targetRef].map((end) => end.name || typeName(end.$type)).join(' → ')
    return { id, label: name ? `${name} · ${typeName(type)}` : ends || typeName(type) }
  }),
)

// Its id can change, so the panels start afresh by this count. Focus would be lost with them.
let selections = 0
const [key, chooser] = [computed(() => (void board.selected.value, selections++)), useTemplateRef('chooser')]
watch(key, () => document.activeElement?.closest('.next') && chooser.value?.focus())
</script>

<template>
  <div class="stack tight head">
    <select
      ref="chooser"
      class="input chooser"
      :value="part.element.parent ? part.element.id : ''"
      :aria-label="t('modeller.element')"
      @change="board.select(($event.target as HTMLSelectElement).value)"
    >
      <option value="">{{ t('modeller.wholeProcess') }}</option>
      <option v-for="{ id, label } in choices" :key="id" :value="id">{{ label }}</option>
    </select>
    <NextPanel v-if="part.is('FlowNode') && !part.is('EndEvent') && part.element.parent" :key :part />
    <FindingList v-if="own.length" :findings="own" />
  </div>
  <div :key class="panels">
    <GeneralPanel v-if="!part.is('Process')" :part />
    <template v-if="process">
      <GeneralPanel :part="process" />
      <ProcessPolicyPanel :part="process" />
    </template>
    <template v-if="part.is('UserTask')">
      <AssignmentPanel :part />
      <PolicyPanel :part />
    </template>
    <FormPanel v-if="part.is('UserTask', 'StartEvent')" :part />
    <ConditionPanel v-if="part.is('SequenceFlow')" :part />
    <TimerPanel v-if="event?.is('TimerEventDefinition')" :part="event" />
    <TriggerPanel v-else-if="event || part.is('ReceiveTask')" :part="event ?? part" />
    <HandlerPanel v-if="part.is('ServiceTask', 'SendTask', 'BusinessRuleTask')" :part />
    <ScriptPanel v-if="part.is('ScriptTask')" :part />
    <CallPanel v-if="part.is('CallActivity')" :part />
    <RepeatPanel v-if="loop?.is('MultiInstanceLoopCharacteristics')" :part="loop" />
    <ExecutionPanel v-if="process || part.is('FlowNode', 'SequenceFlow')" :part="process ?? part" />
    <ExtensionsPanel :part="process ?? part" />
    <slot v-if="!part.element.parent" />
  </div>
</template>

<style scoped>
.head {
  padding: 12px 16px;
}
.chooser {
  font-weight: 600;
}
.panels :deep(.pair) {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 8px;
}
</style>
