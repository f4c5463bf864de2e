<!-- Draws on from the selected node without a mouse. -->
<script setup lang="ts">
import type ElementFactory from 'bpmn-js/lib/features/modeling/ElementFactory'
import type { Shape } from 'bpmn-js/lib/model/Types'
import type AutoPlace from 'diagram-js/lib/features/auto-place/AutoPlace'
import type Rules from 'diagram-js/lib/features/rules/Rules'
import type { Point } from 'diagram-js/lib/util/Types'
import { computed } from 'vue'
import { t } from '@/shared/i18n'
import { typeName } from '../canvas/vocabulary'
import type { Part } from './part'

const STEPS = [
  { type: 'bpmn:UserTask', icon: 'user' },
  { type: 'bpmn:ServiceTask', icon: 'service' },
  { type: 'bpmn:ExclusiveGateway', icon: 'gateway-xor' },
  { type: 'bpmn:ParallelGateway', icon: 'gateway-parallel' },
  { type: 'bpmn:IntermediateCatchEvent', icon: 'intermediate-event-catch-timer', event: 'bpmn:TimerEventDefinition' },
  { type: 'bpmn:EndEvent', icon: 'end-event-none' },
]

const { part } = defineProps<{ part: Part }>()
const { modeler, modeling, elements, find } = part.board

function append({ type, event }: { type: string; event?: string }) {
  const shape = modeler.get<ElementFactory>('elementFactory').createShape({ type, eventDefinitionType: event })
  modeler.get<AutoPlace>('autoPlace').append(part.element as Shape, shape)
  modeler.get<{ cancel(): void }>('directEditing').cancel()
  part.board.select(shape.id)
}

const targets = computed(() => {
  const [source, rules] = [part.element, modeler.get<Rules>('rules')]
  const isFree = (target: object) => target !== source && !source.outgoing.some((flow) => flow.target === target)
  const isNode = (target: Shape) => target.businessObject.$instanceOf('bpmn:FlowNode')
  return (elements() as Shape[]).filter(
    (target) => isNode(target) && isFree(target) && rules.allowed('connection.create', { source, target }),
  )
})

/** Where nodes lie in between, the line goes around below them. */
function connect({ target: select }: Event) {
  const ends = [part.element, find((select as HTMLSelectElement).value)] as [Shape, Shape]
  const [from, to] = ends.map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height })) as [Point, Point]
  const isBetween = ({ x, y, width, height }: Shape) =>
    x > Math.min(from.x, to.x) && x + width < Math.max(from.x, to.x) && y < from.y && y + height > ends[0].y
  const between = (elements() as Shape[]).filter(isBetween)
  const flow = modeling.connect(...ends)
  const y = Math.max(from.y, to.y, ...between.map((shape) => shape.y + shape.height)) + 50
  if (between.length) modeling.updateWaypoints(flow, [from, { x: from.x, y }, { x: to.x, y }, to])
  part.board.select(flow.id)
}
</script>

<template>
  <div class="next" role="group" :aria-label="t('modeller.next.title')">
    <button
      v-for="step in STEPS"
      :key="step.type"
      type="button"
      class="button icon"
      :title="t('modeller.next.append', [typeName(step.event ? 'Timer' : step.type)])"
      :aria-label="t('modeller.next.append', [typeName(step.event ? 'Timer' : step.type)])"
      @click="append(step)"
    >
      <i :class="`bpmn-icon-${step.icon}`" aria-hidden="true" />
    </button>
    <select class="input grow" value="" :aria-label="t('modeller.next.connect')" @change="connect">
      <option value="" disabled>{{ t('modeller.next.connect') }}</option>
      <option v-for="{ id, type, businessObject } in targets" :key="id" :value="id">
        {{ businessObject.name || `${typeName(type)} ${id}` }}
      </option>
    </select>
  </div>
</template>

<style scoped>
.next {
  display: flex;
  gap: 4px;
}
i {
  font-size: 20px;
  line-height: 1;
}
select.input {
  padding-inline: 4px;
}
</style>
